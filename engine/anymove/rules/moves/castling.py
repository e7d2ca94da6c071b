"""Castling and its rights. Inside, it is always king takes own rook."""

from collections.abc import Callable

from anymove.board.bitboard import BIT, squares_of
from anymove.board.piece import COLORS
from anymove.board.square import FILE_NAMES, FILE_OF
from anymove.pieces.castlings import Plan, Stage
from anymove.pieces.man import Man
from anymove.rules.moves.attacks import reach
from anymove.rules.state.state import State, after_passing, man_at, men_of
from anymove.rules.state.steps import Step


def is_attacked(state: State, king: Man, plan: Plan) -> bool:
    others = (state.us | state.them) ^ king.bit ^ BIT[plan.rook]
    route = plan.route
    for enemy in state.theirs:
        if enemy.scope & route:
            for stage in plan.stages:
                if not enemy.scope & (bit := BIT[stage[0]]):
                    continue
                if enemy.ask:
                    attacked = reach(at_stage(state, king, plan, stage), enemy)
                else:
                    attacked = enemy.attacks.reach(others | BIT[stage[1]])
                if attacked & bit:
                    return True
    return False


def castling_targets(
    state: State, king: Man, is_unsafe: Callable[[State, Man, Plan], bool] = is_attacked
) -> int:
    """The rooks with which the mover's king may castle."""
    rooks = 0
    for plan in state.army.castlings[king.square, state.castling & state.us]:
        if not (plan.clear & (state.us | state.them) or is_unsafe(state, king, plan)):
            rooks |= BIT[plan.rook]
    return rooks


def castle(state: State, king: Man, rook: int) -> State:
    """The state after the mover castles."""
    (plan,) = state.army.castlings[king.square, BIT[rook]]
    return at_stage(state, king, plan, plan.stages[-1])


def at_stage(state: State, king: Man, plan: Plan, stage: Stage) -> State:
    rook = man_at(state, plan.rook)
    assert rook is not None
    men = {stage.rook: rook.peers[stage.rook], stage.king: king.peers[stage.king]}
    after = after_passing(state, king.bit | rook.bit, men.values())
    after.castling &= state.them
    after.halfmove_clock += 1
    return after


def castling_pair(state: State, step: Step) -> tuple[int, int] | None:
    """King's and rook's squares, if a step castles. To gate on its square, the rook leads."""
    index, destination, _ = step
    if not BIT[destination] & state.us or (origin := state.ours[index].square) == destination:
        return None
    return (destination, origin) if BIT[origin] & state.castling else (origin, destination)


def read_rights(state: State, field: str, chess960: bool) -> tuple[int, str]:
    """The rooks that a FEN's castling field names, and the letters that name none."""
    rights, dropped = 0, ""
    sides_taken = set()
    for letter in field:
        color = COLORS[letter.islower()]
        king = castler(state, color)
        rook = _named_rook(state, king, letter.lower(), chess960) if king else None
        if king is None or rook is None or (color, rook > king.square) in sides_taken:
            dropped += letter
        else:
            sides_taken.add((color, rook > king.square))
            rights |= BIT[rook]
    return rights, dropped


def write_rights(state: State, shredder: bool) -> str:
    """X-FEN gives a file letter only where K or Q would mean another rook; Shredder FEN always."""
    field = ""
    for color in COLORS if state.castling else ():
        rooks = state.castling & state.army.castlings.ranks[color]
        if rooks and (king := castler(state, color)):
            for rook in sorted(squares_of(rooks), reverse=True):
                letter = "k" if rook > king.square else "q"
                if shredder or rook != _named_rook(state, king, letter, state.chess960):
                    letter = FILE_NAMES[FILE_OF[rook]]
                field += letter if color else letter.upper()
    return field


def rights_on(state: State, squares: int) -> int:
    """The rights of those of some squares on which a rook could castle."""
    named = (
        str(man.piece._replace(letter=FILE_NAMES[FILE_OF[man.square]]))
        for man in state.ours + state.theirs
        if man.bit & squares & state.army.castlings.ranks[man.piece.color]
    )
    return read_rights(state, "".join(named), state.chess960)[0] & squares


def castler(state: State, color: int) -> Man | None:
    """The king on its rank. Of several, the one on the usual square, or else the first."""
    rank, letter = state.army.castlings.ranks[color], state.army.castlings.king
    at_home = [man for man in men_of(state, color) if man.bit & rank and man.piece[1] == letter]
    usual = state.army.roles.homes[color][0]
    return next((man for man in at_home if man.square == usual), at_home[0] if at_home else None)


def _named_rook(state: State, king: Man, letter: str, chess960: bool) -> int | None:
    castlings, color = state.army.castlings, king.piece.color
    rooks = [
        man.square
        for man in men_of(state, color)
        if man.bit & castlings.ranks[color]
        and man.piece.letter in castlings.rooks
        and (chess960 or castlings.is_usual(king.square, man.square))
    ]
    if letter == "k":
        return max((rook for rook in rooks if rook > king.square), default=None)
    if letter == "q":
        return min((rook for rook in rooks if rook < king.square), default=None)
    return next((rook for rook in rooks if FILE_NAMES[FILE_OF[rook]] == letter), None)
