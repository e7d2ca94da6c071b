"""Betza's notation for a fairy piece, such as `WAD` or `mRcpR`, as Fairy-Stockfish reads it."""

import re
from collections.abc import Iterator
from itertools import product

from anymove.board.errors import NotationError, quote
from anymove.board.piece import Color
from anymove.board.ray import Ray, walk
from anymove.notation.leaps import Leap, in_words

_LONGEST = 200
# Each atom's leaps, as so many squares one way and so many across.
_LEAPS = {
    "W": [(1, 0)],
    "F": [(1, 1)],
    "D": [(2, 0)],
    "N": [(2, 1)],
    "A": [(2, 2)],
    "H": [(3, 0)],
    "C": [(3, 1)],
    "L": [(3, 1)],
    "Z": [(3, 2)],
    "J": [(3, 2)],
    "G": [(3, 3)],
    "K": [(1, 0), (1, 1)],
}
_RIDERS = {"R": "W", "B": "F", "Q": "K"}
_TERM = re.compile(r"([mcnpgeifblrsvh]*)([WFDNAHCLZJGKRBQ])(\2|[0-9])?")
_DIRECTION = re.compile(r"([fblrsvh])\1|[fbvh][lrsh]|[lrsh][fbvh]|[fblrsvh]")
_UNITS = {"f": (0, 1), "b": (0, -1), "l": (-1, 0), "r": (1, 0)}
_MEANS = {"v": "fb", "s": "lr"}
# A leap's main direction, and the one across it. The first four turn to the right.
_HEADINGS = "fr", "rb", "bl", "lf", "fl", "lb", "br", "rf"


class BetzaRays:
    """The `rays` function of a piece in Betza's notation. Raises `NotationError`."""

    def __init__(self, text: str) -> None:
        if not 0 < len(text) <= _LONGEST:
            raise NotationError(f"Betza notation needs 1 to {_LONGEST} letters, as in WAD")
        self._text = text
        self._leaps: dict[Leap, None] = {}
        at, sentences = 0, []
        while at < len(text):
            if not (term := _TERM.match(text, at)):
                raise NotationError(f"the Betza notation {quote(text)} {_flaw(text[at:])}")
            if not (leaps := list(_leaps_of(*term.groups()))):
                raise NotationError(f"in Betza notation, {quote(term[0])} goes in no direction")
            self._leaps |= dict.fromkeys(leaps)
            sentences.append(in_words(leaps))
            at = term.end()
        self.description = " ".join(dict.fromkeys(sentences))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BetzaRays) and self._text == other._text

    def __str__(self) -> str:
        return self._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __call__(self, square: int, color: Color) -> Iterator[Ray]:
        for (files, ranks), limit, modifiers in self._leaps:
            step = files * color.forward, ranks * color.forward  # Black's left is White's right.
            is_grasshopper = "g" in modifiers
            squares = walk(square, step, None if is_grasshopper else limit)
            gate = _leapt_over(square, step) if squares and "n" in modifiers else []
            yield Ray(
                () if gate is None else squares,
                quiet="m" in modifiers or "c" not in modifiers,
                capture="c" in modifiers or "m" not in modifiers,
                gate=gate or (),
                initial="i" in modifiers,
                hop=is_grasshopper or "p" in modifiers,
                beyond=1 if is_grasshopper else None,
            )


def _flaw(rest: str) -> str:
    if not (stray := rest.lstrip("mcnpgeifblrsvh")[:1]):
        return f"ends in {quote(rest)}, which needs a capital letter after it, such as W or N"
    if stray.isdigit():
        return f"has a stray {quote(stray)}: a range is one digit, after a capital letter"
    return f"has the letter {quote(stray)}, which is none of WFDNAHCZGLJKRBQ or mcfblrsvhnpgei"


def _leaps_of(modifiers: str, atom: str, suffix: str | None) -> Iterator[Leap]:
    kept = set(modifiers) & set("mcnpgi")
    if "e" in modifiers and "c" not in modifiers:  # Taking in passing belongs to a pawn's slot.
        raise NotationError(
            f'in Betza notation, "e" goes with "c", as in fceF, not {modifiers}{atom}'
        )
    hops = kept & set("pg")
    limit = None if atom in _RIDERS or suffix or hops else 1
    if suffix and suffix.isdigit():
        limit = int(suffix) or None
        if hops:  # A hopper's range counts from its own square, but 1 means a grasshopper.
            kept = kept - hops | {"g" if limit == 1 else "p"}
    if "n" in kept and (limit != 1 or hops):
        raise NotationError(
            f'in Betza notation, "n" goes with a single leap, not {modifiers}{atom}'
        )
    leaps = _LEAPS[_RIDERS.get(atom, atom)]
    directions = [match[0] for match in _DIRECTION.finditer(modifiers)]
    if len(leaps) == 1 and not leaps[0][1]:  # A straight leap has no "across", so fs is f and s.
        directions = list("".join(directions))
    for (far, across), heading in product(leaps, _HEADINGS):
        if not directions or any(_selects(direction, heading) for direction in directions):
            (x, y), (dx, dy) = _UNITS[heading[0]], _UNITS[heading[1]]
            step = far * x + across * dx, far * y + across * dy
            yield Leap(step, limit, "".join(sorted(kept)))


def _selects(direction: str, heading: str) -> bool:
    first, last = direction[0], direction[-1]
    main, across = heading[0], heading[1]
    if first == last:
        return main in _MEANS.get(last, last)
    if first == "h":  # One of the two mirror images.
        return last == ("r" if heading in _HEADINGS[:4] else "l")
    if last == "h":  # One half of the board.
        return first in heading
    return across == first and main in _MEANS.get(last, last)


def _leapt_over(square: int, step: tuple[int, int]) -> list[int] | None:
    """A lame leaper goes straight until it can finish diagonally, as the horse of xiangqi does.

    None if a square on its way is missing.
    """
    (files, ranks), squares = step, [square]
    while max(abs(files), abs(ranks)) > 1:
        longest = max(abs(files), abs(ranks))
        unit = int(files / longest), int(ranks / longest)
        if not (following := walk(squares[-1], unit, 1)):
            return None
        squares += following
        files, ranks = files - unit[0], ranks - unit[1]
    return squares[1:]
