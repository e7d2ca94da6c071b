"""Measuring `anymove check` by the faults that it finds in an engine of our own."""
