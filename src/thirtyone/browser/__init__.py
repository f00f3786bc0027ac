"""The game in a browser: the page, what it and a table say to each other, and the server."""
