"""The exit statuses."""

DONE = 0
DIFFERENCE = 1
BAD_INPUT = 2
INTERRUPTED = 130
