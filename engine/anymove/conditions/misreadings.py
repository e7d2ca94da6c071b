"""Some rules read wrongly: with one clause, parameter, field or restriction of a ray left out or
altered. Where a reading parts from the rules, that rule is at work. A program that answers as a
reading does has broken that rule."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import MISSING, dataclass, fields, replace
from enum import Flag, auto
from functools import cached_property, lru_cache, partial, reduce
from typing import Any, NamedTuple

from anymove.board.piece import COLORS, PAWN, Piece, promoted_letter
from anymove.board.shape.square import FILE_OF, RANK_OF
from anymove.conditions.clause import Clause, Ending, Number, Squares
from anymove.conditions.clauses.effects.castling import CastlingRights
from anymove.conditions.clauses.goals.no_move import NoMove, StrongMate
from anymove.conditions.clauses.moves.drop_limit import DropLimit
from anymove.conditions.clauses.moves.promotion_limit import PromotionLimit
from anymove.pieces.army import Army, Movements
from anymove.pieces.man import Man
from anymove.pieces.movement import Track
from anymove.pieces.roles import LastRoyals, Roles
from anymove.pieces.tables import TableCache
from anymove.rules.internals import army_of, state_of
from anymove.rules.position import Position
from anymove.rules.referee.referee import ConditionCalls
from anymove.rules.rules import Rules
from anymove.rules.state.packed import pack_state, unpack_state


class Aspect(Flag):
    """What a rule has a say in."""

    MOVES = auto()
    EFFECT = auto()
    RESULT = auto()


_STAGES = {
    stage: aspect
    for aspect, stages in {
        Aspect.MOVES: "moves_as promotes choices adds legs builds gives_check restrict",
        Aspect.EFFECT: "takes after_capture after_move tally mark again",
        Aspect.RESULT: "verdict tiebreak",
        Aspect.MOVES | Aspect.RESULT: "outcome",
    }.items()
    for stage in stages.split()
}
# These say nothing but what each of their parameters does.
_LISTS_OF_RULES = CastlingRights, DropLimit, PromotionLimit
_RESULTS = "win", "draw", "loss"


class Rule(NamedTuple):
    """With `is_usual` it is one that chess has too, on how a game ends."""

    name: str
    sentence: str
    is_usual: bool = False

    @property
    def family(self) -> str:
        """The same for all the parameters of one clause."""
        return self.name.partition(".")[0]


class Parts(NamedTuple):
    """What rules are put together from. The men of the `changed` letters must be built anew."""

    roles: Roles
    movements: Movements
    calls: ConditionCalls
    clauses: tuple[Clause | None, ...]
    changed: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False)
class Misreading:
    """One way to get a `rule` of some rules wrong. `instead` is the rule as it is misread, or
    empty if it is left out.

    `letters` and each side's `zones` tell which men and squares it is about, if that is known.
    `piece` is the letter whose own way of moving is read wrongly.
    """

    right: Rules
    rule: Rule
    aspects: Aspect
    alter: Callable[[Parts], Parts]
    instead: str = ""
    piece: str = ""
    letters: tuple[str, ...] = ()
    zones: tuple[int, ...] = ()

    @cached_property
    def rules(self) -> Rules:
        base = army_of(self.right)
        parts = Parts(base.roles, base.movements, base.referee.calls, self.right.clauses)
        parts = self.alter(parts)
        army = _Remade(base, parts) if parts.changed else copy(base)
        army.roles, army._twins = parts.roles, {}
        names, clauses = dict.fromkeys(self.right.conditions), tuple(filter(None, parts.clauses))
        return Rules(self.right._recipe, army, parts.calls, names, clauses)

    def of(self, position: Position) -> Position:
        """The same position under this reading, which might not call it valid. It has no past."""
        army = army_of(self.rules)
        state = unpack_state(army, pack_state(state_of(position)))
        if not army.roles.marks_promoted:
            state.placement ^= army.tallies.promoted(state.placement) << army.tallies.first
        return Position(self.rules, state)


class _Remade(Army):
    """It shares the men that have not changed, since building them all takes long."""

    def __init__(self, base: Army, parts: Parts) -> None:
        self._base, self._changed = base, set(parts.changed)
        for _ in base.variant.pieces:  # A man points to those that it promotes to.
            for (_, letter), promoting in base.roles.promoting.items():
                if any(promoted_letter(letter, c) in self._changed for c in promoting.choices):
                    self._changed.add(letter)
        super().__init__(base.variant, parts.roles, parts.movements)

    def _man(self, piece: Piece, square: int, cache: TableCache) -> Man:
        if piece.letter in self._changed:
            return super()._man(piece, square, cache)
        return self._base.men[piece][square]


@lru_cache(maxsize=4)
def misreadings_of(rules: Rules) -> tuple[Misreading, ...]:
    """Where two explain the same fault, the earlier is the narrower."""
    finders = _of_clauses, _of_functions, _of_fields, _of_rays, _of_usual_ends
    return tuple(reading for find in finders for reading in find(rules))


@lru_cache(maxsize=4)
def combined(*readings: Misreading) -> Misreading:
    """All of some readings at once."""

    def alter(parts: Parts) -> Parts:
        return reduce(lambda so_far, reading: reading.alter(so_far), readings, parts)

    return replace(readings[0], alter=alter)


# Clauses, and the functions of conditions.


def _of_clauses(rules: Rules) -> Iterator[Misreading]:
    names: Counter[str] = Counter()
    for index, clause in enumerate(rules.clauses):
        name = f"{type(clause).__name__} {getattr(clause, 'what', '')}".strip()
        names[name] += 1
        name += f" {names[name]}" if names[name] > 1 else ""
        stages = (aspect for stage, aspect in _STAGES.items() if clause.has_stage(stage))
        aspects = reduce(Aspect.__or__, stages, Aspect.MOVES if clause.last_royals else Aspect(0))
        men = (army_of(rules).pieces(clause.men_of(color), color) for color in COLORS)
        letters = (*(piece.letter for pieces in men for piece in pieces), *clause._letters())
        zone = next((each.name for each in fields(clause) if each.type is Squares), None)
        zones = tuple(clause.zone_of(color, zone) for color in COLORS) if zone else ()
        for rule, changes in _misread(rules, name, clause):
            is_altered = changes and rule.name == name
            told = replace(clause, **changes).sentence(rules.variant) if is_altered else ""
            alter = partial(_with_clause, index, changes)
            # An end takes the moves away, but that does not tell who has won.
            is_verdict = isinstance(clause, NoMove | StrongMate) or "result" in (changes or ())
            shown = aspects & ~Aspect.MOVES if is_verdict else aspects
            yield Misreading(rules, rule, shown, alter, told, letters=letters, zones=zones)


def _misread(rules: Rules, name: str, clause: Clause) -> Iterator[tuple[Rule, Any]]:
    """Each parameter that is not at its default is a rule, and so is the clause as a whole."""
    defaults = {each.name: each.default for each in fields(clause) if each.default is not MISSING}
    defaults |= {f.name: f.default_factory() for f in fields(clause) if callable(f.default_factory)}
    words = ["men", "result", *(each.name for each in fields(clause) if each.type is Ending)]
    given = {k: v for k, v in defaults.items() if getattr(clause, k) != v and k not in words}
    for key, default in given.items():
        alone = replace(clause, **{other: given[other] for other in given if other != key})
        yield Rule(f"{name}.{key}", alone.sentence(rules.variant)), {key: default}
    if isinstance(clause, _LISTS_OF_RULES) or getattr(clause, "moves", None) == 0:
        return
    whole = Rule(name, clause.sentence(rules.variant))
    yield whole, None
    for each in fields(clause):
        value = getattr(clause, each.name)
        if each.name == "result":
            yield from ((whole, {"result": other}) for other in _RESULTS if other != value)
        elif each.type is Number and each.name not in defaults:
            yield from ((whole, {each.name: n}) for n in (value - 1, value + 1) if n > 0)


def _with_clause(index: int, changes: dict[str, Any] | None, parts: Parts) -> Parts:
    """With no `changes` it is left out. It still spells the FEN, so that positions stay alike."""
    if not (old := parts.clauses[index]):
        return parts
    new = replace(old, **changes).fitted(old.setting) if changes else None
    stages = {}
    for stage in _STAGES:
        calls = [*getattr(parts.calls, stage)]
        at = next((n for n, call in enumerate(calls) if call.__self__ is old), len(calls))
        calls[at : at + 1] = [getattr(new, stage)] if new and new.has_stage(stage) else []
        stages[stage] = calls
    roles = parts.roles
    if old.last_royals:
        roles = roles._replace(last_royals=(new and new.last_royals) or LastRoyals())
    clauses = (*parts.clauses[:index], new, *parts.clauses[index + 1 :])
    return parts._replace(roles=roles, calls=parts.calls._replace(**stages), clauses=clauses)


def _of_functions(rules: Rules) -> Iterator[Misreading]:
    def without(stage: str, gone: object, parts: Parts) -> Parts:
        kept = [call for call in getattr(parts.calls, stage) if call is not gone]
        return parts._replace(calls=parts.calls._replace(**{stage: kept}))

    for stage, aspect in _STAGES.items():
        for call in getattr(army_of(rules).referee.calls, stage):
            if not isinstance(call.__self__, Clause):
                condition = call.__self__
                rule = Rule(f"{condition.name}.{stage}", condition.description)
                yield Misreading(rules, rule, aspect, partial(without, stage, call))


# The fields of conditions that are data.


def _with_roles(letters: Iterable[str], parts: Parts, **changes: Any) -> Parts:
    """For a field that is by piece, a function gives each piece's new entry."""
    for field, change in changes.items():
        if callable(change):
            entries = getattr(parts.roles, field).items()
            changes[field] = {p: change(v) if p.letter in letters else v for p, v in entries}
    return parts._replace(roles=parts.roles._replace(**changes), changed=parts.changed | {*letters})


