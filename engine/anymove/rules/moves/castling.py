"""Castling and its rights. Inside, it is always king takes own rook."""

from collections.abc import Callable

from anymove.board.piece import COLORS, Color
from anymove.board.shape.bitboard import BIT, squares_of
from anymove.board.shape.square import FILE_NAMES, FILE_OF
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
        king, rook = (_any_pair if chess960 else _usual_pair)(state, color, letter)
        if rook is None or (color, rook > king) in sides_taken:
            dropped += letter
        else:
            sides_taken.add((color, rook > king))
            rights |= BIT[rook]
    return rights, dropped


def write_rights(state: State, shredder: bool) -> str:
    """X-FEN gives a file letter only where K or Q would mean another rook; Shredder FEN always."""
    if not (state.chess960 or shredder):
        usual = state.army.castlings.usual.items()
        return "".join([letter for letter, (_, rook) in usual if state.castling & BIT[rook]])
    field = ""
    for color in COLORS:
        rooks = state.castling & state.army.castlings.ranks[color]
        for rook in sorted(squares_of(rooks), reverse=True):
            outermost = (side for side in "kq" if _any_pair(state, color, side)[1] == rook)
            letter = FILE_NAMES[FILE_OF[rook]]
            letter = letter if shredder else next(outermost, letter)
            field += letter if color else letter.upper()
    return field


def rights_on(state: State, squares: int) -> int:
    """The rights of those of some squares on which a rook could castle."""
    castlings, rights = state.army.castlings, 0
    for man in state.ours + state.theirs:
        if man.bit & squares & castlings.ranks[man.piece.color]:
            king, rook = _any_pair(state, man.piece.color, FILE_NAMES[FILE_OF[man.square]])
            if rook == man.square and (state.chess960 or castlings.is_usual(king, man.square)):
                rights |= man.bit
    return rights


def castler(state: State, color: int) -> Man | None:
    """The king on its rank. Of several, the one on the usual square, or else the first."""
    rank, letter = state.army.castlings.ranks[color], state.army.castlings.king
    at_home = [man for man in men_of(state, color) if man.bit & rank and man.piece[1] == letter]
    usual = state.army.roles.homes[color][0]
    return next((man for man in at_home if man.square == usual), at_home[0] if at_home else None)


def _usual_pair(state: State, color: Color, letter: str) -> tuple[int, int | None]:
    """The squares of the king and of the rook that a letter names, if both are at home."""
    castlings = state.army.castlings
    squares = castlings.usual[letter]
    for square, letters in zip(squares, (castlings.king, castlings.rooks), strict=True):
        man = man_at(state, square)
        if not man or man.piece.color is not color or man.piece.letter not in letters:
            return 0, None
    return squares


def _any_pair(state: State, color: Color, letter: str) -> tuple[int, int | None]:
    """The same in Chess960, where K and Q name the outermost rooks."""
    if not (king := castler(state, color)):
        return 0, None
    rank, letters = state.army.castlings.ranks[color], state.army.castlings.rooks
    rooks = [m.square for m in men_of(state, color) if m.bit & rank and m.piece.letter in letters]
    if letter in "Kk":
        return king.square, max([rook for rook in rooks if rook > king.square], default=None)
    if letter in "Qq":
        return king.square, min([rook for rook in rooks if rook < king.square], default=None)
    return king.square, next(
        (at for at in rooks if FILE_NAMES[FILE_OF[at]] == letter.lower()), None
    )
