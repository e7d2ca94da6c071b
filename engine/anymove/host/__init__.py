"""Finding, loading and selecting plugins: the only user of pluggy."""
