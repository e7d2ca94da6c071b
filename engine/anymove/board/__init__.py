"""Squares, pieces, moves and other values that know no rules."""
