"""Squares, sets of them, and the board that they make up."""
