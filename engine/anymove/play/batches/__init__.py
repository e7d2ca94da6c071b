"""What a batch holds, and spreading it over processes."""
