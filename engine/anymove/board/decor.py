"""What a board should show besides the men."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Decor:
    """`squares` has a label for each set of them, and `lines` run between pairs of neighbours.

    `royal` is the squares of the men that can be checked just now. None is every royal man.
    `decisive` is those of the men that have decided the game, and `scores` has each side's.

    >>> from anymove import load_rules
    >>> load_rules("kingofthehill").position().decor().squares
    {'hill': (27, 28, 35, 36)}
    """

    squares: Mapping[str, Collection[int]] = field(default_factory=dict)
    lines: Collection[tuple[int, int]] = ()
    royal: Collection[int] | None = None
    decisive: Collection[int] = ()
    scores: Sequence[float] = ()
