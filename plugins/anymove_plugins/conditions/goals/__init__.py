"""Other ways to end a game."""
