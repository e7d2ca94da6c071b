"""Games and batches of work over processes."""
