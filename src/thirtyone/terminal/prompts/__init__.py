"""Plain prompts with ASCII-art cards: for pipes, simple terminals and screen readers."""
