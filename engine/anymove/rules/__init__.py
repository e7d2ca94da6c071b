"""The rules of the game, derived from the selected move generators."""
