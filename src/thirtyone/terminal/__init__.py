"""The standard streams, and pieces drawn with Rich for the screens and the commands."""
