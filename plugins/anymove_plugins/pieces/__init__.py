"""Move generators: the six of chess, their function-form twins, and fairy pieces."""
