"""A section's `startFen`, whose fields after the first may be left out."""

import re
from typing import NamedTuple

from anymove import Color, Piece, square_at
from anymove_plugins.variant_files.game import Game
from anymove_plugins.variant_files.sections import quoted

_FEN = re.compile(
    r"(?P<board>[^\s\[]+)(?:\[(?P<pockets>[A-Za-z]*)-?\])?(?: (?P<turn>[wb])"
    r"(?: (?P<rights>-|[A-Qa-q]+)(?: (?P<skipped>-|[a-p][0-9]{1,2}))?)?)?"
    r"(?: (?P<checks>[0-9]{1,2}\+[0-9]{1,2}))?(?P<numbers>(?: [0-9]{1,6}){0,3})"
    r"(?: \+(?P<given>[0-3]\+[0-3]))?"
)


class Start(NamedTuple):
    board: str
    men: dict[int, Piece]
    missing: frozenset[int]
    pockets: str
    turn: str
    rights: str
    skipped: str
    checks: str
    numbers: list[str]

    def held(self, color: Color) -> list[str]:
        return [each.lower() for each in self.pockets if each.islower() == bool(color)]

    def letters(self, color: Color) -> list[str]:
        """Those of a side's men, on the board and in its pocket."""
        return [man.letter for man in self.men.values() if man.color is color] + self.held(color)


def start_of(game: Game) -> Start:
    if not (fen := _FEN.fullmatch(" ".join(game["startFen"].split()))):
        raise game.refusal("startFen", f"{quoted(game['startFen'])} is not a FEN")
    rows, pockets = fen["board"].split("/"), fen["pockets"] or ""
    if len(rows) == game.ranks + 1 and game["pieceDrops"] and re.fullmatch("[A-Za-z]*", rows[-1]):
        pockets = rows.pop()
    if len(rows) != game.ranks:
        raise game.refusal("startFen", f"it has {len(rows)} ranks, but maxRank is {game.ranks}")
    if game.ranks == 1:
        raise game.refusal("maxRank", "a board needs two ranks or more")
    cells: dict[int, str] = {}
    for rank, row in enumerate(reversed(rows)):
        items = re.findall(r"([1-9][0-9]?)|(\+?[A-Za-z])~?|(.)", row)
        width = sum(int(run or 1) for run, _, _ in items)
        if width != game.files:
            problem = f"rank {rank + 1} has {width} squares, but maxFile makes it {game.files}"
            raise game.refusal("startFen", problem)
        symbols = [each for run, man, other in items for each in [man + other] * int(run or 1)]
        cells |= {square_at(file, rank): each for file, each in enumerate(symbols) if each}
    known = {*game.kinds.values()}
    known |= {f"+{game.kinds.get(kind)}" for kind, to in game["promotedPieceType"].items() if to}
    for symbol in [*(each for each in cells.values() if each != "*"), *pockets]:
        if symbol.lower() not in known:
            raise game.refusal("startFen", f"no key defines its piece {quoted(symbol)}")
    checks = fen["checks"] or "+".join(str(3 - int(n)) for n in (fen["given"] or "2+2").split("+"))
    numbers = fen["numbers"].split()[-2:]
    return Start(
        "/".join(rows),
        {at: Piece(Color(s.islower()), s.lower()) for at, s in cells.items() if s != "*"},
        frozenset(at for at, symbol in cells.items() if symbol == "*"),
        pockets,
        fen["turn"] or "w",
        (fen["rights"] or "").strip("-"),
        fen["skipped"] or "-",
        checks,
        numbers + ["0", "1"][len(numbers) :],
    )
