"""Games with pockets."""
