"""What a move attacks and does, whether or not it is legal."""
