"""Move pickers."""
