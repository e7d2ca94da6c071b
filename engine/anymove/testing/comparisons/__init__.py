"""The ways to find a difference in one case, by what the other side is able to tell."""
