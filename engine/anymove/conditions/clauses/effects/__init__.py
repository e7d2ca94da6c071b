"""Clauses on what a move does."""
