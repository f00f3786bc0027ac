"""The expert before the playout, until the new weights are trained."""
