"""Turning any rays into complete look-up tables, by magic multiplication."""

import numpy as np

from anymove.board.shape.bitboard import bitboard_of
from anymove.kernel.features import LONGEST_HOP
from anymove.kernel.jit import Array, entry, inner, plus, popcount, shift_down, signed, times
from anymove.kernel.rng import next_output
from anymove.pieces.movement import Track
from anymove.pieces.tables import deciding_squares

# A lane's table has an entry for each way to occupy this many squares, at the most.
_LANE_SQUARES = LONGEST_HOP
# Tracks share a lane up to this many: larger tables cost more in cache misses than they save.
_SHARED_SQUARES = 9
_TRIES_AT_EACH_SIZE = 400
_MOST_BITS = 20

Lane = tuple[int, int, int, int, int, int]


class LaneBuilder:
    """Collects the lanes that follow a man's first, and the table entries of all of them."""

    def __init__(self) -> None:
        self.lanes: list[Lane] = [(0, 0, 0, 0, 63, 0)]  # So that 0 can mean "no next lane".
        self.reaches: list[Array] = []
        self._size = 0
        self._chains: dict[tuple[Track, ...], Lane] = {}
        self._tables: dict[frozenset[Track], tuple[int, int, int, int]] = {}
        self._scratch = np.zeros((3, (1 << _MOST_BITS) + 1), np.int64)

    def first_lane(self, tracks: tuple[Track, ...]) -> Lane:
        if tracks not in self._chains:
            following = 0
            first, *others = _group(tracks)
            for gate, group in others:
                self.lanes.append(self._lane(gate, group, following))
                following = len(self.lanes) - 1
            self._chains[tracks] = self._lane(*first, following)
        return self._chains[tracks]

    def _lane(self, gate: int, tracks: list[Track], following: int) -> Lane:
        key = frozenset(tracks)
        if key not in self._tables:
            mask = signed(_mask(tracks))
            walks = np.array(
                [
                    (
                        square,
                        track.quiet and track.stops >> square & 1,
                        track.capture and track.stops >> square & 1,
                        square == track.squares[0],
                        track.hop,
                    )
                    for track in tracks
                    for square in track.squares
                ],
                np.int64,
            ).reshape(-1, 5)
            magic, bits = _fill(mask, walks, *self._scratch)
            self._tables[key] = mask, magic, self._size, 64 - bits
            self.reaches.append(self._scratch[0, : 1 << bits].copy())
            self._size += 1 << bits
        mask, magic, offset, shift = self._tables[key]
        return mask, magic, signed(gate), offset, shift, following


def _mask(tracks: list[Track]) -> int:
    return bitboard_of(square for track in tracks for square in deciding_squares(track))


def _group(tracks: tuple[Track, ...]) -> list[tuple[int, list[Track]]]:
    """Pack tracks into few lanes, cutting long ones. The first lane has no gate."""
    groups: list[tuple[int, list[Track]]] = [(0, [])]
    masks = [0]
    for track in tracks:
        for cut in range(0, len(track.squares), _LANE_SQUARES):
            gate = track.gate | bitboard_of(track.squares[:cut])
            part = track._replace(squares=track.squares[cut : cut + _LANE_SQUARES], gate=0)
            mask = _mask([part])
            for number, (group_gate, group) in enumerate(groups):
                if group_gate == gate and (masks[number] | mask).bit_count() <= _SHARED_SQUARES:
                    group.append(part)
                    masks[number] |= mask
                    break
            else:
                groups.append((gate, [part]))
                masks.append(mask)
    return groups


@inner
def _trace(walks: Array, occupied: int) -> int:
    """`pieces.tables.trace`. A row is a square: whether to stop there quietly, or to capture,
    whether a track begins there, and its hop."""
    reach = left = 0
    needs_hurdle = False
    for row in range(len(walks)):
        bit = 1 << walks[row, 0]
        if walks[row, 3]:
            needs_hurdle, left = walks[row, 4] != 0, walks[row, 4] or len(walks)
        if needs_hurdle:
            needs_hurdle = occupied & bit == 0
        elif left:
            left = 0 if occupied & bit else left - 1
            if walks[row, 2] if occupied & bit else walks[row, 1]:
                reach |= bit
    return reach


@entry
def _fill(mask: int, walks: Array, table: Array, stamps: Array, reaches: Array) -> tuple[int, int]:
    """Try multipliers until one gives unlike reaches unlike entries, allowing ever more room."""
    cases = 1 << popcount(mask)
    occupied = 0
    for case in range(cases):
        reaches[case] = _trace(walks, occupied)
        occupied = plus(occupied | ~mask, 1) & mask  # The next subset, and in the end 0 again.
    state, attempt = mask, 0
    while True:
        bits = min(max(popcount(mask), 1) + attempt // _TRIES_AT_EACH_SIZE, _MOST_BITS)
        attempt += 1
        stamps[-1] += 1  # An entry belongs to this attempt if it bears this stamp.
        magic = -1
        for _ in range(3):  # Multipliers with few bits work best.
            state, output = next_output(state)
            magic &= output
        occupied = 0
        for case in range(cases):
            index = shift_down(times(occupied, magic), 64 - bits)
            if stamps[index] == stamps[-1] and table[index] != reaches[case]:
                break
            stamps[index], table[index] = stamps[-1], reaches[case]
            occupied = plus(occupied | ~mask, 1) & mask
        else:
            return magic, bits
