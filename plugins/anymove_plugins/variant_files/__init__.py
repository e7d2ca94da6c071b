"""Fairy-Stockfish's variants.ini: the reader of such files, and the variants that we ship so."""
