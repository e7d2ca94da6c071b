"""Moves that are barred, and boards of other shapes."""
