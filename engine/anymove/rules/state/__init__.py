"""The working form of a position, and of its moves."""
