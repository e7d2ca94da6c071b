"""One module a command, each with `EXAMPLES`, `configure` and `run`, which may give a status."""
