"""Clauses as rows of numbers. It takes only what it lists, so no rule is ever ignored."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

from anymove.board.piece import COLORS, EVERY, ROYAL
from anymove.conditions.calls import Caller
from anymove.conditions.clause import EACH, Clause, resolved
from anymove.conditions.clauses.draws.count import Count
from anymove.conditions.clauses.draws.impasse import Impasse
from anymove.conditions.clauses.draws.move_rule import FullBoard, MoveRule, Progress
from anymove.conditions.clauses.draws.repetition import Repetition, Shuttle
from anymove.conditions.clauses.draws.tiebreak import Tiebreak
from anymove.conditions.clauses.effects.blast import Blast
from anymove.conditions.clauses.effects.castling import CastlingRights
from anymove.conditions.clauses.effects.flip import Flip
from anymove.conditions.clauses.effects.pocket import Pocket, Supply
from anymove.conditions.clauses.goals import row as shapes
from anymove.conditions.clauses.goals.checks import Checks
from anymove.conditions.clauses.goals.extinct import Extinct
from anymove.conditions.clauses.goals.no_move import NoMove, StrongMate
from anymove.conditions.clauses.goals.reach import Reach
from anymove.conditions.clauses.moves.drop_limit import DropLimit, DropPlace
from anymove.conditions.clauses.moves.facing import Facing
from anymove.conditions.clauses.moves.last_royal import LastRoyal
from anymove.conditions.clauses.moves.must import Forbid, Must
from anymove.conditions.clauses.moves.passing import Pass
from anymove.conditions.clauses.moves.promotion_limit import PromotionLimit
from anymove.kernel.mailbox import codes
from anymove.pieces.army import Army
from anymove.rules.referee.endings import is_insufficient

_RESULTS = "win", "loss", "draw"
_FORBIDDEN = {
    "check": codes.NO_CHECK,
    "drop-check": codes.NO_DROP_CHECK,
    "flight": codes.NO_FLIGHT,
    "kin": codes.NO_KIN,
    "entry": codes.NO_ENTRY,
}
# A bit for the first of each pair of `DIRECTIONS`.
_WAYS = {"file": 1 << 0, "rank": 1 << 2, "diagonal": 1 << 4 | 1 << 6}
# In place of a kind: a clause that needs no row, and one that the kernel applies before any other.
_NOTHING, _EARLY = -1, -2
_OUR_CLAUSES = "anymove.conditions.clauses."
_FORCING = codes.MUST_CAPTURE, codes.MUST_DROP, codes.STUCK


class BeyondKernelError(Exception):
    """Its text follows "the compiled backend"."""


def refuse(army: Army, is_so: object, what: str) -> None:
    if is_so:
        raise BeyondKernelError(f"runs no {what}, as {army.name} has")


class Row(NamedTuple):
    kind: int
    men: int = -1
    numbers: Sequence[int] = ()
    zones: Sequence[int] = (0, 0)
    ending: str = "checkmate"
    worths: Sequence[float] = ()


class Rows:
    """`rows` in the order of their kinds' groups, and the `sets` of pieces that clauses mark."""

    def __init__(self, army: Army) -> None:
        self.army, self._roles = army, army.roles
        self.pieces = {piece: number for number, piece in enumerate(army.men, 2)}
        self.endings = codes.ENDINGS.split()
        self.sets = dict.fromkeys(["shy", "passers", "no_mate", "non_captors", "facing"], 0)
        self.rows: list[Row] = []
        for clause in army.rules.clauses:
            self.rows += self._rows_of(clause)
        self.rows.sort(key=lambda row: sum(row.kind >= first for first in codes.FIRSTS))
        self.endings += {row.ending for row in self.rows} - {*self.endings}

    def among(self, men: Any, colors: Sequence[int] = COLORS) -> int:
        """The set of pieces that a clause's `men` name."""
        army, pieces = self.army, []
        for color in colors:
            letters = men if isinstance(men, str) else men.get(color, "")
            pieces += army.pieces(resolved(army, letters, color), color)
        return sum({1 << self.pieces[piece] for piece in pieces})

    def weak_men(self) -> int:
        """While another is on the board, material is no draw."""
        army, tests = self.army, self.army.referee.calls.insufficient
        variant = army.variant
        usual = [variant.royal or "", *variant.cannot_mate_alone, *variant.colorbound]
        sets = []
        for test in [is_insufficient] if tests is None else tests:
            if isinstance(caller := getattr(test, "__self__", None), Caller):
                sets.append(self.among(caller.function.men))  # type: ignore[attr-defined]
            else:
                sets.append(self.among("".join(usual) if test is is_insufficient else ROYAL))
        return reduce(int.__and__, sets) if sets else 0

    def _mark(self, name: str, pieces: int) -> None:
        self.sets[name] |= pieces

    def _rows_of(self, clause: Clause) -> Iterator[Row]:
        kind, name = type(clause), type(clause).__name__
        is_forced = any(row.kind in _FORCING for row in self.rows)
        if not kind.__module__.startswith(_OUR_CLAUSES):  # A subclass may mean anything.
            refuse(self.army, True, f"clause of the kind {name}")
        men = self.among(named) if (named := getattr(clause, "men", EVERY)) != EACH else -1
        rows = [*self._moves(clause, men), *self._goals(clause, men), *self._others(clause, men)]
        if not rows:
            said = clause.sentence(self.army.variant)
            raise BeyondKernelError(f'cannot run this {name} clause: "{said}"')
        for row in rows:
            if row.kind == _EARLY:
                refuse(self.army, is_forced, f"{name} after a clause that forces moves")
            if row.kind in _FORCING:
                refuse(self.army, self.sets["no_mate"], f"{name} after a ban on mating drops")
            if row.kind >= 0:
                yield row

    def _moves(self, clause: Any, men: int) -> Iterator[Row]:
        match clause:
            case Must(what=what):
                yield Row(codes.MUST_CAPTURE if what == "capture" else codes.MUST_DROP, men)
            case Forbid(what="kin-hurdle" | "en-passant" as what):
                self._mark("shy" if what == "kin-hurdle" else "non_captors", men)
                yield Row(_EARLY)
            case Forbid(what=what) if what in _FORBIDDEN:
                yield Row(_FORBIDDEN[what], men, zones=_zones(clause))
            case Facing(bikjang=True):
                self._mark("facing", 2)
                yield from (Row(codes.BIKJANG), Row(codes.FACED, ending="bikjang"))
            case Facing():
                self._mark("facing", 1)
                yield Row(_EARLY)
            case Pass(stuck=stuck):
                sides = [self.among(EVERY, [color]) for color in COLORS]
                is_second = any(men & side and self.sets["passers"] & side for side in sides)
                refuse(self.army, is_second, "second Pass for one side")
                self._mark("passers", men)
                yield from [Row(codes.STUCK, men)] if stuck else []
                yield Row(codes.PASSES, ending="passes")
            case DropLimit():
                self._mark("no_mate", 0 if clause.mates else men)
                firsts = (self.army.pieces(clause.men, color)[:1] for color in COLORS)
                zones = [sum(self._roles.drops.get(piece, 0) for piece in each) for each in firsts]
                yield Row(codes.BOTH_COLORS if clause.both_colors else _NOTHING, men, zones=zones)
                if clause.per_file < 16:
                    yield Row(codes.PER_FILE, men, [clause.per_file])
            case DropPlace(place=place):
                first = _zones(clause, "first")
                yield Row(codes.DROP_PLACE, -1, [codes.PLACES.index(place)], first)
            case PromotionLimit():
                limits = [(self.among(m, [c]), n) for m, n in clause.most.items() for c in COLORS]
                start = [*clause.setting.start.men.values()]
                limits += [(1 << n, start.count(p)) for p, n in self.pieces.items() if clause.lost]
                yield Row(codes.LIMIT, -1, [clause.by_capture, len(limits), *sum(limits, ())])
            case LastRoyal():
                yield Row(_NOTHING)

    def _goals(self, clause: Any, men: int) -> Iterator[Row]:
        result = _RESULTS.index(clause.result) if getattr(clause, "result", "") in _RESULTS else -1
        match clause:
            case Extinct():
                kinds = [*map(self.among, clause.kinds)]
                numbers = [result, clause.left, clause.against, clause.behind]
                reply = ("", "move", "capture").index(clause.reply)
                numbers += [reply, clause.own_first, clause.held]
                yield Row(codes.EXTINCT, -1, [*numbers, len(kinds), *kinds], ending=clause.ending)
            case Reach():
                races = [clause.reply and clause.men_of(color) == ROYAL for color in COLORS]
                numbers = [clause.count, clause.crowded, clause.safe, clause.reply, *races]
                yield Row(codes.REACH, men, numbers, _zones(clause), clause.ending)
            case NoMove():
                numbers = [result, clause.mated, clause.fewer]
                yield Row(codes.NO_MOVE, -1, numbers, ending=clause.ending)
            case Checks():
                yield Row(codes.CHECKS, ending="check-count")
            case shapes.Row(shape="row" | "exact" as shape, length=length) if length:
                ways = sum(_WAYS[line] for line in {*clause.lines.split()})
                yield Row(codes.ROW, men, [result, length, shape == "exact", ways], ending="row")
            case FullBoard():
                yield Row(codes.FULL_BOARD, ending="full-board")
            case StrongMate():
                yield Row(codes.STRONG_MATE, men, [self.among(clause.losing)])
            case Repetition():
                winner = {"white": 0, "black": 1}.get(clause.result, -1)
                is_watched = bool(clause.checks or clause.chases)
                numbers = [max(clause.times, 2), max(result, codes.WIN), is_watched, winner]
                yield Row(codes.REPETITION, -1, numbers, ending="repetition")

    def _others(self, clause: Any, men: int) -> Iterator[Row]:
        match clause:
            case MoveRule(moves=moves):
                yield Row(codes.IDLE if moves else _NOTHING, -1, [2 * moves], ending="move-rule")
            case Count(limits=limits):
                table = [n for m, *rest in limits for n in (self.among(m), *rest)]
                numbers = [clause.longest, clause.few, clause.from_men, clause.past, len(limits)]
                yield Row(codes.COUNT, -1, [*numbers, *table], ending="counting")
            case Shuttle():
                yield Row(codes.SHUTTLE)
            case Impasse():
                majors, numbers = self.among("rb+r+b"), [clause.others, clause.points]
                yield Row(codes.IMPASSE, majors, numbers, _zones(clause), "impasse")
            case Tiebreak(points=points):
                worths = [-clause.bonus, 0] + [
                    sum(worth for m, worth in points.items() if self.among(m) >> number & 1)
                    for number in self.pieces.values()
                ]
                yield Row(codes.TIEBREAK, worths=worths, ending=clause.but)
            case Progress():
                named = (man for man in self.army.everyone if men >> self.pieces[man.piece] & 1)
                refuse(self.army, any(man.hops for man in named), "Progress of a man that hops")
                yield Row(codes.PROGRESS, men, [clause.turns_back])
            case Supply():
                yield Row(codes.SUPPLY, men)
            case CastlingRights(dropped=dropped):
                when = dropped if self._roles.castling else ""
                yield Row(codes.RIGHTS, -1, [clause.opposite, when == "at-once", when == "later"])
            case Blast():
                yield Row(codes.BLAST, self.among(clause.bystanders), [self.among(clause.immune)])
            case Flip(which=which):
                yield Row(codes.FLIP, -1, [which == "enclosed", which != "backed"])
            case Pocket(blasted=False):
                yield Row(_NOTHING)


def _zones(clause: Clause, name: str = "zone") -> list[int]:
    return [clause.zone_of(color, name) for color in COLORS]
