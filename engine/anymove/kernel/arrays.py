"""Laws and states as the arrays that the kernel reads. It learns of pieces in no other way."""

from typing import NamedTuple

import numpy as np

from anymove.board.bitboard import BIT
from anymove.board.piece import COLORS, PAWN, Piece, home_rank
from anymove.kernel import layout
from anymove.kernel.lanes import LaneBuilder
from anymove.kernel.machine import Array, signed
from anymove.rules.castling import castling_with
from anymove.rules.laws import Laws
from anymove.rules.state import State


class Tables(NamedTuple):
    """`promotions` holds the numbers of White's pieces. `captors[64 * color + square]` holds the
    squares from which a pawn might capture there."""

    men: Array
    lanes: Array
    reaches: Array
    lines: Array
    castlings: Array
    promotions: Array
    captors: Array
    pawns_may_return: bool


def piece_numbers(laws: Laws) -> dict[Piece, int]:
    return {piece: number for number, piece in enumerate(laws.men)}


def build_tables(laws: Laws) -> Tables:
    builder = LaneBuilder()
    men = []
    lines: list[int] = []
    for piece, peers in laws.men.items():
        material = _material(laws, piece.letter)
        for man in peers:
            first_line = []
            for square in range(66):
                first_line.append(len(lines))
                lines.extend(map(signed, man.lines.get(square, ())))
            lanes = builder.first_lane(man.moves.paths), builder.first_lane(man.attacks.paths)
            men.append((*lanes, signed(man.scope), signed(man.promotes), material, first_line))
    castlings = [
        tuple(map(signed, castling_with(corner + king, corner + rook)[1:]))
        for corner in (8 * home_rank(color) for color in COLORS)
        for king in range(8)
        for rook in range(8)
    ]
    captors = [
        signed(sum(pawn.bit for pawn in laws.men.get(Piece(color, PAWN), ()) if pawn.scope & bit))
        for color in COLORS
        for bit in BIT
    ]
    numbers = {piece.letter: number & ~1 for piece, number in piece_numbers(laws).items()}
    return Tables(
        np.array(men, layout.MAN),
        np.array(builder.lanes, layout.LANE),
        np.concatenate(builder.reaches),
        np.array(lines, np.int64),
        np.array(castlings, layout.CASTLING),
        np.array([numbers[letter] for letter in laws.promotions], np.int64),
        np.array(captors, np.int64),
        laws.pawns_may_return,
    )


def _material(laws: Laws, letter: str) -> int:
    variant = laws.variant
    if letter == variant.royal:
        return layout.ROYAL
    weakness = layout.WEAK_ALONE * (letter in variant.cannot_mate_alone)
    weakness |= layout.COLORBOUND * (letter in variant.colorbound)
    if weakness and variant.royal and laws.matches(letter) and laws.matches(variant.royal):
        return weakness
    return layout.MATING


def board_of(state: State, numbers: dict[Piece, int]) -> Array:
    men = [0] * 64
    for man in state.ours + state.theirs:
        men[man.square] = numbers[man.piece]
    bitboards = map(signed, (state.us, state.them, state.castling, state.captors))
    kings = (king.square if king else layout.NONE for king in (state.king, state.their_king))
    en_passant = layout.NONE if state.en_passant is None else state.en_passant
    fields = men, *bitboards, *kings, en_passant, state.halfmove_clock, 0, state.turn
    return np.array(fields, layout.BOARD)
