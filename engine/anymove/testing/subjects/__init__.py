"""What can be checked, and how to talk to each: an engine, a script, a pipe or a function."""
