"""PGN in export format."""

import re
from collections.abc import Iterable, Mapping, Sequence

_ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
_LINE = re.compile(r"(.{1,79}|\S+)(?: |$)")  # A move of many legs may be longer than a line.


def write_game(tags: Mapping[str, str], moves: Sequence[str], turns: Iterable[int]) -> str:
    """One game and the blank line after it. `turns` has each move's, from 0 for White's first."""
    names = [*_ROSTER, *sorted(name for name in tags if name not in _ROSTER)]
    header = "".join(f'[{name} "{_escape(tags[name])}"]\n' for name in names)
    words, last = [], None
    for move, turn in zip(moves, turns, strict=False):
        if last is None or (turn != last and not turn & 1):
            # A NUL keeps each number on the line of its move.
            words.append(f"{turn // 2 + 1}{'...' if turn & 1 else '.'}\0{move}")
        else:
            words.append(move)
        last = turn
    # Cute Chess reads a pawn's drop only with its letter. Others read it either way.
    movetext = " ".join([*words, tags["Result"]]).replace("\0@", "\0P@").replace(" @", " P@")
    lines = _LINE.findall(movetext)
    return header + "\n" + "\n".join(lines).replace("\0", " ") + "\n\n"


def _escape(value: str) -> str:
    if not value.isprintable():
        value = "".join(character if character.isprintable() else " " for character in value)
    return value.replace("\\", "\\\\").replace('"', '\\"')
