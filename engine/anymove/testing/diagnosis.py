"""What rule a wrong move of another engine breaks, and which pieces are to blame.

One fault shows in many moves: a knight that lacks a leap also lets the king walk into it. Naming
the cause is what lets each fault be reported once.
"""

from typing import NamedTuple

from anymove.board.bitboard import BIT, squares_of
from anymove.board.move import Move, parse_uci
from anymove.board.piece import ROOK
from anymove.rules.attacks import checkers, reach
from anymove.rules.castling import castling_with
from anymove.rules.man import Man
from anymove.rules.position import Position, moves_of, state_of
from anymove.rules.state import State, man_at, suppose

_STALE = "en passant without the right"


class Cause(NamedTuple):
    """`rule` is None when the fault is simply how the pieces with these letters move."""

    rule: str | None
    letters: tuple[str, ...]
    # Whether the wrong move is the guilty piece's own, which makes the clearest example.
    direct: bool = True


def diagnose(position: Position, text: str, is_missing: bool) -> Cause:
    """The cause of a missing move is certain only once every needless man is gone."""
    state = state_of(position)
    move = parse_uci(text)
    man = man_at(state, move.origin) if move else None
    if not move or not man or not man.bit & state.us:
        return Cause("a move of a man that is not there", ())
    if not is_missing and move in position.legal_moves():
        return Cause("a move that is listed twice", (man.piece.letter,))
    if man is state.king and (rook := _castling_rook(state, man, move)) is not None:
        broken = "castling is missing" if is_missing else _castling_rule(state, man, rook)
        return Cause(broken, (man.piece.letter,))
    if man.is_pawn and (rule := _pawn_rule(position, man, move, is_missing)):
        return Cause(rule, (man.piece.letter,))
    return _why_missing(state, man, move) if is_missing else _why_extra(state, man, move)


def _castling_rook(state: State, king: Man, move: Move) -> int | None:
    if reach(state, king) & BIT[move.destination] or (move.origin ^ move.destination) >> 3:
        return None
    target = man_at(state, move.destination)
    if target and target.piece == (king.piece.color, ROOK) and state.castling & target.bit:
        return move.destination
    if state.chess960 and king.square >> 3 == 7 * state.turn and move.destination != move.origin:
        return move.destination
    if move.origin == 4 + 56 * state.turn and move.destination & 7 in (0, 2, 6, 7):
        return move.origin + 3 if move.destination > move.origin else move.origin - 4
    return None


def _castling_rule(state: State, king: Man, rook: int) -> str:
    castling = castling_with(king.square, rook)
    if not state.castling & state.us & BIT[rook]:
        return "castling without the right"
    if castling.clear & (state.us | state.them):
        return "castling past a man"
    if checkers(state):
        return "castling out of check"
    if any(_attackers_after(state, king, square) for square in squares_of(castling.crossed)):
        return "castling through check"
    return "castling into check"


def _pawn_rule(position: Position, pawn: Man, move: Move, is_missing: bool) -> str | None:
    state = state_of(position)
    bit = BIT[move.destination]
    if is_missing and move.destination == state.en_passant:
        return "en passant is missing"
    if not is_missing and pawn.scope & bit and not (state.us | state.them) & bit:
        victim = man_at(state, move.origin & 56 | move.destination & 7)
        if victim and victim.is_pawn and victim.bit & state.them:
            after = suppose(
                state, state.turn, pawn.bit | victim.bit, [pawn.peers[move.destination]]
            )
            return "en passant that leaves the king in check" if checkers(after) else _STALE
        if move.destination >> 3 in (2, 5) and not pawn.ask:
            return _STALE
    index = state.ours.index(pawn)
    if bit & pawn.promotes & moves_of(position).targets[index] and (
        move.promotion or not is_missing
    ):
        return "promotion"
    return None


def _why_extra(state: State, man: Man, move: Move) -> Cause:
    if not reach(state, man) & BIT[move.destination]:
        return Cause(None, (man.piece.letter,))
    attackers = _attackers_after(state, man, move.destination)
    checking = checkers(state)
    letters = tuple(sorted({attacker.piece.letter for attacker in attackers}))
    if man is state.king:
        occupied = state.us | state.them
        if not any(a.ask or a.attacks.reach(occupied) & BIT[move.destination] for a in attackers):
            return Cause("the king steps back along the line of a check", (man.piece.letter,))
        if state.them & BIT[move.destination]:
            return Cause("the king takes a guarded man", letters, direct=False)
    elif not set(attackers) & set(checking):
        return Cause("a pinned man leaves its line", letters)
    elif len(checking) > 1:
        return Cause("another man than the king moves in double check", (man.piece.letter,))
    return Cause(None, letters, direct=False)


def _why_missing(state: State, man: Man, move: Move) -> Cause:
    """In a shrunk position, a further enemy is there because the engine thinks that it attacks."""
    if man is not state.king and checkers(suppose(state, state.turn, man.bit)):
        rule = "an answer to check" if checkers(state) else "a move along a pin"
        return Cause(f"{rule} is missing", (man.piece.letter,))
    suspects = [
        m for m in state.theirs if m is not state.their_king and m.square != move.destination
    ]
    if len(suspects) == 1 and (man is state.king or len(state.ours) == 2):
        return Cause(None, (suspects[0].piece.letter,), direct=False)
    return Cause(None, (man.piece.letter,))


def _attackers_after(state: State, man: Man, destination: int) -> list[Man]:
    return checkers(
        suppose(state, state.turn, man.bit | BIT[destination], [man.peers[destination]])
    )
