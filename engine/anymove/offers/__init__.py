"""What a plugin hands over, and running its code so that a fault points into it."""
