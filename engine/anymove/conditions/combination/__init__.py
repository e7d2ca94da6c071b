"""Several conditions made into one set of rules."""
