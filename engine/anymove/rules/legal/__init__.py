"""Which moves leave the king safe: one way for each kind of man."""
