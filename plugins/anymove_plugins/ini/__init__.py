"""Fairy-Stockfish's variants.ini, with its keys turned into fields and clauses."""
