"""Position generators."""
