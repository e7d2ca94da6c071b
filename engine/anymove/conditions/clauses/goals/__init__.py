"""Clauses by which a game is won."""
