"""The counts of makruk and its kin, within which mate must come."""

from collections.abc import Sequence
from dataclasses import KW_ONLY
from functools import partial
from typing import Annotated, Any

from anymove.board.outcome import Outcome
from anymove.board.piece import COLORS
from anymove.board.setup import Setup
from anymove.conditions.clause import Clause, Number, Switch, count_men
from anymove.conditions.contracts import is_list
from anymove.conditions.words import Words
from anymove.rules.moves.captures import victims_of
from anymove.rules.state.legs import promotion_in
from anymove.rules.state.state import State, men_of
from anymove.rules.state.steps import Step
from anymove.rules.state.tallies import clocks


def _is_table(rows: Any) -> bool:
    return is_list(rows, tuple) and {(*map(type, row),) for row in rows} == {(str, int, int)}


class Count(Clause):
    """With no pawn left, a bare king draws by holding out. `limits` has rows of (letters, how many,
    moves), and the first that the other side has the men for gives the moves.

    Before that a side has `longest` moves: once no pawn is left, or with `few` once it has only so
    many men. With `from_men`, a bare king's count starts at the number of men. The game is drawn
    when the count of plies reaches its limit, or with `past` one ply later. The FEN has the limit
    in its en passant field, and the count as its halfmove clock.

    >>> Count([("r", 1, 16)]).sentence()
    'Once a king is bare and no pawn is left, mate must come within 16 moves.'
    """

    limits: Annotated[Sequence[tuple[str, int, int]], _is_table, 'rows such as ("r", 2, 8)']
    _: KW_ONLY
    longest: Number = 0
    few: Number = 0
    from_men: Switch = False
    past: Switch = False
    is_single = True

    def say(self, words: Words) -> str:
        least, most = (pick(row[2] for row in self.limits) for pick in (min, max))
        moves = f"{least} to {most} moves, by the men" if least < most else f"{most} moves"
        text = f"Once a king is bare and no pawn is left, mate must come within {moves}."
        if not self.longest:
            return text
        when = f"a side has only {self.few} men" if self.few else "no pawn is left"
        return f"Once {when}, mate must come within {self.longest} moves. {text}"

    def data(self) -> dict[str, object]:
        return {"clocks": {"count": 0, "limit": 0}}

    def tally(self, state: State, step: Step, after: State) -> State:
        old, victims = clocks(state), victims_of(state, step)
        limit, count = old["limit"], old["count"] + 1 if old["limit"] else 0
        first = 2 * (len(after.ours) + len(after.theirs)) if self.from_men else 0
        took_pawn = any(man.is_pawn for man in victims) and len(after.theirs) == 1
        if self.from_men and took_pawn and (moves := self._moves(after, state.turn)):
            limit, count = 2 * moves, first - 1
        is_bare = len(after.ours) == 1
        may_begin = not limit or (is_bare and (victims or promotion_in(step[2])))
        if may_begin and (moves := self._moves(after, after.turn)):
            limit, count = 2 * moves, first if is_bare else 0
        for name, number in ("limit", limit), ("count", count):
            after.placement = state.army.tallies.add(after.placement, name, number - old[name])
        return after

    def _moves(self, state: State, color: int) -> int:
        """How long a side has to hold out, or 0 if it may not count yet."""
        pawns, men = state.army.roles.pawns, len(men_of(state, color))
        count = partial(count_men, state, held=False)
        has_pawn = any(count(pawns[each], each) for each in COLORS)
        if len(men_of(state, color ^ 1)) == 1:
            return 0
        if men > 1:
            return self.longest if (men <= self.few if self.few else not has_pawn) else 0
        rows = (n for kind, least, n in self.limits if count(kind, color ^ 1) >= least)
        return 0 if has_pawn else next(rows, 0)

    def verdict(self, state: State, targets: list[int]) -> Outcome | None:
        count, limit = (clocks(state)[name] for name in ("count", "limit"))
        is_over = count > limit if self.past else count >= limit
        return Outcome.draw("counting") if limit and is_over else None

    def has_stage(self, name: str) -> bool:
        """Shogi's FEN has the move's number in that field, so there the count goes by its name."""
        is_taken = self.setting.start.fields.get("en_passant", "0") != "0"
        return super().has_stage(name) and not (is_taken and name.endswith("_setup"))

    def read_setup(self, setup: Setup) -> Setup:
        if "en_passant" not in setup.fields:
            return setup
        if not (limit := int(setup.fields["en_passant"])):
            return setup._replace(fields={})
        counted = {**setup.clocks, "limit": limit, "count": setup.halfmove_clock}
        return setup._replace(clocks=counted, fields={}, halfmove_clock=0)

    def write_setup(self, state: State, setup: Setup) -> Setup:
        others = dict(setup.clocks)
        if setup.en_passant is not None or not (limit := others.pop("limit", 0)):
            return setup
        count, fields = others.pop("count", 0), {"en_passant": str(limit)}
        return setup._replace(fields=fields, halfmove_clock=count, clocks=others)
