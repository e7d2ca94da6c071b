"""What the tests share: outside programs and files, and ways to run anymove."""
