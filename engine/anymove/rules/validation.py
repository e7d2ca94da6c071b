"""From a raw `Setup` to a state and back: what is refused, and what is dropped with a warning."""

from collections.abc import Callable, Mapping

from anymove.board.errors import NotationError, PositionError, quote, show
from anymove.board.limits import MAX_COUNTER, as_int, whole_number
from anymove.board.piece import COLORS, Color, Piece
from anymove.board.setup import Setup
from anymove.board.shape.board import USUAL, Board, board_of
from anymove.board.shape.square import FILE_OF, SQUARE_NAMES, SQUARES_BY_NAME, is_square
from anymove.notation.dialects import UCCI
from anymove.notation.fen import bad_en_passant, parse_castling
from anymove.pieces.army import Army
from anymove.pieces.man import Man
from anymove.pieces.roles import WALLS
from anymove.rules.moves.castling import read_rights, write_rights
from anymove.rules.moves.en_passant import double_steppers
from anymove.rules.moves.probe import can_retreat
from anymove.rules.referee.referee import referee_of
from anymove.rules.referee.royals import checks
from anymove.rules.state.state import State, men_of
from anymove.rules.state.tallies import pocket, read_tallies, write_tallies

Warn = Callable[[str], None]


def setup_of(state: State, shredder: bool = False) -> Setup:
    """Before any condition has spelt it in its own way."""
    army, skipped = state.army, None
    extras = write_tallies(state) if army.tallies.is_used else {}
    if army.board is not USUAL:
        extras["board"] = army.board
    if right := state.en_passant:
        skipped, victim = army.board.labels[right.square], right.victim.bit_length() - 1
        if FILE_OF[victim] != FILE_OF[skipped]:
            extras["en_passant_victim"] = army.board.labels[victim]
    men = {man.label: man.piece for man in state.ours + state.theirs}
    rights, counters = write_rights(state, shredder), (state.halfmove_clock, state.ply // 2 + 1)
    return Setup(men, COLORS[state.turn], rights, skipped, *counters, state.chess960, **extras)


def validate(army: Army, setup: Setup, warn: Warn) -> State:
    given = setup.castling
    for read in reversed(army.referee.calls.read_setup):
        setup = read(setup)
    if setup.castling != given and not army.roles.castling:  # The field meant something else.
        setup = setup._replace(castling="")
    if "en_passant" in setup.fields:
        raise bad_en_passant(setup.fields["en_passant"])
    if army.roles.walls:
        setup = _with_walls(army, setup)
    elif setup.walls:
        raise PositionError(f"the position has walls, which {army.name} has not")
    if setup.board and setup.board is not army.board:
        _check_board(army, setup.board)
    if not isinstance(setup.turn, Color):
        raise PositionError(f"the turn must be a Color, not {show(setup.turn)}")
    men = men_for(army, setup.men)
    clock = whole_number(setup.halfmove_clock, "the halfmove clock", 0, MAX_COUNTER, PositionError)
    number = whole_number(setup.fullmove_number, "the move number", 0, MAX_COUNTER, PositionError)
    ply = 2 * max(number - 1, 0) + setup.turn
    state = State(army, men, ply, chess960=bool(setup.chess960), halfmove_clock=clock)
    has_tallies = setup.promoted or setup.counters or setup.marks or setup.clocks
    if army.tallies.is_used or has_tallies or setup.pockets is not None:
        state.placement += read_tallies(army, setup)
    _check_kings(state)
    _check_places(state)
    if setup.castling:
        _grant_castling(state, parse_castling(str(setup.castling), army.board.files), warn)
    if referee_of(state).can_take_royal(state):
        raise PositionError(
            f"{setup.turn.other} is in check on {SQUARE_NAMES[_checked_square(state)]}, "
            f"but it is {setup.turn}'s move"
        )
    for flaw_of in army.referee.calls.flaw:
        if flaw := flaw_of(state):
            raise PositionError(flaw)
    if setup.en_passant is not None:
        _grant_en_passant(state, setup, warn)
    return state


def _checked_square(state: State) -> int:
    if state.their_king and not state.army.roles.last_royals.kinds:
        return state.their_king.square
    return next(checks(referee_of(state).calls, state, state))[1]


def _with_walls(army: Army, setup: Setup) -> Setup:
    """A FEN spells a wall as it does a square that does not exist."""
    board, own = setup.board or army.board, army.board
    if (board.files, board.ranks) != (own.files, own.ranks):
        return setup
    walls = {*setup.walls, *setup.marks.get(WALLS, ()), *board.missing - own.missing}
    if shared := walls.intersection(setup.men):
        raise PositionError(f"{SQUARE_NAMES[min(shared)]} has both a wall and a man")
    board = board_of(board.files, board.ranks, board.missing & own.missing)
    return setup._replace(board=board, marks={**setup.marks, WALLS: walls})


def _check_board(army: Army, board: Board) -> None:
    own, name = army.board, army.variant.name
    if (board.files, board.ranks) != (own.files, own.ranks):
        hint = "; see --variant"
        raise NotationError(f"the FEN has {board}, but {name} has {own}{hint}")
    if odd := board.missing ^ own.missing:
        square = SQUARE_NAMES[min(odd)]
        fact = "does not exist, which is written *" if min(odd) in own.missing else "exists"
        raise NotationError(f"the FEN has another board than {name}, where {square} {fact}")


def men_for(army: Army, pieces: Mapping[int, Piece]) -> list[Man]:
    known = army.men
    try:
        men = [known[piece][square] for square, piece in pieces.items()]
        if [man.square for man in men if man.key] == [*pieces]:
            return men
    except (LookupError, TypeError, AttributeError):
        pass
    raise PositionError(_misfit(army, pieces))


def _misfit(army: Army, pieces: object) -> str:
    for square, piece in pieces.items() if isinstance(pieces, Mapping) else ():
        if as_int(square) not in army.board.numbers:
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
            kings = sum([man.is_royal for man in men_of(state, color)])
            if state.placement & army.tallies.royal_masks[color] and most == 1:
                kings += sum(map(pocket(state, color).count, army.roles.royal[color]))
            if not fewest <= kings <= most:
                needed = "exactly one" if fewest == most == 1 else f"from {fewest} to {most}"
                hint = "; see royal_count" if len(army.roles.royal[color]) > 1 else ""
                men = "royal men" if hint else "kings"
                raise PositionError(f"{color} has {kings or 'no'} {men} and needs {needed}{hint}")


def _check_places(state: State) -> None:
    army = state.army
    if not state.placement & army.misplaced or referee_of(state).has_effects:
        return  # An effect may put a man anywhere.
    for man in (man for man in state.ours + state.theirs if man.key & army.misplaced):
        color, letter = man.piece
        square = SQUARE_NAMES[man.square]
        if not man.bit & army.roles.stands.get(man.piece, -1):
            raise PositionError(f"{quote(man.piece)} cannot stand on {square}")
        home, last = army.board.rank_mask(0, color), army.board.rank_mask(-1, color)
        if not (man.bit & home and can_retreat(army, letter)):
            place = "on a back rank" if man.bit & (home | last) else "where it would promote"
            raise PositionError(f"the pawn on {square} is {place}")


def _grant_castling(state: State, field: str, warn: Warn) -> None:
    if not state.army.roles.castling:
        warn(f"dropped the castling rights {field}: {state.army.name} has no castling")
        return
    state.chess960 |= bool(field.strip("KQkq"))
    state.castling, dropped = read_rights(state, field, state.chess960)
    if dropped:
        as_chess960, misfits = read_rights(state, field, chess960=True)
        if len(field) == 4 and not misfits:  # An editor may leave a stale right or two, not four.
            state.castling, state.chess960 = as_chess960, True
            return
        hint = "; for Chess960, use --chess960" if as_chess960 != state.castling else ""
        rights = "right" if len(dropped) == 1 else "rights"
        warn(f"dropped the castling {rights} {dropped}: the king or rook is not at home{hint}")


def _grant_en_passant(state: State, setup: Setup, warn: Warn) -> None:
    square, victim = as_int(setup.en_passant), setup.en_passant_victim
    if victim is not None and square in setup.men:  # Fairy-Stockfish writes the lower one first.
        square, victim = as_int(victim), square
    if square is None or not is_square(square):
        raise PositionError(f"the en passant square {show(setup.en_passant)} is off the board")
    dropped = f"dropped the en passant square {SQUARE_NAMES[square]}"
    pawns = double_steppers(state, square) if square in state.army.board.numbers else []
    if not pawns and victim is None:  # It may be written with ranks from 0.
        above = SQUARES_BY_NAME.get(UCCI.read_move(state.army.board, SQUARE_NAMES[square]))
        if above in state.army.board.numbers and (pawns := double_steppers(state, above)):
            square = above
    pawns = [pawn for pawn in pawns if victim in (None, pawn.square)]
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
