"""Games, books and batches of work over processes."""