def _of_fields(rules: Rules) -> Iterator[Misreading]:
    roles, everywhere = army_of(rules).roles, rules.board.mask

    def reading(
        name: str, sentence: str, pieces: Iterable[Piece], **changes: Any
    ) -> list[Misreading]:
        letters = tuple(dict.fromkeys(piece.letter for piece in pieces))
        alter, rule = partial(_with_roles, letters, **changes), Rule(name, sentence)
        return [Misreading(rules, rule, Aspect.MOVES, alter, letters=letters)] if letters else []

    promoting = {piece: each for piece, each in roles.promoting.items() if each.choices}
    confined = [piece for piece, zone in roles.stands.items() if zone != everywhere]
    for letter in dict.fromkeys(piece.letter for piece in confined if piece not in promoting):
        man = rules.name_of(letter)
        pieces = [piece for piece in confined if piece.letter == letter]
        sentence = f"The {man} never leaves its own part of the board."
        yield from reading(f"{man}'s zone", sentence, pieces, stands=lambda zone: everywhere)
    yield from reading(
        "forced promotion",
        "A man must promote on a square where it may not stand as it is.",
        (piece for piece in confined if piece in promoting and promoting[piece].optional),
        stands=lambda zone: everywhere,
    )
    yield from reading(
        "optional promotion",
        "A man that may stand on a square as it is need not promote there.",
        (piece for piece, each in promoting.items() if each.optional),
        promoting=lambda each: each._replace(optional=False),
    )
    yield from reading(
        "promotion on leaving",
        "A man may promote on a move out of the zone too.",
        (piece for piece, each in promoting.items() if each.leaving),
        promoting=lambda each: each._replace(leaving=False),
    )
    yield from reading(
        "drop zone",
        "Some squares are closed to a drop of this man, even when they are empty.",
        (piece for piece, zone in roles.drops.items() if zone != everywhere),
        drops=lambda zone: everywhere,
    )
    everyone = army_of(rules).men if roles.connects else ()
    yield from reading("connects", "Not all squares are joined by moves.", everyone, connects={})
    if roles.marks_promoted:
        sentence = "A promoted man is marked, and when captured is a pawn again."
        rule = Rule("marks_promoted", sentence)
        yield Misreading(rules, rule, Aspect.EFFECT, partial(_with_roles, (), marks_promoted=False))


