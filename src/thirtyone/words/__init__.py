"""Every sentence about the game, and its statistics. All of it is plain text, never markup."""
