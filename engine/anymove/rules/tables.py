"""Tables from a square's occupied surroundings to the squares that its rays reach."""

from __future__ import annotations

from anymove.board.bitboard import BIT, bitboard_of
from anymove.rules.asking import Path

# About 100 bytes each. A queen alone has millions of cases, so the tables cannot keep them all.
MAX_ENTRIES = 80_000

# A table over more squares than this misses often, so it is built on two smaller ones.
_WIDE = 12


class Table:
    """The reach of some paths, worked out on demand.

    `known[occupied & mask]` is the answer once `reach` has given it. Hot loops look there first.
    """

    __slots__ = ("_halves", "_shelf", "known", "mask", "paths")

    def __init__(self, paths: tuple[Path, ...], shelf: Shelf) -> None:
        self.known: dict[int, int] = {}
        self.mask = bitboard_of(square for path in paths for square in deciding_squares(path))
        self.paths = paths
        self._shelf = shelf
        self._halves: tuple[Table, Table] | None = None
        if len(paths) > 1 and self.mask.bit_count() > _WIDE:
            middle = len(paths) // 2
            self._halves = shelf.table(paths[:middle]), shelf.table(paths[middle:])

    def reach(self, occupied: int) -> int:
        occupied &= self.mask
        found = self.known.get(occupied)
        if found is None:
            if halves := self._halves:
                found = halves[0].reach(occupied) | halves[1].reach(occupied)
            else:
                found = trace(self.paths, occupied)
            self._shelf.make_room()
            self.known[occupied] = found
        return found


class Shelf:
    """The tables of one set of rules. Equal paths share a table, and all share one budget."""

    def __init__(self) -> None:
        self._tables: dict[tuple[Path, ...], Table] = {}
        self._room = MAX_ENTRIES

    def table(self, paths: tuple[Path, ...]) -> Table:
        if paths not in self._tables:
            self._tables[paths] = Table(paths, self)
        return self._tables[paths]

    def make_room(self) -> None:
        """Count one more entry. When the budget is spent, empty the widest tables."""
        self._room -= 1
        if self._room >= 0:
            return
        tables = sorted(self._tables.values(), key=lambda table: table.mask.bit_count())
        while self._room < MAX_ENTRIES // 4 and tables:
            known = tables.pop().known
            self._room += len(known)
            known.clear()


def deciding_squares(path: Path) -> tuple[int, ...]:
    """The last square blocks nothing, so it counts only if moving and capturing differ."""
    return path.squares[:-1] if path.quiet and path.capture else path.squares


def trace(paths: tuple[Path, ...], occupied: int) -> int:
    """Follow each path to its first occupied square, whoever stands there."""
    reach = 0
    for squares, quiet, capture in paths:
        for square in squares:
            bit = BIT[square]
            if occupied & bit:
                if capture:
                    reach |= bit
                break
            if quiet:
                reach |= bit
    return reach
