"""Whole processes beside their peers. Run with `python -m tests.benchmarks`."""
