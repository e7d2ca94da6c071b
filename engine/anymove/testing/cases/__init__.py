"""Where a check looks."""
