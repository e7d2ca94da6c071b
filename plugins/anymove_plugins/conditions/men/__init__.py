"""Men that move otherwise, or change."""
