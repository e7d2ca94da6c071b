"""Comparing the answers of a function or a pipe with anymove's moves, and the FEN after each."""

from collections.abc import Iterator
from contextlib import suppress

from anymove.board.errors import NotationError, PositionError
from anymove.board.outcome import DRAW
from anymove.board.setup import Setup
from anymove.notation.fen import parse_fen, write_fen
from anymove.play.turns import sample_moves
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import Case, Finding, Stop, common_setup, invitations, skipped_square
from anymove.testing.causes import Broken, Cause, MoveKind, kind_of
from anymove.testing.comparisons.comparison import Comparison, Sight, declared_end
from anymove.testing.subjects.failures import SubjectError, UnreadableError
from anymove.testing.subjects.function import Function
from anymove.testing.subjects.pipe import GOES_ON, MoveList, Pipe, read_answer
from anymove.testing.subjects.spelling import missing_and_extra, respell, spelling_of

_EXPLANATIONS = {
    "side to move": "The turn passes to the other side after every move, unless the rules let a "
    "side move again.",
    "castling rights": "A right ends when the king or its rook moves, or that rook is captured, "
    "and in no other way.",
    "en passant square": "The field names the square that a pawn's double step has just passed "
    'over. It may be "-" only if no pawn can capture there.',
    "halfmove clock": "The clock goes back to 0 at a capture or a pawn's move, and rises by 1 at "
    "any other.",
    "move number": "The move number rises by 1 after each of Black's turns.",
    "extra fields": "The FEN of this variant holds more than the board, and that follows too.",
}
_PLACEMENTS = {
    MoveKind.CASTLING: "Castling puts the rook on the square that the king crossed last.",
    MoveKind.EN_PASSANT: "En passant removes the pawn that made the double step.",
    MoveKind.PROMOTION: "A pawn that promotes is replaced by the piece that the move names.",
}
_EMPTY_LINE = "No move is legal, and that needs an answer too: from a pipe, an empty line."
_FEW_MOVES = 2
_ANY_PLACEMENT = "The men must stand as the rules leave them after this move."


class MoveListComparison(Comparison):
    def __init__(self, subject: Pipe | Function, rules: Rules, first: MoveList) -> None:
        """`first` is its answer for the start, which shows what it tells and what it asks for."""
        self.name, self.notes = subject.name, []
        self.plays_chess960 = rules.chess960
        self._spelling = spelling_of(rules)
        self._subject = self.waiter = subject
        lines = bool(first.wants_history)
        self.sight = Sight(lines=lines, fens=bool(first.fens), results=lines and bool(first.result))
        self._tells_status = (first.is_check, first.is_over, first.result) != (None, None, None)

    def survey(self, rules: Rules, stop: Stop) -> list[Finding]:
        case = stop.case
        if not (line := case.positions(rules)):
            return []
        findings = self._compare(case, line)
        for move in invitations(line[-1]) + (_last_moves(line[-1]) if self._tells_status else []):
            findings += self._compare(case.then(move), [*line, line[-1].play(move)])
        return findings

    def examine(self, rules: Rules, case: Case) -> list[Finding]:
        line = case.positions(rules)
        return self._compare(case, line) if line else []

    def answer(self, rules: Rules, case: Case) -> object:
        return set(self._ask(case if self.sight.lines else case.end(case.positions(rules))).moves)

    def _ask(self, case: Case) -> MoveList:
        line = self._subject.answer(self._spelling.write(str(case)))
        return read_answer(str(case), line, self._spelling)

    def _compare(self, case: Case, line: list[Position]) -> list[Finding]:
        # No game goes on after its end. And rules may look at what no FEN tells.
        if case.moves and (not self.sight.lines or any(each.outcome() for each in line[:-1])):
            case = case.end(line)
            line = case.positions(line[-1].rules) or line[-1:]
        position = line[-1]
        try:
            answer = self._ask(case)
        except SubjectError as error:
            # It may have failed on an earlier move, for not having it.
            is_late = case.moves and error.kind == "crash"
            earlier = self._compare(case.first(-1), line[:-1]) if is_late else []
            if error.kind == "hang" and not position.legal_moves():
                return [error.finding(case, explanation=_EMPTY_LINE)]
            return earlier or [error.finding(case)]
        result = list(_wrong_result(case, line, answer.result))
        # A subject that is wrong about the end is wrong about the moves for that reason.
        if (outcome := declared_end(position)) and (result or outcome.result == DRAW):
            return result
        legal = {str(move): move for move in position.legal_moves()}
        listed = respell(position, answer.moves, legal)
        missing, extra = missing_and_extra(listed, legal)
        has_ended = not listed and answer.result not in (None, GOES_ON)
        if has_ended and (not result or len(missing) > _FEW_MOVES):
            missing = ()  # It has ended the game. But a false mate comes of lacking a few moves.
        findings = [Finding(case, "moves", missing, extra)] if missing or extra else []
        wrong: dict[str, Finding] = {}
        for text, fen in sorted(zip(listed, answer.fens, strict=False)):
            if text in legal and fen != (ours := position.play(legal[text]).fen()):
                for cause in wrong_fields(case, position, text, fen):
                    detail = f"{cause.title}: after {text} it has\n  {fen}, and not\n  {ours}"
                    found = Finding(case, "fen", detail=detail, cause=cause, said=f"{text} {fen}")
                    wrong.setdefault(cause.title, found)
        # Wrong moves would explain a wrong status.
        return (findings or result or [*_wrong_status(case, position, answer)]) + [*wrong.values()]


