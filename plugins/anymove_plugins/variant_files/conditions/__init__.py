"""The conditions that a section's keys come to. Each function yields those that it needs."""
