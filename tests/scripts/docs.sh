#!/usr/bin/env bash
# Builds the manual as a site, and prints the path of its first page.
source "$(dirname "$0")/setup.sh"

{
    need_python_packages furo myst-parser sphinx
    tests/scripts/console.sh
    sphinx-build --quiet --fail-on-warning --conf-dir tests/scripts/site --doctree-dir .build/doctrees \
        . .build/site
    say "Open this page in a browser:"
} >&2
echo "$PWD/.build/site/index.html"
