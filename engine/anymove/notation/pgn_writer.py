"""PGN in export format."""

import re
from collections.abc import Mapping, Sequence

_ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
_LINE = re.compile(r"(.{1,79})(?: |$)")


def write_game(tags: Mapping[str, str], moves: Sequence[str], first_ply: int) -> str:
    """One game and the blank line after it. `first_ply` is 0 at White's first move."""
    names = [*_ROSTER, *sorted(name for name in tags if name not in _ROSTER)]
    header = "".join(f'[{name} "{_escape(tags[name])}"]\n' for name in names)
    # A NUL keeps each number on the line of its move.
    words = [
        move if ply & 1 else f"{ply // 2 + 1}.\0{move}" for ply, move in enumerate(moves, first_ply)
    ]
    if words and first_ply & 1:
        words[0] = f"{first_ply // 2 + 1}...\0{words[0]}"
    # Cute Chess reads a pawn's drop only with its letter. Others read it either way.
    movetext = " ".join([*words, tags["Result"]]).replace("\0@", "\0P@").replace(" @", " P@")
    lines = _LINE.findall(movetext)
    return header + "\n" + "\n".join(lines).replace("\0", " ") + "\n\n"


def _escape(value: str) -> str:
    if not value.isprintable():
        value = "".join(character if character.isprintable() else " " for character in value)
    return value.replace("\\", "\\\\").replace('"', '\\"')
