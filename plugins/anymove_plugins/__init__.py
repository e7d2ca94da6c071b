"""The built-in plugins. They load through entry points and use only the public API."""
