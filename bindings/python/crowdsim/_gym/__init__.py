"""The parts of `crowdsim.gym`. None of them imports Gymnasium."""
