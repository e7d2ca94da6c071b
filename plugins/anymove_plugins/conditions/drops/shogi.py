"""Shogi and its small kin, as Cute Chess referees them."""

from collections.abc import Callable
from typing import Any

from anymove import (
    Color,
    Condition,
    Decor,
    Move,
    Moves,
    OptionError,
    Outcome,
    Position,
    PositionError,
    Promotion,
    Setup,
    Variant,
    current_board,
    file_of,
    hookimpl,
    square_name,
    walk,
)
from anymove_plugins.squares import own_rank, squares_with

Verdict = Callable[[Position], Outcome | None]


def near_the_end(ranks: int, is_in: bool = True) -> Callable[[int, Color], bool]:
    return lambda at, color: (own_rank(at, color) >= current_board().ranks - ranks) == is_in


def pawn_drops(position: Position, moves: Moves) -> Moves:
    """No pawn is dropped on a file that has one of its side, or so that it mates."""
    color = position.turn
    if not (drops := moves.only(drops="p")):
        return moves
    pawns = squares_with(position, color, "p")
    taken = [square for at in pawns for up in (1, -1) for square in walk(at, (0, up))]
    for king in position.royal_squares(color.other):
        for check in drops.only(destinations=set(walk(king, (0, -color.forward), 1)) - {*taken}):
            if (after := position.play(check)).checkers() and not after.legal_moves():
                taken.append(check.destination)
    return moves.without(drops.only(destinations=taken))


def no_move_loses(position: Position) -> Outcome | None:
    if position.legal_moves() or position.checkers():
        return None
    return Outcome.win(position.turn.other, "blocked")


def repeated(times: int, result: Outcome) -> Verdict:
    def verdict(position: Position) -> Outcome | None:
        if position.repetitions() < times:
            return None
        checker = position.perpetual_checker()
        return result if checker is None else Outcome.win(checker.other, "perpetual-check")

    return verdict


def entered_king(position: Position) -> Outcome | None:
    """The 27-point rule: the king and ten men in the far camp, with enough there and in hand."""
    color, is_in = position.turn, near_the_end(3)
    if not any(is_in(king, color) for king in position.royal_squares(color)):
        return None
    men = [man.letter for at, man in position.men(color).items() if is_in(at, color)]
    points = sum(5 if each[-1] in "rb" else 1 for each in [*men, *position.pocket(color)]) - 1
    has_won = len(men) > 10 and points + color > 27 and not position.checkers()
    return Outcome.win(color, "impasse") if has_won else None


def shogi(name: str, description: str, zone: int, dead: dict[str, int], **more: Any) -> Condition:
    """`dead` has, for some kinds, on how many of the last ranks they would never move again."""

    def fit(variant: Variant, start: Setup) -> dict[str, Any]:
        if not (kinds := [letter[1:] for letter in variant.pieces if letter[1:]]):
            raise OptionError("it needs promoted kinds of men, such as +p")
        promotion = Promotion("+", near_the_end(zone), optional=bool(dead), leaving=True)
        stands = {each: near_the_end(dead[each], False) for each in kinds if each in dead}
        camps = [
            at for color in Color for n in range(zone) for at in current_board().rank(n, color)
        ]
        decor = Decor({"promotion zone": camps})
        promoting = dict.fromkeys(kinds, promotion)
        return {"promoting": promoting, "stands": stands, "decor": lambda position: decor}

    usual: dict[str, Any] = {"restrict": pawn_drops, "outcome": no_move_loses, "repetition": False}
    return Condition(
        name,
        description=description,
        needs=["loop", "shogi-notation", "no-castling", "no-en-passant"],
        fit=fit,
        pawns="",
        move_rule=False,
        insufficient=False,
        **usual | more,
    )


def lion(position: Position) -> Outcome | None:
    lions = {color: squares_with(position, color, "l") for color in Color}
    for color in position.turn, position.turn.other:
        if not lions[color]:
            return Outcome.win(color.other, "king-captured")
    for color in position.turn.other, position.turn:
        for square in set(lions[color]).intersection(position.board.rank(-1, color)):
            if color is position.turn or not position.attackers(square, position.turn):
                return Outcome.win(color, "race")
    return None


def read_fen(setup: Setup) -> Setup:
    """The move number follows the castling field, unless the FEN has all six fields."""
    number = setup.fields.get("en_passant")
    if number and setup.pockets is None:
        raise PositionError(
            'it may be an SFEN, where "b" moves first: here "w" does, and the pockets, even if '
            'empty, follow the board in brackets, as "[-]"'
        )
    return setup._replace(fields={}, fullmove_number=int(number)) if number else setup


def write_fen(position: Position, setup: Setup) -> Setup:
    fields = {"en_passant": str(setup.fullmove_number), "halfmove_clock": "", "fullmove_number": ""}
    return setup._replace(fields=fields)


def write_san(position: Position, move: Move, san: str) -> str:
    """Every man is named, "+" is a promotion, and a check has no mark."""
    if not (man := position.piece_at(move.origin)):
        return str(move)
    rivals = {
        other.origin
        for other in position.legal_moves().only(destinations=[move.destination])
        if other.origin != move.origin and position.piece_at(other.origin) == man
    }
    same_file = {file_of(rival) == file_of(move.origin) for rival in rivals}
    name = square_name(move.origin)
    origin = name[0] * (False in same_file) + name[1:] * (True in same_file)
    destination = "x" * position.is_capture(move) + square_name(move.destination)
    return man.letter.upper() + origin + destination + (move.promotion or "")


@hookimpl
def anymove_conditions() -> list[Condition]:
    def rules(zone: str, repetition: str) -> str:
        return (
            f"A man may promote on a move into, in or out of {zone}, and must if it could never "
            "move again. A captured man goes unpromoted to the captor's pocket. No pawn is "
            "dropped on a file with another of its side, or to mate. Having no move loses. "
            f"{repetition}, but checking all the while loses."
        )

    dead, draw = {"p": 1, "l": 1, "n": 2}, Outcome.draw("repetition")
    fourfold, fourth = repeated(4, draw), "A position's fourth time"
    return [
        shogi(
            "shogi",
            rules("the last three ranks", f"{fourth} draws")
            + " A king wins in the far camp with ten men there and 28 points, or 27 for Black.",
            3,
            dead,
            verdict=lambda position: fourfold(position) or entered_king(position),
        ),
        shogi("judkins", rules("the last two ranks", f"{fourth} draws"), 2, dead, verdict=fourfold),
        shogi(
            "minishogi",
            rules("the last rank", f"{fourth} wins for Black"),
            1,
            dead,
            verdict=repeated(4, Outcome.win(Color.BLACK, "repetition")),
        ),
        shogi(
            "euroshogi",
            rules("the last three ranks", "A position's third time draws"),
            3,
            {"p": 1},
            verdict=repeated(3, draw),
        ),
        shogi(
            "dobutsu",
            "There is no check. Capturing the lion wins, and so does bringing one's own safely to "
            "the last rank, where a chick promotes. A captured man goes to the captor's pocket.",
            1,
            {},
            restrict=None,
            outcome=lion,
            repetition=None,
        ),
        Condition(
            "shogi-notation",
            description="Moves and positions are spelt as Cute Chess spells those of shogi.",
            needs=["drops", "pocket-notation"],
            en_passant=False,
            read_setup=read_fen,
            write_setup=write_fen,
            write_san=write_san,
        ),
    ]
