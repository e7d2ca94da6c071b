"""A man's rays as layers, in each of which one ray at most leads to a square.

So a man on a ray hides a fixed set of squares, its shadow, and the kernel need walk no ray.
"""

from collections import defaultdict
from collections.abc import Iterable

from anymove.board.shape.bitboard import BIT, bitboard_of, squares_of
from anymove.pieces.movement import Track


class Layer:
    """`quiet` and `capture` are where its rays may end, and `blockers` the squares with `shadows`.

    `between` has what must be empty to reach a square, and `behind` where a hop over one may land.
    """

    def __init__(self, tracks: list[Track]) -> None:
        self.is_hop = bool(tracks[0].hop)
        self.quiet = self.capture = self.gates = 0
        self.shadows: defaultdict[int, int] = defaultdict(int)
        self.between: dict[int, int] = {}
        self.behind: dict[int, int] = {}
        for track in tracks:
            self._add(track)
        self.blockers = bitboard_of(self.shadows)

    def _add(self, track: Track) -> None:
        passed, ahead = track.gate, bitboard_of(track.squares)
        ends = ahead & track.stops & ~(BIT[track.squares[0]] if track.hop else 0)
        if track.quiet:
            self.quiet |= ends
        if track.capture:
            self.capture |= ends & ~track.gate
        self.gates |= track.gate
        for square in squares_of(track.gate):
            self.shadows[square] |= ahead
        for number, square in enumerate(track.squares, 1):
            ahead ^= BIT[square]
            if passed:
                self.between[square] = passed
            if ahead:
                self.shadows[square] |= ahead
            if track.hop:
                self.behind[square] = bitboard_of(track.squares[number : number + track.hop])
            passed |= BIT[square]


def sort_into_layers(tracks: Iterable[Track]) -> list[list[Track]]:
    """Rays that hop are kept apart from those that do not."""
    layers: list[tuple[set[int], list[Track]]] = []
    for track in (each for each in tracks if each.squares):
        for squares, members in layers:
            if bool(members[0].hop) == bool(track.hop) and squares.isdisjoint(track.squares):
                squares.update(track.squares)
                members.append(track)
                break
        else:
            layers.append(({*track.squares}, [track]))
    return [members for _, members in layers]
