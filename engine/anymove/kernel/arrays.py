"""Armies and states as the arrays that the kernel reads. It learns of pieces in no other way."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from anymove.board.bitboard import BIT, FULL, bitboard_of
from anymove.board.piece import COLORS, PAWN, Piece, home_rank
from anymove.kernel import layout
from anymove.kernel.jit import Array, signed
from anymove.kernel.magics import LaneBuilder
from anymove.pieces.army import Army
from anymove.pieces.movement import Track
from anymove.pieces.tables import deciding_squares
from anymove.rules.moves.castling import Castling, castling_with
from anymove.rules.moves.probe import is_known
from anymove.rules.state.state import State


class Tables(NamedTuple):
    """`promotions` holds the numbers of White's pieces. `captors[64 * color + square]` holds the
    squares from which a pawn might capture there, and `aims[64 * piece + square]` those from which
    that piece might."""

    men: Array
    lanes: Array
    reaches: Array
    lines: Array
    castlings: Array
    promotions: Array
    captors: Array
    aims: Array
    pawns_may_return: bool
    has_hoppers: bool


def piece_numbers(army: Army) -> dict[Piece, int]:
    return {piece: number for number, piece in enumerate(army.men)}


@lru_cache(maxsize=1)
def tables_of(army: Army) -> Tables:
    builder = LaneBuilder()
    men = []
    lines: list[int] = []
    aims = [0] * 64 * len(army.men)
    for number, (piece, peers) in enumerate(army.men.items()):
        material = _material(army, piece.letter)
        for man in peers:
            counts = [0] * 65
            for square in sorted(man.lines):
                counts[square] = len(man.lines[square])
                aims[64 * number + square] |= man.bit
            first_line = list(accumulate(counts, initial=len(lines)))
            lines += [line for square in sorted(man.lines) for line in man.lines[square]]
            lanes = builder.first_lane(man.moves.tracks), builder.first_lane(man.attacks.tracks)
            men.append(
                (
                    *lanes,
                    signed(man.scope),
                    signed(bitboard_of(man.hops)),
                    signed(man.promotes),
                    material,
                    signed(man.move_mask),
                    signed(man.attack_mask),
                    signed(_unseen(man.tracks)),
                    first_line,
                )
            )
    castlings = [
        _castling_record(castling_with(corner + king, corner + rook))
        for corner in (8 * home_rank(color) for color in COLORS)
        for king in range(8)
        for rook in range(8)
    ]
    captors = [
        sum(pawn.bit for pawn in army.men.get(Piece(color, PAWN), ()) if pawn.scope & bit)
        for color in COLORS
        for bit in BIT
    ]
    numbers = {piece.letter: number & ~1 for piece, number in piece_numbers(army).items()}
    return Tables(
        np.array(men, layout.MAN),
        np.array(builder.lanes, layout.LANE),
        np.concatenate(builder.reaches),
        _bitboards(lines),
        np.array(castlings, layout.CASTLING),
        np.array([numbers[letter] for letter in army.promotions[0]], np.int64),
        _bitboards(captors),
        _bitboards(aims),
        army.pawns_may_return,
        bool(army.hoppers),
    )


def _bitboards(values: list[int]) -> Array:
    return np.array(values, np.uint64).view(np.int64)


def _unseen(tracks: tuple[Track, ...]) -> int:
    """A plain ray has among its targets each square that decides how far it goes."""
    unseen = 0
    for track in tracks:
        is_plain = track.quiet and track.capture and not track.hop and track.stops == FULL
        unseen |= track.gate if is_plain else bitboard_of(deciding_squares(track))
    return unseen


def _castling_record(castling: Castling) -> tuple[int, ...]:
    crossed = bitboard_of(stage.king for stage in castling.stages[1:-1])
    return castling.king_to, castling.rook_to, signed(castling.clear), signed(crossed)


def _material(army: Army, letter: str) -> int:
    variant = army.variant
    if letter == variant.royal:
        return layout.ROYAL
    weakness = layout.WEAK_ALONE * (letter in variant.cannot_mate_alone)
    weakness |= layout.COLORBOUND * (letter in variant.colorbound)
    if weakness and variant.royal and all(is_known(army, each) for each in (letter, variant.royal)):
        return weakness
    return layout.MATING


def board_of(state: State, numbers: dict[Piece, int]) -> Array:
    men = [0] * 64
    for man in state.ours + state.theirs:
        men[man.square] = numbers[man.piece]
    en_passant, _, captors = state.en_passant or (layout.NONE, 0, 0)
    bitboards = map(signed, (state.us, state.them, state.castling, captors))
    kings = (king.square if king else layout.NONE for king in (state.king, state.their_king))
    fields = men, *bitboards, *kings, en_passant, state.halfmove_clock, 0, 0, state.turn
    return np.array(fields, layout.BOARD)
