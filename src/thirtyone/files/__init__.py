"""The files that people bring: decks, house rules and records of games."""
