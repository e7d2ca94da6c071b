"""A man is a piece on a square, with everything that can be known about it in advance."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from anymove.board.piece import Piece
from anymove.board.shape.bitboard import BELOW, BIT, bitboard_of, squares_of
from anymove.pieces.movement import Movement, Track
from anymove.pieces.roles import Promoting, Roles
from anymove.pieces.tables import TableCache

# What may follow a move's first leg: a letter or None, and then any further legs.
Choices = Sequence[str | None]

_NEVER = Promoting()
_NO_MOVEMENT = Movement("", None)
_NONE: Mapping[str, Any] = MappingProxyType({})


class Man:
    """Built once for each piece and square, and shared by every position.

    `key` is this man's own bit in a placement, which holds one bitboard for each piece.
    `peers` are the same piece on each square.
    `moves` answers where it may go, and `attacks` where an enemy could be captured.
    `sight` answers which squares it looks at to find its moves, beside those of `gates` and hops.
    `scope` is all that it could ever attack, and `ray_scope` where its rays could give check.
    `lines[square]` holds, for each ray that attacks that square, what must be empty for it.
    `hops[square]` is the squares whose men decide whether `hop_attacks` reach that square.
    `ask` and `watch` call a function-form generator, and `memory` holds its answers so far.
    `promotes` is the squares on which it may promote, and `optional` those where it need not.
    `becomes` has the peers that each of its `promotions` makes of it.
    `forms` has, by name, a man for each generator that it may move by, if it borrows any.
    `label` is its square as plugins get it.
    `skips[square]` is the square that it passes over, if going there is a double step.
    `is_king` is for a royal man that is always its side's only one.
    """

    __slots__ = (
        "ask",
        "attack_mask",
        "attacks",
        "becomes",
        "below",
        "bit",
        "forms",
        "gates",
        "hop_attacks",
        "hops",
        "is_king",
        "is_pawn",
        "is_royal",
        "key",
        "known_attacks",
        "known_moves",
        "label",
        "lines",
        "memory",
        "move_mask",
        "moves",
        "optional",
        "peers",
        "piece",
        "promotes",
        "promotions",
        "ray_scope",
        "scope",
        "sight",
        "skips",
        "square",
        "tracks",
        "watch",
    )

    def __init__(
        self, piece: Piece, square: int, movement: Movement, roles: Roles, cache: TableCache
    ) -> None:
        color, letter = self.piece = piece
        self.square = square
        self.bit = BIT[square]
        self.below = BELOW[square]
        self.key = 0
        self.peers: list[Man] = []
        self.label = roles.board.labels[square]
        self.forms = self.becomes = _NONE
        self.is_pawn = letter in roles.pawns[color]
        self.is_royal = letter in roles.royal[color]
        self.is_king = letter == roles.royal[color] and roles.royal_count[1] == 1
        self.promotions, zone, optional, leaving = roles.promoting.get(piece, _NEVER)
        self.promotes = roles.board.mask if leaving and zone & self.bit else zone
        stands = roles.stands.get(piece, -1)
        self.optional = self.promotes & stands if optional else 0
        if not self.bit & roles.board.mask:
            movement = _NO_MOVEMENT
        may_skip = self.is_pawn and roles.en_passant and movement is not _NO_MOVEMENT
        self.skips = roles.double_steps(square, color) if may_skip else {}
        self.ask, self.watch = movement.ask, movement.watch
        self.memory: dict[Any, Any] = {}
        stops = roles.connects.get(square, -1) & (stands | self.promotes)
        tracks = movement.tracks(square, color) if movement.tracks else ()
        if tracks and tracks[0].stops != stops:
            tracks = tuple(track._replace(stops=stops) for track in tracks)
        self.tracks = tracks
        self.moves, self.attacks, self.hop_attacks, self.sight, self.gates = cache.tables(tracks)
        # Copied out of the tables to spare the hot loops an attribute look-up.
        self.known_moves, self.move_mask = self.moves.known, self.moves.mask
        self.known_attacks, self.attack_mask = self.attacks.known, self.attacks.mask
        self.lines, self.hops, self.ray_scope = self.attacks.lines()
        self.scope = stops & roles.board.mask if self.ask else self.ray_scope
        self.ray_scope &= ~roles.never_checked.get(square, 0)

    def choices(self, destination: int) -> Choices:
        """The letters that may follow a move to a square."""
        if not BIT[destination] & self.promotes:
            return (None,)
        return (None, *self.promotions) if BIT[destination] & self.optional else self.promotions

    def span(self) -> int:
        """Every square that it could ever move to."""
        if self.ask:
            return self.scope
        return bitboard_of(
            square for track in self.tracks for square in squares_of(_landings(track))
        )


def _landings(track: Track) -> int:
    return bitboard_of(track.squares[bool(track.hop) :]) & track.stops
