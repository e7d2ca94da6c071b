"""Comparing another engine with anymove, and following a wrong count down to its move."""

from collections import Counter

from anymove.board.move import parse_uci
from anymove.rules.internals import moves_of
from anymove.rules.make_move import advance
from anymove.rules.perft import perft
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.rules.steps import steps
from anymove.testing.case import CRASH, HANG, MOVES, Case, Finding
from anymove.testing.divide_client import DivideClient, HangError, Table
from anymove.testing.process import CrashError

# A common fault spoils most counts of a table, and following them all would only repeat it.
_MOST_FOLLOWED = 3


class EnginePeer:
    def __init__(self, client: DivideClient, depth: int) -> None:
        self.name = client.name
        self.plays_chess960 = client.plays_chess960
        self._client = client
        self._depth = depth

    def survey(self, rules: Rules, case: Case, origins: int) -> list[Finding]:
        line = case.positions(rules)
        return self._descend(case, line, self._depth) if line else []

    def examine(self, rules: Rules, case: Case) -> Finding | None:
        line = case.positions(rules)
        if not line:
            return None
        findings = self._along(case, line) or self._descend(case, line, self._depth, follow=False)
        return findings[0] if findings else None

    def _along(self, case: Case, line: list[Position]) -> list[Finding]:
        """An engine that lacks one of the case's moves cannot be judged beyond it."""
        for played, position in enumerate(line):
            if findings := self._descend(
                Case(case.setup, case.moves[:played]), [position], 1, False
            ):
                return findings
        return []

    def _descend(
        self, case: Case, line: list[Position], depth: int, follow: bool = True
    ) -> list[Finding]:
        position = line[-1]
        ours = _divide(position, depth)
        try:
            table, total = self._client.divide(case, depth, ours)
        except (CrashError, HangError) as error:
            kind = CRASH if isinstance(error, CrashError) else HANG
            return [Finding(case, kind, detail=f"at depth {depth} the engine {error}")]
        table = _respelt(table, position)
        listed = Counter(move for move, _ in table)
        missing = tuple(sorted(ours.keys() - listed.keys()))
        extra = tuple(sorted(listed - Counter(ours.keys())))
        wrong = {move: n for move, n in table if depth > 1 and ours.get(move, n) != n}
        if missing and depth > 1 and not self._descend(case, [position], 1, follow=False):
            # It does list them. Some engines leave out a row whose count is 0.
            wrong |= {move: 0 for move in missing if ours[move]}
            missing = ()
        if not (missing or extra or wrong):
            counted = sum(count for _, count in table)
            detail = f"its total at depth {depth} is {total}, but its rows add up to {counted}"
            is_right = total in (None, counted) or depth == 1
            return [] if is_right else [Finding(case, "count", detail=detail)]
        if follow and (earlier := self._along(case, line[:-1])):
            return earlier
        findings = [Finding(case, MOVES, missing, extra)] if missing or extra else []
        # One move for each size of error, since unlike errors are likelier to be unlike faults.
        samples = {count - ours[move]: move for move, count in wrong.items()}
        for move in list(samples.values())[:_MOST_FOLLOWED] if follow else ():
            findings += self._descend(case.then(move), [position.play(move)], depth - 1)
        if not findings:
            move, count = next(iter(wrong.items()))
            detail = f"at depth {depth} it counts {count} after {move}, not {ours[move]}"
            findings.append(
                Finding(case, "count", detail=f"{detail}, though it lists the right moves")
            )
        return findings


def _divide(position: Position, depth: int) -> dict[str, int]:
    moves = moves_of(position)
    return {
        str(moves.spell(step)): perft(advance(moves.state, *step), depth - 1) if depth > 1 else 1
        for step in steps(moves.state, moves.targets)
    }


def _respelt(table: Table, position: Position) -> Table:
    """Take castling in its other spelling for ours."""
    moves = moves_of(position)
    if not moves.state.castling:
        return table
    listed = {text for text, _ in table}
    respelt = []
    for text, count in table:
        step = moves.find(move) if (move := parse_uci(text)) else None
        ours = str(moves.spell(step)) if step else text
        respelt.append((text if ours in listed else ours, count))
    return respelt
