"""One module a command, each with `EXAMPLES`, `configure` and `run`."""
