"""Cheap tests that every reachable position passes. They prove none reachable."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import NamedTuple

from anymove import Color, Move, Piece, Rules, Setup, walk
from anymove_plugins.positions.orthodoxy import (
    PIECE_STEPS,
    has_possible_checks,
    promotions_on_board,
)
from anymove_plugins.positions.setups import attempt

Men = Mapping[int, Piece]
# A move of Black's, and the setup in which it was made.
Retraction = tuple[Move, Setup]

WHITE_PAWN, BLACK_PAWN = (Piece(color, "p") for color in Color)
BLACK_KING, BLACK_ROOK = Piece(Color.BLACK, "k"), Piece(Color.BLACK, "r")
# For each right of Black's: where the rook starts, and where king and rook end up.
CASTLINGS = {"k": (63, 62, 61), "q": (56, 58, 59)}


class Material(NamedTuple):
    """One side's pawns, its other men with the king, and how many of those must be promoted."""

    pawns: int
    pieces: int
    promoted: int

    @property
    def lost(self) -> int:
        return 16 - self.pawns - self.pieces

    @property
    def lost_pawns(self) -> int:
        """The most men that can have been captured while they were still pawns."""
        return min(self.lost, 8 - self.pawns - self.promoted)


def can_meet(white: Material, black: Material, opposed_files: int) -> bool:
    """Whether enough was captured for the pawns to have got out of each other's way.

    The two pawns of a file stay opposed until one captures or is captured. So a capture frees
    the pawn that makes it and its opposite number, and if it takes a pawn, that one's too.
    """
    captures = white.lost + black.lost
    return (
        min(white.lost_pawns, black.lost_pawns) >= 0
        and 8 - opposed_files <= captures + white.lost_pawns + black.lost_pawns
        and white.promoted + white.pawns - opposed_files <= captures + black.lost_pawns
        and black.promoted + black.pawns - opposed_files <= captures + white.lost_pawns
    )


def is_plausible(rules: Rules, setup: Setup) -> bool:
    """Judge a setup with White to move."""
    position = attempt(rules, setup)
    return (
        position is not None
        and position.en_passant == setup.en_passant
        and has_possible_checks(position, setup.men)
        and _has_possible_pawns(setup.men)
        and any(_was_legal(rules, *each) for each in _retractions(setup, position.checkers()))
    )


def _has_possible_pawns(men: Men) -> bool:
    pawns = [sorted(at for at, piece in men.items() if piece == (color, "p")) for color in Color]
    pieces = Counter(piece.color for piece in men.values() if piece.letter != "p")
    white, black = (
        Material(len(pawns[side]), pieces[side], promotions_on_board(men, side)) for side in Color
    )
    opposed = {low % 8 for low in pawns[0] if set(walk(low, (0, 1))).intersection(pawns[1])}
    return (
        can_meet(white, black, len(opposed))
        and _can_reach_files(pawns[0], black.lost)
        and _can_reach_files([square ^ 56 for square in pawns[1]], white.lost)
    )


def _can_reach_files(pawns: list[int], captures: int, used: frozenset[int] = frozenset()) -> bool:
    """Whether White's pawns can each come from a file of their own, at a capture a file."""
    if not pawns:
        return True
    rank, file = divmod(pawns[0], 8)
    return any(
        _can_reach_files(pawns[1:], captures - abs(home - file), used | {home})
        for home in range(8)
        if home not in used and abs(home - file) <= min(captures, rank - 1)
    )


def _was_legal(rules: Rules, move: Move, before: Setup) -> bool:
    position = attempt(rules, before)
    return (
        position is not None
        and has_possible_checks(position, before.men)
        and _has_possible_pawns(before.men)
        and move in position.legal_moves()
    )


def _retractions(setup: Setup, checkers: tuple[int, ...]) -> Iterator[Retraction]:
    """What Black's last move may have been."""
    men = setup.men

    def before(
        changes: dict[int, Piece | None], right: str = "", skipped: int | None = None
    ) -> Setup:
        earlier = {at: piece for at, piece in {**men, **changes}.items() if piece}
        return Setup(earlier, Color.BLACK, setup.castling + right, skipped)

    if (skipped := setup.en_passant) is not None:
        yield Move(skipped + 8, skipped - 8), before({skipped - 8: None, skipped + 8: BLACK_PAWN})
        return
    rights = [right for right in CASTLINGS if right in setup.castling]
    unmoved = {square for right in rights for square in (60, CASTLINGS[right][0])}
    king = next(at for at, piece in men.items() if piece == (Color.WHITE, "k"))
    lines = [_between(checker, king) for checker in checkers]
    for square, piece in men.items():
        if piece.color is Color.WHITE or square in unmoved:
            continue
        for origin, mover, victims in _origins(men, square, piece):
            # Each check was given by the man that moved, or uncovered by it.
            if all(
                at == square or origin in line for at, line in zip(checkers, lines, strict=True)
            ):
                move = Move(origin, square, None if mover == piece else piece.letter)
                for victim in victims:
                    yield move, before({origin: mover, square: victim})
            diagonal = mover == BLACK_PAWN and origin % 8 != square % 8
            if diagonal and square // 8 == 2 and square + 8 not in men:
                taken = {origin: mover, square: None, square + 8: WHITE_PAWN}
                yield Move(origin, square), before(taken, skipped=square)
    for right, (corner, king_to, rook_to) in CASTLINGS.items():
        castled = men.get(king_to) == BLACK_KING and men.get(rook_to) == BLACK_ROOK
        if castled and corner not in men and 60 not in men:
            home = {king_to: None, rook_to: None, 60: BLACK_KING, corner: BLACK_ROOK}
            yield Move(60, king_to), before(home, right)


def _origins(
    men: Men, square: int, piece: Piece
) -> Iterator[tuple[int, Piece, list[Piece | None]]]:
    """Where a man of Black's may have come from, as what, and what it may have captured."""
    victims: list[Piece | None] = [Piece(Color.WHITE, letter) for letter in "nbrqp"]
    if piece.letter in PIECE_STEPS:
        steps, limit = PIECE_STEPS[piece.letter]
        for step in steps:
            for origin in _free_run(men, square, step, limit):
                yield origin, piece, [None, *victims]
    if piece == BLACK_PAWN or (square < 8 and piece != BLACK_KING):
        for origin in _free_run(men, square, (0, 1), 2):
            yield origin, BLACK_PAWN, [None]
        for side in -1, 1:
            for origin in _free_run(men, square, (side, 1), 1):
                yield origin, BLACK_PAWN, victims


def _free_run(men: Men, square: int, step: tuple[int, int], limit: int) -> Iterator[int]:
    return takewhile(lambda at: at not in men, walk(square, step, limit))


def _between(one: int, other: int) -> tuple[int, ...]:
    for step in PIECE_STEPS["q"][0]:
        if other in (line := walk(one, step)):
            return line[: line.index(other)]
    return ()
