"""Statistics of finished games, and progress in practice."""
