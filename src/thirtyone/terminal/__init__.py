"""The standard streams, and pieces drawn with Rich for the prompts, the full-screen app and the commands."""
