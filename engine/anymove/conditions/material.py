"""A test of material that says enough about itself to be asked seldom."""

from collections.abc import Callable
from dataclasses import dataclass

from anymove.rules.position import Position


@dataclass(frozen=True)
class Material:
    """For a condition's `insufficient`: `test(position)`, while all on the board are among `men`.

    The test may depend only on which men there are, and on the colours of their squares. The
    compiled path then remembers its answers.

    >>> duel = Material("kr", lambda position: position.count_men() < 4)
    """

    men: str
    test: Callable[[Position], bool]

    def __call__(self, position: Position) -> bool:
        return self.test(position)
