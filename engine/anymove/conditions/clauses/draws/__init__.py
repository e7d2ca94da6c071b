"""Clauses that end a game which gets nowhere."""
