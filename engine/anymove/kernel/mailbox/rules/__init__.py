"""The rules, compiled: what `referee` and the clauses do in Python."""
