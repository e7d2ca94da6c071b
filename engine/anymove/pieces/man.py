"""A man is a piece on a square, with everything that can be known about it in advance."""

from __future__ import annotations

from anymove.board.bitboard import BELOW, BIT, FULL, RANKS, bitboard_of
from anymove.board.piece import PAWN, Piece, last_rank
from anymove.pieces.movement import Movement, Track
from anymove.pieces.tables import TableCache


class Man:
    """Built once for each piece and square, and shared by every position.

    `key` is this man's own bit in a placement, which holds one bitboard for each piece.
    `peers` are the same piece on each of the 64 squares.
    `moves` answers where it may go, and `attacks` where an enemy could be captured.
    `scope` is all that it attacks on an empty board.
    `lines[square]` holds, for each way to attack that square, the squares in between.
    `ask` calls a function-form generator, and is None for one with rays.
    `promotes` is the squares on which it would promote.
    """

    __slots__ = (
        "ask",
        "attack_mask",
        "attacks",
        "below",
        "bit",
        "is_pawn",
        "key",
        "known_attacks",
        "known_moves",
        "lines",
        "move_mask",
        "moves",
        "peers",
        "piece",
        "promotes",
        "scope",
        "square",
        "tracks",
    )

    def __init__(
        self,
        piece: Piece,
        square: int,
        key: int,
        movement: Movement,
        peers: list[Man],
        cache: TableCache,
    ) -> None:
        self.piece = piece
        self.square = square
        self.bit = BIT[square]
        self.below = BELOW[square]
        self.key = key
        self.peers = peers
        self.is_pawn = piece.letter == PAWN
        self.promotes = RANKS[last_rank(piece.color)] if self.is_pawn else 0
        self.tracks = tracks = movement.tracks(square, piece.color) if movement.tracks else ()
        self.ask = movement.ask
        self.moves = cache.table(tracks)
        self.attacks = cache.table(tuple(Track(p.squares, True, True) for p in tracks if p.capture))
        # Copied out of the tables to spare the hot loops an attribute look-up.
        self.known_moves, self.move_mask = self.moves.known, self.moves.mask
        self.known_attacks, self.attack_mask = self.attacks.known, self.attacks.mask
        self.lines = _lines(tracks)
        self.scope = FULL if self.ask else bitboard_of(self.lines)

    def span(self) -> int:
        """Every square that it could ever move to."""
        return FULL if self.ask else bitboard_of(s for track in self.tracks for s in track.squares)


def _lines(tracks: tuple[Track, ...]) -> dict[int, tuple[int, ...]]:
    lines: dict[int, tuple[int, ...]] = {}
    for track in tracks:
        if track.capture:
            between = 0
            for square in track.squares:
                ways = lines.get(square, ())
                if between not in ways:
                    lines[square] = (*ways, between)
                between |= BIT[square]
    return lines
