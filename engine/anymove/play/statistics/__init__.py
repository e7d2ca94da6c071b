"""What many random games come to. Nothing here evaluates a position."""
