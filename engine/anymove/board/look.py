"""How a game is drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from anymove.board.errors import OptionError, show


@dataclass(frozen=True, kw_only=True)
class Look:
    """The `board` has "chequered" or "plain" squares, or "holes". Or the men stand on the "points"
    of its lines, which a "river" may part. The `men` are "figures", "discs", "wedges" or "stones".

    `sides` names White and Black; a side named "Red", "Blue" or "Yellow" is drawn so. `characters`
    has what a man bears in place of its letter, with a capital letter where White's differs.
    Clauses set the rest: what a `wall` is drawn as, and whether a drop `falls` down its file.

    >>> xiangqi = Look(board="river", men="discs", sides=("Red", "Black"), characters={"c": "炮"})
    """

    BOARDS = "chequered", "plain", "points", "river", "holes"
    MEN = "figures", "discs", "wedges", "stones"

    board: str = "chequered"
    men: str = "figures"
    sides: tuple[str, str] = ("White", "Black")
    characters: Mapping[str, str] = field(default_factory=dict)
    wall: str = "wall"
    falls: bool = False

    def __post_init__(self) -> None:
        for name, choices in ("board", self.BOARDS), ("men", self.MEN), ("wall", ("wall", "duck")):
            if (value := getattr(self, name)) not in choices:
                wanted = ", ".join(choices)
                raise OptionError(f"Look needs {name} to be one of {wanted}, not {show(value)}")
        if not isinstance(self.sides, tuple | list) or [*map(type, self.sides)] != [str, str]:
            raise OptionError(f"Look needs sides to be two names, not {show(self.sides)}")
        if not is_by_letter(self.characters):
            raise OptionError('Look needs characters to be a dict such as {"c": "炮"}')


def is_by_letter(texts: object) -> bool:
    return isinstance(texts, Mapping) and all(isinstance(t, str) for t in (*texts, *texts.values()))
