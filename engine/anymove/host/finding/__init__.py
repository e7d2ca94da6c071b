"""Finding plugins, and running their files."""
