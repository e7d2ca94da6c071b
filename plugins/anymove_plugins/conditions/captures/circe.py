"""Rebirth on the squares of the start position: of the captured man, or of its captor."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from anymove import (
    Color,
    Condition,
    Move,
    Moves,
    Piece,
    Position,
    Setup,
    Variant,
    current_board,
    file_of,
    hookimpl,
    rank_of,
    square_at,
)
from anymove_plugins.squares import letter_at, shade

UNMOVED = "unmoved"
Changes = dict[int, Piece | None]


def home(start: Setup, piece: Piece, square: int) -> int | None:
    """Where a man that is on a square is reborn.

    A pawn keeps its file. Of several homes, a piece takes the one on its own colour of square.
    A kind that the start does not have goes to the last rank of its file.
    """
    board, homes = current_board(), sorted(at for at, man in start.men.items() if man == piece)
    if homes and piece.letter != "p":
        return min(homes, key=lambda at: shade(at) != shade(square))
    ranks = Counter(map(rank_of, homes)).most_common(1)
    last = 0 if piece.color else board.ranks - 1
    found = square_at(file_of(square), ranks[0][0] if ranks else last)
    return None if found in board.missing else found


def castling_again(kinds: str, reborn: Callable[[Position, Move], int | None]) -> Any:
    """A reborn man counts as unmoved. Marks keep the unmoved `kinds` that no right tells of."""

    def mark(before: Position, move: Move, after: Position) -> dict[str, set[int]]:
        ways = [(color, way) for color in Color for way in before.rules.castlings(color)]
        rights = before.marked("castling")
        if before.chess960 or not ways:
            return {}
        unmoved = {*before.marked(UNMOVED), *rights, *(w.king for _, w in ways if w.rook in rights)}
        unmoved -= {*before.shifts(move), move.destination}
        if before.is_capture(move) and (square := reborn(before, move)) is not None:
            unmoved.add(square)

        def is_unmoved(square: int, color: Color, letter: str) -> bool:
            return square in unmoved and letter_at(after, square, color) == letter

        kings = {way.king for color, way in ways if is_unmoved(way.king, color, "k")}
        rooks = {way.rook for color, way in ways if is_unmoved(way.rook, color, "r")}
        paired = [way for _, way in ways if way.king in kings and way.rook in rooks]
        kept = (kings | rooks if "r" in kinds else kings) - {way.king for way in paired}
        rights_now = {way.rook for way in paired}
        return {"castling": rights_now, UNMOVED: kept - rights_now}

    return mark


def circe(variant: Variant, start: Setup) -> dict[str, Any]:
    def births(before: Position, move: Move) -> Changes:
        victims = before.victims(move).items()
        homes = {home(start, man, at): man for at, man in victims if man.letter != "k"}
        return {
            at: man
            for at, man in homes.items()
            if at is not None
            and at != move.destination
            and (at == move.origin or not before.piece_at(at))
        }

    def reborn(before: Position, move: Move) -> int | None:
        return next(iter(births(before, move)), None)

    def rebirth(before: Position, move: Move, after: Position) -> Changes:
        return {at: man for at, man in births(before, move).items() if not after.piece_at(at)}

    return {"after_capture": rebirth, "mark": castling_again("k", reborn)}


def anticirce(variant: Variant, start: Setup) -> dict[str, Any]:
    def free_home(position: Position, piece: Piece, origin: int, prey: int) -> int | None:
        square = home(start, piece, prey)
        is_free = square is not None and (square in (origin, prey) or not position.piece_at(square))
        return square if is_free else None

    def reborn(position: Position, move: Move) -> int | None:
        man = position.piece_at(move.origin)
        assert man
        is_promoted = move.promotion in position.rules.promotions(man)
        letter = f"+{man.letter}" if move.promotion == "+" else str(move.promotion)
        captor = Piece(man.color, letter) if is_promoted else man
        return free_home(position, captor, move.origin, move.destination)

    def rebirth(before: Position, move: Move, after: Position) -> Changes:
        square, captor = reborn(before, move), after.piece_at(move.destination)
        if square is None or (square != move.destination and after.piece_at(square)):
            return {}
        return {move.destination: None} | {square: captor}

    def restrict(position: Position, moves: Moves) -> Moves:
        homeless = [move for move in position.captures() if reborn(position, move) is None]
        return moves.without(homeless)

    def gives_check(position: Position, attacker: int, royal: int) -> bool:
        man = position.piece_at(attacker)
        assert man
        promotes = man.letter == "p" and royal in current_board().rank(-1, man.color)
        letters = (promotes and position.rules.promotions(man)) or [man.letter]
        pieces = (Piece(man.color, letter) for letter in letters)
        return any(free_home(position, piece, attacker, royal) is not None for piece in pieces)

    return {
        "after_capture": rebirth,
        "restrict": restrict,
        "gives_check": gives_check,
        "mark": castling_again("kr", reborn),
    }


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "circe",
            description="A captured man is reborn on its starting square, if that is empty. "
            "A reborn rook may castle.",
            fit=circe,
            marks=[UNMOVED],
        ),
        Condition(
            "anticirce",
            description="A man that captures is reborn on its starting square, and may capture or "
            "give check only if that is empty. A reborn king or rook may castle.",
            fit=anticirce,
            marks=[UNMOVED],
        ),
    ]
