"""Clauses on which moves there are."""