def _of_usual_ends(rules: Rules) -> Iterator[Misreading]:
    def adding(clause: NoMove, parts: Parts) -> Parts:
        calls = parts.calls._replace(outcome=[*parts.calls.outcome, clause.outcome])
        return parts._replace(calls=calls)

    def reading(name: str, sentence: str, alter: Callable[[Parts], Parts]) -> Misreading:
        return Misreading(rules, Rule(name, sentence, is_usual=True), Aspect.RESULT, alter)

    roles = army_of(rules).roles
    stated = {each.mated for each in rules.clauses if isinstance(each, NoMove)}
    if any(roles.royal) and True not in stated:
        mate_wins = NoMove("win", mated=True)
        yield reading("checkmate", "A side that is mated loses.", partial(adding, mate_wins))
    if False not in stated and rules.variant.royal is None:
        yield reading("no move", "A side with no move loses.", partial(adding, NoMove("win")))
    elif False not in stated:
        yield reading("stalemate", "A stalemate is a draw.", partial(adding, NoMove("loss")))
    if roles.repetition:
        sentence = "A position that has stood five times is a draw."
        yield reading("repetition", sentence, partial(_with_roles, (), repetition=False))
    if roles.move_rule and not any(each.move_rule for each in rules.clauses):
        sentence = "A game that goes on for too long without progress is a draw."
        yield reading("move rule", sentence, partial(_with_roles, (), move_rule=0))


