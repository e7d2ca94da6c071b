"""A game told to a player, from the same values that it is played by."""
