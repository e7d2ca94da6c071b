"""The game as a whole: the stages that conditions add, and its endings."""
