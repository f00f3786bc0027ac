"""Builds the game as a static site, in which the browser runs the same Python under Pyodide."""
