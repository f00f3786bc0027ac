"""The bots of a class: what was handed in, the league, reports, and `check`."""
