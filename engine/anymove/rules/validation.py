"""From a raw `Setup` to a state: what is refused, and what is dropped with a warning."""

from collections.abc import Callable, Mapping

from anymove.board.bitboard import BACK_RANKS
from anymove.board.errors import PositionError, quote, show
from anymove.board.limits import MAX_COUNTER, as_int, whole_number
from anymove.board.piece import COLORS, PAWN, Color, Piece, home_rank
from anymove.board.setup import Setup
from anymove.board.square import SQUARE_NAMES, is_square
from anymove.notation.fen import parse_castling
from anymove.pieces.army import Army
from anymove.pieces.man import Man
from anymove.rules.moves.attacks import reach
from anymove.rules.moves.castling import read_rights
from anymove.rules.moves.en_passant import double_steppers
from anymove.rules.moves.probe import can_retreat
from anymove.rules.referee.referee import referee_of
from anymove.rules.state.state import State, after_passing
from anymove.rules.state.tallies import read_tallies

Warn = Callable[[str], None]


def validate(army: Army, setup: Setup, warn: Warn) -> State:
    if not isinstance(setup.turn, Color):
        raise PositionError(f"the turn must be a Color, not {show(setup.turn)}")
    men = men_of(army, setup.men)
    clock = whole_number(setup.halfmove_clock, "the halfmove clock", 0, MAX_COUNTER, PositionError)
    number = whole_number(setup.fullmove_number, "the move number", 0, MAX_COUNTER, PositionError)
    ply = 2 * max(number - 1, 0) + setup.turn
    state = State(army, men, ply, chess960=bool(setup.chess960), halfmove_clock=clock)
    if vars(setup) or army.tallies.shifts:
        state.placement += read_tallies(army, setup)
    _check_kings(state)
    _check_pawns(state)
    if setup.castling:
        _grant_castling(state, parse_castling(str(setup.castling)), warn)
    if king := _exposed_royal(state):
        raise PositionError(
            f"{setup.turn.other} is in check on {SQUARE_NAMES[king.square]}, "
            f"but it is {setup.turn}'s move"
        )
    if setup.en_passant is not None:
        _grant_en_passant(state, setup, warn)
    return state


def _exposed_royal(state: State) -> Man | None:
    referee = referee_of(state)
    if not referee.can_take_royal(state):
        return None
    waiting = after_passing(state)
    checking = referee.checkers(waiting)
    royals = (man for man in state.theirs if man.is_royal)
    return next((man for man in royals if any(reach(state, c) & man.bit for c in checking)), None)


def men_of(army: Army, pieces: Mapping[int, Piece]) -> list[Man]:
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
    army = state.army
    fewest, most = army.roles.royal_count
    for color in COLORS:
        if army.roles.royal[color]:
            kings = sum([man.is_royal for man in (state.theirs, state.ours)[color == state.turn]])
            if not fewest <= kings <= most:
                needed = "exactly one" if fewest == most == 1 else f"from {fewest} to {most}"
                hint = "; see royal_count" if len(army.roles.royal[color]) > 1 else ""
                men = "royal men" if hint else "kings"
                raise PositionError(f"{color} has {kings or 'no'} {men} and needs {needed}{hint}")


def _check_pawns(state: State) -> None:
    army = state.army
    if not state.placement & army.misplaced_pawns or referee_of(state).has_effects:
        return  # An effect may put a pawn anywhere.
    for man in state.ours + state.theirs:
        if man.key & army.misplaced_pawns:
            at_home = man.square >> 3 == home_rank(man.piece.color)
            if not (at_home and (army.roles.home_rank_pawns or can_retreat(army, PAWN))):
                place = "on a back rank" if man.bit & BACK_RANKS else "where it would promote"
                raise PositionError(f"the pawn on {SQUARE_NAMES[man.square]} is {place}")


def _grant_castling(state: State, field: str, warn: Warn) -> None:
    if not state.army.roles.castling:
        warn(f"dropped the castling rights {field}: {state.army.name} has no castling")
        return
    state.chess960 |= bool(field.strip("KQkq"))
    state.castling, dropped = read_rights(state, field, state.chess960)
    if dropped:
        as_chess960 = read_rights(state, field, chess960=True)[0]
        hint = "; for Chess960, use --chess960" if as_chess960 != state.castling else ""
        rights = "right" if len(dropped) == 1 else "rights"
        warn(f"dropped the castling {rights} {dropped}: the king or rook is not at home{hint}")


def _grant_en_passant(state: State, setup: Setup, warn: Warn) -> None:
    square = as_int(setup.en_passant)
    if square is None or not is_square(square):
        raise PositionError(f"the en passant square {show(setup.en_passant)} is off the board")
    dropped = f"dropped the en passant square {SQUARE_NAMES[square]}"
    pawns = double_steppers(state, square)
    pawns = [pawn for pawn in pawns if setup.en_passant_victim in (None, pawn.square)]
    if not state.army.roles.en_passant:
        warn(f"{dropped}: {state.army.name} has no en passant")
    elif not pawns:
        warn(f"{dropped}: no pawn has just passed over it")
    elif len(set(pawns)) > 1:
        fields = " or ".join(SQUARE_NAMES[square] + SQUARE_NAMES[pawn.square] for pawn in pawns)
        raise PositionError(
            f"two pawns may have passed over {SQUARE_NAMES[square]}: write {fields}"
        )
    else:
        state.en_passant = referee_of(state).en_passant_after(state, square, pawns[0])
