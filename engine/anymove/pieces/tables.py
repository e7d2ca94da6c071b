"""Tables from a square's occupied surroundings to the squares that its rays reach."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain

from anymove.board.shape.bitboard import BIT, bitboard_of, squares_of
from anymove.pieces.movement import Track

# About 100 bytes each. A queen alone has millions of cases, so the tables cannot keep them all.
MAX_ENTRIES = 80_000

# A table over more squares than this misses often, so it is built on two smaller ones.
_WIDE = 8

_PLAIN = {Track((), quiet=True, capture=True)[1:]}

Part = tuple[dict[int, int], int, Callable[[int], int]]
Lines = tuple[dict[int, tuple[int, ...]], dict[int, int], int]


class Table:
    """The reach of some tracks, worked out on demand.

    `known[occupied & mask]` is the answer once `reach` has given it. Hot loops look there first.
    """

    __slots__ = ("_cache", "_halves", "_lines", "_parts", "known", "mask", "tracks")

    def __init__(self, tracks: tuple[Track, ...], cache: TableCache) -> None:
        self.known: dict[int, int] = {}
        self.mask = bitboard_of(chain.from_iterable(map(deciding_squares, tracks)))
        self.tracks = tracks
        self._cache = cache
        self._lines: Lines | None = None
        self._parts: list[Part] = []
        self._halves: tuple[Table, Table] | None = None
        if len(tracks) > 1 and self.mask.bit_count() > _WIDE:
            middle = len(tracks) // 2
            self._halves = cache.table(tracks[:middle]), cache.table(tracks[middle:])

    def reach(self, occupied: int) -> int:
        occupied &= self.mask
        found = self.known.get(occupied)
        if found is None:
            if halves := self._halves:
                one, other = halves
                found = one.known.get(occupied & one.mask) or one.reach(occupied)
                found |= other.known.get(occupied & other.mask) or other.reach(occupied)
            else:
                found = trace(self.tracks, occupied)
            self._cache.make_room()
            self.known[occupied] = found
        return found

    def reach_once(self, occupied: int) -> int:
        """For a case that will hardly come again, and so is not worth an entry of its own."""
        found = 0
        for known, mask, reach in self._parts or self._split():
            found |= reach(occupied) if (each := known.get(occupied & mask)) is None else each
        return found

    def _split(self) -> list[Part]:
        parts = [part for half in self._halves or () for part in half._split()]
        self._parts = parts or [(self.known, self.mask, self.reach)]
        return self._parts

    def lines(self) -> Lines:
        """The `lines`, the `hops` and the `ray_scope` of a man that attacks by these tracks."""
        if self._lines is None:
            lines: dict[int, tuple[int, ...]] = {}
            hops: dict[int, int] = {}
            for track in self.tracks:
                between = track.gate
                for square in track.squares:
                    if BIT[square] & track.stops:
                        ways = lines.get(square, ())
                        if not track.hop:
                            lines[square] = ways if between in ways else (*ways, between)
                        elif square != track.squares[0]:
                            lines[square], hops[square] = ways, hops.get(square, 0) | between
                    between |= BIT[square]
            self._lines = lines, hops, bitboard_of(lines)
        return self._lines


class TableCache:
    """The tables of one set of rules. Equal tracks share a table, and all share one budget."""

    def __init__(self) -> None:
        self._tables: dict[tuple[Track, ...], Table] = {}
        self._room = MAX_ENTRIES

    def table(self, tracks: tuple[Track, ...]) -> Table:
        if (table := self._tables.get(tracks)) is None:
            table = self._tables[tracks] = Table(tracks, self)
        return table

    def tables(self, tracks: tuple[Track, ...]) -> tuple[Table, Table, Table, Table, int]:
        """The `moves`, `attacks`, `hop_attacks`, `sight` and `gates` of a man with these tracks."""
        moves, gates = self.table(tracks), 0
        if {track[1:] for track in tracks} <= _PLAIN:
            return moves, moves, self.table(()), moves, gates
        attacking = tuple([_attacking(track) for track in tracks if track.capture])
        hops = tuple([track for track in attacking if track.hop])
        seeing = tuple([Track(track.squares, quiet=True, capture=True) for track in tracks])
        for track in tracks:
            gates |= track.gate | (bitboard_of(track.squares) if track.hop else 0)
        return moves, self.table(attacking), self.table(hops), self.table(seeing), gates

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


def _attacking(track: Track) -> Track:
    """An empty square is attacked too, unless a man there would close the gate."""
    return track._replace(quiet=True, stops=track.stops & ~track.gate)


def deciding_squares(track: Track) -> tuple[int, ...]:
    """The last square blocks nothing, so it counts only if moving and capturing differ."""
    squares = track.squares[:-1] if track.quiet and track.capture else track.squares
    return (*squares, *squares_of(track.gate)) if track.gate else squares


def trace(tracks: tuple[Track, ...], occupied: int) -> int:
    """Follow each track to its first occupied square, whoever stands there."""
    reach = 0
    for squares, quiet, capture, gate, hop, stops in tracks:
        if occupied & gate:
            continue
        for square in _behind_hurdle(squares, occupied)[:hop] if hop else squares:
            bit = BIT[square]
            if occupied & bit:
                if capture:
                    reach |= bit & stops
                break
            if quiet:
                reach |= bit & stops
    return reach


def _behind_hurdle(squares: tuple[int, ...], occupied: int) -> tuple[int, ...]:
    for passed, square in enumerate(squares, 1):
        if occupied & BIT[square]:
            return squares[passed:]
    return ()
