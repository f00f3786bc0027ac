"""Trains the expert, and counter-strategies that test it. See docs/bots.md."""

import os

# The matrices are too small to gain from threads, and sums split between them come out differently.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
