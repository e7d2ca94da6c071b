"""Holding the kernel to plain Python."""

import anymove

BACKENDS = "python", "compiled"


def assert_same_games(rules, **options):
    python, compiled = (list(anymove.random_games(rules, backend=b, **options)) for b in BACKENDS)
    assert python == compiled
    return {game.termination for game in python}
