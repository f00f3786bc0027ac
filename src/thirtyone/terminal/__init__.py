"""The game in a terminal: the prompts, the full-screen app, and what they share."""
