"""The engine that a chess GUI talks to."""
