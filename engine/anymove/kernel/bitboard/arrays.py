"""Armies and states as the arrays that the kernel reads. It learns of pieces in no other way."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from anymove.board.piece import COLORS, PAWN, Piece
from anymove.board.shape.bitboard import BIT, FULL, bitboard_of
from anymove.kernel.bitboard import layout
from anymove.kernel.bitboard.magics import LaneBuilder
from anymove.kernel.jit import Array, signed
from anymove.pieces.army import Army
from anymove.pieces.movement import Track
from anymove.pieces.roles import Promoting
from anymove.pieces.tables import deciding_squares
from anymove.rules.moves.probe import is_known
from anymove.rules.state.state import State


class Tables(NamedTuple):
    """`promotions` holds each side's numbers of pieces. `captors[64 * color + square]` holds the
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
        _castling_record(army, king, king & ~7 | file) for king in range(64) for file in range(8)
    ]
    captors = [
        sum(pawn.bit for pawn in army.men.get(Piece(color, PAWN), ()) if pawn.scope & bit)
        for color in COLORS
        for bit in BIT[:64]
    ]
    if not army.roles.en_passant:
        captors = [0] * len(captors)
    numbers, promotions = piece_numbers(army), []
    for color in COLORS:
        choices = army.roles.promoting.get(Piece(color, PAWN), Promoting()).choices
        promotions.append([numbers[Piece(color, letter)] for letter in choices])
    return Tables(
        np.array(men, layout.MAN),
        np.array(builder.lanes, layout.LANE),
        np.concatenate(builder.reaches),
        _bitboards(lines),
        np.array(castlings, layout.CASTLING),
        np.array(promotions, np.int64),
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
        is_plain = track.quiet and track.capture and not track.hop and track.stops == -1
        unseen |= track.gate if is_plain else bitboard_of(deciding_squares(track))
    return unseen


def _castling_record(army: Army, king: int, rook: int) -> tuple[int, ...]:
    """Where there is no such castling, it needs the whole board empty."""
    is_at_home = army.roles.castling and BIT[king] & sum(army.castlings.ranks)
    for plan in army.castlings[king, BIT[rook]] if is_at_home else ():
        crossed = bitboard_of(stage.king for stage in plan.stages[1:-1])
        return plan.king_to, plan.rook_to, signed(plan.clear), signed(crossed)
    return king, rook, signed(FULL), 0


def _material(army: Army, letter: str) -> int:
    variant = army.variant
    if letter == variant.royal:
        kings = {army.movements.selected[Piece(color, letter)].identity for color in COLORS}
        return layout.ROYAL if len(kings) == 1 or is_known(army, letter) else layout.MATING
    weakness = layout.WEAK_ALONE if letter in variant.cannot_mate_alone else 0
    weakness |= layout.COLORBOUND if letter in variant.colorbound else 0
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