# Rays. A `Lift` gives what a track becomes without one of its restrictions.
Lift = Callable[[Man, Track], list[Track]]


def _unblocked(man: Man, track: Track) -> list[Track]:
    if track.hop:
        return [track]
    return [track._replace(squares=(square,)) for square in track.squares]


def _far(man: Man, track: Track) -> list[Track]:
    return [track._replace(hop=len(track.squares) if track.hop else 0)]


def _doubled(man: Man, track: Track) -> list[Track]:
    """A pawn's step as it is from the squares of its double step."""
    (first, *more), steps = track.squares, (way for peer in man.peers for way in peer.tracks)
    if not man.is_pawn or more or track.capture or not any(way.squares[1:] for way in steps):
        return [track]
    step = FILE_OF[first] - FILE_OF[man.square], RANK_OF[first] - RANK_OF[man.square]
    ahead = (way.squares[0] for way in man.peers[first].tracks)
    second = [
        at for at in ahead if (FILE_OF[at] - FILE_OF[first], RANK_OF[at] - RANK_OF[first]) == step
    ]
    return [track._replace(squares=(first, *second[:1]))]


def _with(**changes: Any) -> Lift:
    return lambda man, track: [track._replace(**changes)]


# Men that slide usually share their code, so being blocked is one rule for all of them.
_RESTRICTIONS: dict[Lift, tuple[str, str]] = {
    _with(gate=0): ("blocked {}", "The {} cannot leap when a man stands in its way."),
    _unblocked: ("blocked path", "No man passes through another."),
    _with(capture=True): ("{}'s quiet move", "The {} cannot capture in every way that it moves."),
    _with(quiet=True): ("{}'s capture", "The {} moves in some ways only to capture."),
    _far: ("{}'s landing", "The {} lands close behind the man that it hops over."),
    _with(hop=0): ("{}'s hop", "The {} hops over exactly one man."),
    _doubled: ("{}'s double step", "The {} steps twice only from the squares where it may start."),
}


def _of_rays(rules: Rules) -> Iterator[Misreading]:
    army = army_of(rules)
    # A game that starts without pawns, such as racing kings, never gets any.
    letters = [x for x in army.variant.pieces if x != PAWN or x in army.variant.start.lower()]
    for lift, words in _RESTRICTIONS.items():
        for letter in letters:
            men = (man for color in COLORS for man in army.men[Piece(color, letter)])
            if any(lift(man, track) != [track] for man in men for track in man.tracks):
                name, sentence = (each.format(rules.name_of(letter)) for each in words)
                rule, alter = Rule(name, sentence), partial(_with_tracks, army, letter, lift)
                yield Misreading(rules, rule, Aspect.MOVES, alter, piece=letter, letters=(letter,))


def _with_tracks(army: Army, letter: str, lift: Lift, parts: Parts) -> Parts:
    def tracks(usual: Any, square: int, color: int) -> tuple[Track, ...]:
        man = army.men[Piece(COLORS[color], letter)][square]
        return tuple([each for track in usual(square, color) for each in lift(man, track)])

    selected = {
        piece: each._replace(tracks=partial(tracks, each.tracks))
        for piece, each in parts.movements.selected.items()
        if piece.letter == letter and each.tracks
    }
    movements = parts.movements._replace(selected={**parts.movements.selected, **selected})
    return parts._replace(movements=movements, changed=parts.changed | {letter})