def _wrong_result(case: Case, line: list[Position], said: str | None) -> Iterator[Finding]:
    """A program may take a draw that could be claimed, and need not know one by material."""
    outcome = line[-1].outcome() if said else None
    right = outcome.result if outcome else GOES_ON
    is_dead = outcome and outcome.termination == "insufficient-material"
    if said in (None, right) or (said == GOES_ON and is_dead):
        return
    if said != DRAW or not any(position.claim() for position in line):
        ending = f"has ended {right}, by {outcome.termination}" if outcome else "goes on"
        topic = outcome.termination if outcome else "no rule"
        cause = Cause(Broken.WRONG_RESULT, f"The game {ending}.", topic=topic)
        detail = f"its result is {said}, and not {right}"
        yield Finding(case, "result", detail=detail, cause=cause, said=str(said))


def _last_moves(position: Position) -> list[str]:
    """Those that leave the other side no move, or only one."""
    moves = [] if position.outcome() else sample_moves(position)
    return [str(move) for move in moves if len(position.play(move).legal_moves()) < 2]


def _wrong_status(case: Case, position: Position, answer: MoveList) -> Iterator[Finding]:
    """Programs differ on draws by material and the clock, so those may count as over or not."""
    moves, outcome, is_check = position.legal_moves(), position.outcome(), bool(position.checkers())
    if answer.is_check not in (None, is_check):
        explanation = f"{str(position.turn).title()} is {'' if is_check else 'not '}in check."
        cause = Cause(Broken.WRONG_STATUS, explanation, topic="check")
        yield Finding(case, "check", detail=cause.title, cause=cause)
    elif answer.is_over == bool(moves) and not (moves and (outcome or position.claim())):
        state = f"has ended by {outcome.termination}" if outcome else "goes on"
        cause = Cause(Broken.WRONG_STATUS, f"The game {state}.", topic="the end of the game")
        yield Finding(case, "outcome", detail=cause.title, cause=cause)


def wrong_fields(case: Case, position: Position, text: str, fen: str) -> Iterator[Cause]:
    try:
        theirs = _respelt(position.rules, parse_fen(fen, position.rules.board))
    except NotationError as error:
        wanted = f"The FEN after {text} is wanted there, but {error}."
        raise UnreadableError(case.fen(), [f"{text}: {fen}"], wanted) from None
    move = position.parse_move(text)
    after = position.play(move)
    ours = parse_fen(after.fen(), position.rules.board)._replace(clocks=common_setup(after).clocks)
    mover = position.piece_at(move.origin)
    letter = mover.letter if mover else ""
    if theirs.men != ours.men:
        kind = kind if (kind := kind_of(position, move)) in _PLACEMENTS else MoveKind.ORDINARY
        yield Cause(Broken.MADE_WRONGLY, _PLACEMENTS.get(kind, _ANY_PLACEMENT), letter, topic=kind)
        return
    if theirs.board != ours.board:
        explanation = "The FEN has a * for each wall that stands after this move, and no other."
        yield Cause(Broken.WRONG_FIELD, explanation, topic="walls")
        return
    has_counters = fen.split()[-1].isdigit()
    has_clock = has_counters and position.rules.dialect != "usi"
    skipped = skipped_square(position, move) if ours.en_passant is None else ours.en_passant
    named = "turn", "castling", "en_passant", "halfmove_clock", "fullmove_number"
    usual = {name: getattr(ours, name) for name in named}
    # A right may be written as K or Q, or as its rook's file.
    rights = [set(after.setup(shredder=shredder).castling) for shredder in (False, True)]
    faults = {
        "side to move": theirs.turn != ours.turn,
        "castling rights": set(theirs.castling) not in rights,
        "en passant square": theirs.en_passant not in (ours.en_passant, skipped),
        "halfmove clock": has_clock and theirs.halfmove_clock != ours.halfmove_clock,
        "move number": has_counters and theirs.fullmove_number != ours.fullmove_number,
        "extra fields": write_fen(theirs._replace(**usual)) != write_fen(ours),
    }
    for field, is_wrong in faults.items():
        if is_wrong:
            yield Cause(Broken.WRONG_FIELD, _EXPLANATIONS[field], topic=field)


def _respelt(rules: Rules, setup: Setup) -> Setup:
    """As anymove would write it, since a variant's FEN may have several forms, as 3+3 and +0+0."""
    objections: list[str] = []
    with suppress(PositionError):
        fen = rules.position(setup, warn=objections.append).fen() if rules.conditions else ""
        if fen and not objections:  # It leaves out an en passant square that cannot be used.
            return parse_fen(fen, rules.board)._replace(en_passant=setup.en_passant)
    return setup
