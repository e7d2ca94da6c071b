"""The kinds of clause. Each has its parameters, its meaning and its sentence in one place."""
