"""The optional compiled path: the only user of numba."""
