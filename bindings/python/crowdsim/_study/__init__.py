"""The `crowdsim-study` command, and the studies that it runs."""
