"""Whether an engine takes its moves back: a perft must leave the position as it found it."""

from collections.abc import Iterator
from contextlib import suppress

from anymove.board.move import Move
from anymove.board.rng import Rng
from anymove.play.turns import is_wide
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import Case, Finding, case_of
from anymove.testing.causes import Broken, Cause, MoveKind, kind_of
from anymove.testing.random_games import play_game
from anymove.testing.subjects.failures import CrashError, SubjectError
from anymove.testing.subjects.perft_engine import Engine
from anymove.testing.subjects.perft_table import Table, counts_of
from anymove.testing.subjects.spelling import respell

_SOME_PLIES = 3
_TO_RESTORE = {
    MoveKind.CASTLING: "the rook as well as the king, and the rights",
    MoveKind.EN_PASSANT: "the captured pawn beside the square that was moved to",
    MoveKind.DROP: "the man to the pocket",
    MoveKind.PROMOTION: "the pawn, and any man that it captured",
    MoveKind.CAPTURE: "the captured man",
    MoveKind.ORDINARY: "the man and the turn, also where the move proves illegal, and all that is "
    "kept beside the board, such as the king's square",
}


def keeps_position(engine: Engine, rules: Rules, depth: int) -> bool:
    """Some engines go back to a fixed position after a perft, or to none, which is no fault."""
    line = play_game(rules, _SOME_PLIES, Rng(0))[1] if engine.takes_moves else []
    answers = []
    try:
        for position in line[::_SOME_PLIES]:
            case, counts = case_of(position), counts_of(position, depth)
            engine.count(case, depth, counts)
            answers.append(engine.recount(case, depth, counts))
    except SubjectError:
        return False
    return len(answers) == 2 and not _agree(*answers)


def repeat(engine: Engine, case: Case, position: Position, shallowest: int) -> list[Finding]:
    """A finding if the same perft twice, with no `position` between, gives two answers."""
    for depth in range(shallowest, 2 if is_wide(position) else 3):
        if finding := _ask_twice(engine, case, position, depth):
            # One ply tells better than two which move is to blame.
            later = map(position.play, position.legal_moves() if depth > shallowest else ())
            nearer = (_ask_twice(engine, case_of(each), each, 1) for each in later)
            return [next(filter(None, nearer), finding)]
    return []


def _ask_twice(engine: Engine, case: Case, position: Position, depth: int) -> Finding | None:
    """The first answer must come again after `position`, or else a hash table may be at fault."""
    counts, second = counts_of(position, depth), None
    try:
        first = engine.count(case, depth, counts)
        with suppress(CrashError):
            if _agree(first, second := engine.recount(case, depth, counts)):
                return None
        if not _agree(first, engine.count(case, depth, counts)):
            return None
    except SubjectError:
        return None
    cause = _lost_right(engine, case, position) or _not_taken_back(position, depth)
    then = "crashes" if second is None else f"counts {second.nodes()}"
    then = "has other rows" if second and second.nodes() == first.nodes() else then
    detail = f"perft {depth} counts {first.nodes()}, and asked again it {then}"
    return Finding(case, "unmake", detail=detail).blamed_on(cause)


def _agree(one: Table, other: Table) -> bool:
    return (one.nodes(), sorted(one.rows)) == (other.nodes(), sorted(other.rows))


def _lost_right(engine: Engine, case: Case, position: Position) -> Cause | None:
    """If a perft leaves all as it was but for castling, or en passant, only the right is lost."""
    counts = counts_of(position, 2)
    try:
        engine.count(case, 2, counts)
        rows = engine.recount(case, 2, counts).rows
    except SubjectError:
        return None
    moves = respell(position, [move for move, _ in rows], counts)
    kinds = {kind_of(position, position.parse_move(move)) for move in counts.keys() - moves}
    is_intact = all(counts.get(move) == row[1] for move, row in zip(moves, rows, strict=True))
    for kind in MoveKind.CASTLING, MoveKind.EN_PASSANT:
        if is_intact and kinds == {kind}:
            explanation = "Unmake must bring back the castling rights and the en passant square."
            return Cause(Broken.RIGHT_NOT_RESTORED, explanation, topic=kind)
    return None


def _not_taken_back(position: Position, depth: int) -> Cause:
    """In a shrunk position, the most special move is there because it is needed."""

    def plainness(each: tuple[Position, Move]) -> tuple[int, bool]:
        return list(MoveKind).index(kind_of(*each)), not each[0].is_capture(each[1])

    if not (found := min(_moves_within(position, depth), key=plainness, default=None)):
        explanation = "Unmake must also follow an illegal move."
        return Cause(Broken.NOT_TAKEN_BACK, explanation, topic="a move")
    kind = kind_of(*found)
    captures = kind is MoveKind.PROMOTION and found[0].is_capture(found[1])
    explanation = f"After a move such as {found[1]}, unmake must restore {_TO_RESTORE[kind]}."
    topic = f"{kind} with a capture" if captures else kind
    return Cause(Broken.NOT_TAKEN_BACK, explanation, topic=topic)


def _moves_within(position: Position, depth: int) -> Iterator[tuple[Position, Move]]:
    yield from ((position, move) for move in position.legal_moves())
    for move in position.legal_moves() if depth > 1 else ():
        yield from _moves_within(position.play(move), depth - 1)
