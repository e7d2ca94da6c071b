"""What a capture does."""
