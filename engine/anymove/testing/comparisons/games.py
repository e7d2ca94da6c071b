"""Asking an engine about a game as a GUI sends it, and telling why it goes wrong."""

from bisect import bisect_left
from contextlib import suppress

from anymove.board.rng import Rng
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import Case, Finding, case_of
from anymove.testing.causes import Broken, Cause, explained
from anymove.testing.comparisons.bestmove import BestMoveComparison, NoSearchError
from anymove.testing.comparisons.comparison import Comparison
from anymove.testing.comparisons.perft import PerftComparison
from anymove.testing.random_games import play_game
from anymove.testing.subjects.failures import SubjectError, UnreadableError
from anymove.testing.subjects.uci_client import UciClient, position_command

_FIRST_MOVE_SECONDS = 2
# So many moves after a FEN still fit in any buffer.
_TAILS = 0, 1, 2, 4, 8, 16
_MOST_FOLLOWED = 5


class GameComparison(Comparison):
    """The move list and the `bestmove` at the end of a game. `usual` is how the engine is asked
    about any other position."""

    def __init__(self, usual: Comparison, client: UciClient, rules: Rules) -> None:
        self._usual, self._client, self.notes = usual, client, []
        self._search: Comparison | None = usual
        self._followed = 0
        if usual.sight.moves:
            patience = min(client.timeout, _FIRST_MOVE_SECONDS)
            try:
                self._search = BestMoveComparison(client, case_of(rules.position()), patience)
            except (NoSearchError, UnreadableError) as error:
                self._search = None
                self.notes = [f"no bestmove was checked: {error}"]

    def examine(self, rules: Rules, case: Case) -> list[Finding]:
        """A fault that a short case shows too is returned as that, and so joins the others."""
        line, usual = case.positions(rules), self._usual
        can_count = isinstance(usual, PerftComparison) and usual.subject.takes_moves
        for judge in filter(None, [usual if can_count else None, self._search]):
            if self._followed < _MOST_FOLLOWED and line and (found := judge.judge(case, line)):
                if found[0].kind == "declined":
                    return found
                self._followed += 1
                timeout = self._client.timeout
                if found[0].kind == "hang":
                    usual.hurry(rules)
                followed = self._follow(rules, judge, case, line, found[0])
                found = followed or [_in_a_game(found[0], explained(Broken.NOW_AND_THEN))]
                self._client.timeout = timeout
                if found[0].kind == "game":  # Other games would only show it again.
                    self._followed = _MOST_FOLLOWED
                return found
        return []

    def recheck(self, rules: Rules, case: Case, like: Finding) -> list[Finding]:
        found = self._search.examine(rules, case) if self._search else []
        return [*map(_as_best_move, found)]

    def _follow(
        self, rules: Rules, judge: Comparison, case: Case, line: list[Position], first: Finding
    ) -> list[Finding]:
        def errors(plies: int) -> list[Finding]:
            found = judge.judge(case.first(plies), line[: plies + 1])
            return [each for each in found if each.kind != "declined"]

        plies = bisect_left(range(len(case.moves)), True, key=lambda each: bool(errors(each)))
        found, game, line = errors(plies), case.first(plies), line[: plies + 1]
        for start in sorted({max(0, plies - tail) for tail in _TAILS}, reverse=True):
            short = judge.judge(tail := game.after(start, line), line[start:])
            if short and short[0].kind != "declined":
                is_usual = judge is self._usual
                return judge.examine(rules, tail) if is_usual else [*map(_as_best_move, short)]
        if not found:
            return []
        # Only the first hang was given the whole timeout, which is the one to report.
        symptom = first.detail if first.kind == found[0].kind == "hang" else found[0].detail
        return [_in_a_game(found[0]._replace(detail=symptom), _cause(rules, judge, game, line))]


def _in_a_game(finding: Finding, cause: Cause) -> Finding:
    return finding.blamed_on(cause)._replace(kind="game", depth=None)


def _as_best_move(finding: Finding) -> Finding:
    if finding.kind != "moves":
        return finding._replace(kind="game", detail=f"asked for its bestmove, {finding.detail}")
    played = f"plays {finding.extra[0]}" if finding.extra else "gives no move"
    return _in_a_game(finding, explained(Broken.BEST_MOVE, played))


def _cause(rules: Rules, judge: Comparison, game: Case, line: list[Position]) -> Cause:
    """`game` is the shortest that the engine gets wrong. From a FEN, it gets the end right."""
    plies, from_fen = len(game.moves), game._replace(is_game=False)
    with suppress(SubjectError):
        if plies and judge.answer(rules, game) == judge.answer(rules, game.first(0)):
            return explained(Broken.IGNORES_GAME)
    if not judge.judge(from_fen, line):
        if plies > 2:
            return explained(Broken.KEEPS_GAME)
    # With a FEN in front, a game that it gets right makes a longer line than this one.
    elif judge.judge(from_fen.first(plies - 1), line[:-1]):
        return explained(Broken.LONG_LINE, len(position_command(game)) + 1)
    else:
        other, positions = play_game(rules, plies, Rng(plies))
        is_long = len(other.moves) == plies and not judge.judge(other.first(-1), positions[:-1])
        if is_long and judge.judge(other, positions):
            return explained(Broken.LONG_GAME, plies)
    return explained(Broken.IN_A_GAME, line[-1].fen())
