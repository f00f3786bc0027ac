"""Trains the expert, and counter-strategies that test it. See docs/bots.md."""
