"""From a raw `Setup` to a state: what is refused, and what is dropped with a warning."""

from collections.abc import Callable, Mapping

from anymove.board.errors import PositionError, quote, show
from anymove.board.limits import MAX_COUNTER, whole_number
from anymove.board.piece import COLORS, Color, Piece, home_rank
from anymove.board.setup import Setup
from anymove.board.square import SQUARE_NAMES, is_square
from anymove.notation.fen import parse_castling
from anymove.pieces.army import Army
from anymove.pieces.man import Man
from anymove.rules.attacks import can_take_king
from anymove.rules.castling import read_rights
from anymove.rules.en_passant import double_stepper, en_passant_after
from anymove.rules.probe import pawn_can_retreat
from anymove.rules.state import State

Warn = Callable[[str], None]


def validate(army: Army, setup: Setup, warn: Warn) -> State:
    if not isinstance(setup.turn, Color):
        raise PositionError(f"the turn must be a Color, not {show(setup.turn)}")
    men = _men(army, setup.men)
    clock = whole_number(setup.halfmove_clock, "the halfmove clock", 0, MAX_COUNTER, PositionError)
    number = whole_number(setup.fullmove_number, "the move number", 0, MAX_COUNTER, PositionError)
    ply = 2 * max(number - 1, 0) + setup.turn
    state = State(army, men, ply, chess960=bool(setup.chess960), halfmove_clock=clock)
    _check_kings(state)
    for man in state.ours + state.theirs if state.placement & army.back_rank_pawns else ():
        if man.key & army.back_rank_pawns:
            at_home = man.square >> 3 == home_rank(man.piece.color)
            if not (at_home and pawn_can_retreat(army)):
                raise PositionError(f"the pawn on {SQUARE_NAMES[man.square]} is on a back rank")
    if setup.castling:
        _grant_castling(state, parse_castling(str(setup.castling)), warn)
    if state.their_king and can_take_king(state):
        raise PositionError(
            f"{setup.turn.other} is in check on {SQUARE_NAMES[state.their_king.square]}, "
            f"but it is {setup.turn}'s move"
        )
    if setup.en_passant is not None:
        _grant_en_passant(state, setup.en_passant, warn)
    return state


def _men(army: Army, pieces: Mapping[int, Piece]) -> list[Man]:
    known = army.men
    try:
        men = [known[piece][square] for square, piece in pieces.items()]
        if not men or min(pieces) >= 0:
            return men
    except (LookupError, TypeError, AttributeError):
        pass
    raise PositionError(_misfit(army, pieces))


def _misfit(army: Army, pieces: object) -> str:
    for square, piece in pieces.items() if isinstance(pieces, Mapping) else ():
        if not is_square(square):
            return f"the square {show(square)} is off the board"
        if not isinstance(piece, Piece) or not isinstance(piece.letter, str):
            return f"{SQUARE_NAMES[square]} holds {show(piece)}, not a Piece"
        if piece not in army.men:
            return (
                f"{quote(piece)} on {SQUARE_NAMES[square]} is not a piece of {army.variant.name}, "
                f"whose letters are {''.join(army.variant.pieces)}"
            )
    return f"the men must map squares to pieces, not {show(pieces)}"


def _check_kings(state: State) -> None:
    if (royal := state.army.royal) is None:
        return
    for color in COLORS:
        first_key = state.army.men[Piece(color, royal)][0].key
        kings = (state.placement & (first_key << 64) - first_key).bit_count()
        if kings != 1:
            raise PositionError(f"{color} has {kings or 'no'} kings and needs exactly one")


def _grant_castling(state: State, field: str, warn: Warn) -> None:
    if state.king is None:
        warn(f"dropped the castling rights {field}: {state.army.variant.name} has no castling")
        return
    state.chess960 |= bool(field.strip("KQkq"))
    state.castling, dropped = read_rights(state, field, state.chess960)
    if dropped:
        as_chess960 = read_rights(state, field, chess960=True)[0]
        hint = "; for Chess960, use --chess960" if as_chess960 != state.castling else ""
        rights = "right" if len(dropped) == 1 else "rights"
        warn(f"dropped the castling {rights} {dropped}: the king or rook is not at home{hint}")


def _grant_en_passant(state: State, square: int, warn: Warn) -> None:
    if not is_square(square):
        raise PositionError(f"the en passant square {show(square)} is off the board")
    dropped = f"dropped the en passant square {SQUARE_NAMES[square]}"
    if state.king is None:
        warn(f"{dropped}: {state.army.variant.name} has no en passant")
    elif pawn := double_stepper(state, int(square)):
        state.en_passant = en_passant_after(state, int(square), pawn)
    else:
        warn(f"{dropped}: no pawn has just passed over it")
