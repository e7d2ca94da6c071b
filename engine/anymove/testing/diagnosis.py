"""What rule a wrong move of another engine breaks, and which pieces are to blame.

One fault shows in many moves: a knight that lacks a leap also lets the king walk into it. Naming
the cause is what lets each fault be reported once.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from anymove.board.bitboard import BIT
from anymove.board.move import Move, parse_uci
from anymove.board.piece import ROOK
from anymove.notation.san import KINGSIDE
from anymove.pieces.man import Man
from anymove.rules.attacks import checkers, reach
from anymove.rules.castling import castling_with, danger
from anymove.rules.en_passant import takes_en_passant
from anymove.rules.internals import moves_of, state_of
from anymove.rules.position import Position
from anymove.rules.state import State, edit, man_at

ATTACKED_CASTLING = ("castling out of check", "castling through check", "castling into check")
_MANY_MOVES = 30


class Cause(NamedTuple):
    """`rule` is None when the fault is simply how the pieces with these letters move."""

    rule: str | None
    letters: tuple[str, ...]
    # Whether the wrong move is the guilty piece's own, which makes the clearest example.
    direct: bool = True
    # The pieces whose attack the engine overlooked. If they move wrongly, that is the real cause.
    overlooked: tuple[str, ...] = ()


def diagnose_shrunk(
    line: list[Position], moves: Sequence[str], text: str, is_missing: bool
) -> Cause:
    """In a shrunk case, whatever is left is needed: so a move that is left was made wrongly."""
    cause = diagnose(line[-1], text, is_missing)
    if not moves:
        state = state_of(line[-1])
        crowded = len(state.ours) > 3 and len(line[-1].legal_moves()) > _MANY_MOVES
        return (
            Cause("moves go missing when there are many", ()) if is_missing and crowded else cause
        )
    state, move = state_of(line[0]), line[0].parse_move(moves[0])
    man = man_at(state, move.origin)
    assert man is not None
    is_about_rights = cause.rule is not None and cause.rule.startswith(("castling", "en passant"))
    if line[0].san(move).startswith(KINGSIDE):
        return _breaks("castling is made wrongly", man)
    if takes_en_passant(state, man, move.destination):
        return _breaks("en passant is made wrongly", man)
    if move.promotion and not (is_about_rights and state.castling & BIT[move.destination]):
        return _breaks("a promotion is made wrongly", man)
    return cause if is_about_rights else Cause("an ordinary move is made wrongly", ())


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
        if is_missing:
            return Cause("castling is missing", (man.piece.letter,))
        return _why_castling(state, man, rook)
    if man.is_pawn and (cause := _pawn_cause(position, man, move, is_missing)):
        return cause
    return _why_missing(state, man, move) if is_missing else _why_extra(state, man, move)


def _breaks(rule: str, man: Man, attackers: Iterable[Man] = ()) -> Cause:
    return Cause(rule, (man.piece.letter,), overlooked=_letters(attackers))


def _letters(men: Iterable[Man]) -> tuple[str, ...]:
    return tuple(sorted({man.piece.letter for man in men}))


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


def _why_castling(state: State, king: Man, rook: int) -> Cause:
    castling = castling_with(king.square, rook)
    if not state.castling & state.us & BIT[rook]:
        return _breaks("castling without the right", king)
    if castling.clear & (state.us | state.them):
        return _breaks("castling past a man", king)
    stage, attacker = danger(state, king, castling) or (castling.stages[-1], None)
    moment = 0 if stage is castling.stages[0] else 2 if stage is castling.stages[-1] else 1
    return _breaks(ATTACKED_CASTLING[moment], king, [attacker] if attacker else [])


def _pawn_cause(position: Position, pawn: Man, move: Move, is_missing: bool) -> Cause | None:
    state = state_of(position)
    bit = BIT[move.destination]
    if is_missing and move.destination == position.en_passant:
        return _breaks("en passant is missing", pawn)
    if not is_missing and pawn.scope & bit and not (state.us | state.them) & bit:
        victim = man_at(state, move.origin & 56 | move.destination & 7)
        if victim and victim.is_pawn and victim.bit & state.them:
            landed = pawn.peers[move.destination]
            if attackers := checkers(edit(state, pawn.bit | victim.bit, [landed])):
                return _breaks("en passant that leaves the king in check", pawn, attackers)
        if move.destination >> 3 in (2, 5) and not pawn.ask:
            return _breaks("en passant without the right", pawn)
    if bit & pawn.promotes & moves_of(position).targets[state.ours.index(pawn)]:
        return _breaks("promotion", pawn)
    return None


def _why_extra(state: State, man: Man, move: Move) -> Cause:
    bit = BIT[move.destination]
    if not reach(state, man) & bit:
        return Cause(None, (man.piece.letter,))
    attackers = _attackers_after(state, man, move.destination)
    checking = checkers(state)
    if man is state.king:
        if not any(
            each.ask or each.attacks.reach(state.us | state.them) & bit for each in attackers
        ):
            return _breaks("the king steps back along the line of a check", man, attackers)
        if state.them & bit:
            return _breaks("the king takes a guarded man", man, attackers)
    elif not set(attackers) & set(checking):
        return Cause("a pinned man leaves its line", _letters(attackers), True, _letters(attackers))
    elif len(checking) > 1:
        return _breaks("another man than the king moves in double check", man, checking)
    return Cause(None, _letters(attackers), direct=False)


def _why_missing(state: State, man: Man, move: Move) -> Cause:
    """In a shrunk position, a further enemy is there because the engine thinks that it attacks."""
    if man is not state.king and checkers(edit(state, man.bit)):
        rule = "an answer to check" if checkers(state) else "a move along a pin"
        return Cause(f"{rule} is missing", (man.piece.letter,))
    suspects = [
        m for m in state.theirs if m is not state.their_king and m.square != move.destination
    ]
    if len(suspects) == 1 and (man is state.king or len(state.ours) == 2):
        return Cause(None, (suspects[0].piece.letter,), direct=False)
    return Cause(None, (man.piece.letter,))


def _attackers_after(state: State, man: Man, destination: int) -> list[Man]:
    return checkers(edit(state, man.bit | BIT[destination], [man.peers[destination]]))
