"""Rules and positions, turned into the numbers that the kernel reads."""
