"""A clause is a rule said as a value. This is what all kinds of them share."""

import re
import typing
from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, fields
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, dataclass_transform

from anymove.board.errors import OptionError, show
from anymove.board.outcome import Outcome
from anymove.board.piece import COLORS, EVERY, LETTER, ROYAL, Color
from anymove.board.setup import Setup
from anymove.board.shape.bitboard import RANKS, squares_of
from anymove.board.shape.board import Board
from anymove.board.variant import Variant
from anymove.conditions.contracts import by_color, dict_of, is_number, is_real, matches
from anymove.conditions.words import Words, listed
from anymove.conditions.zones import Zone, bitboard_for, is_zone
from anymove.offers.offer import name_flaw
from anymove.pieces.army import Army
from anymove.pieces.roles import LastRoyals
from anymove.rules.state.state import State

# In place of letters: every kind of man, each by itself.
EACH = "<each>"
_is_men = matches(f"(?:{LETTER}|[ *])*|{ROYAL}")

# The types of parameters, each with its test and with what a message says of it.
Letters = Annotated[str, _is_men, 'small letters, such as "nb"']
Kinds = Annotated[str, lambda value: value == EACH or _is_men(value), "small letters, or EACH"]
Men = Annotated[str | Mapping[Color, str], by_color(_is_men), 'small letters, such as "nb"']
Squares = Annotated[Zone | Mapping[Color, Zone], by_color(is_zone), "a zone, such as CENTRE"]
Number = Annotated[int, is_number, "a whole number"]
Worths = Annotated[Mapping[str, float], dict_of(is_real, _is_men), 'a dict such as {"q": 9}']
Limits = Annotated[Mapping[str, int], dict_of(is_number, _is_men), 'a dict such as {"q": 1}']
Switch = Annotated[bool, lambda value: isinstance(value, bool), "True or False"]
Ending = Annotated[str, lambda value: not name_flaw(value), "one word"]
Result = Literal["win", "loss", "draw"]


class Setting(NamedTuple):
    """The game that a clause is fitted to."""

    variant: Variant
    start: Setup
    board: Board


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Clause:
    """A rule as a value, for a condition's `clauses`. The manual lists the kinds.

    Each kind is a frozen dataclass of its parameters. Its methods are named after the stages of
    `ConditionCalls`, and are used on a copy that is `fitted` to the game.

    >>> from anymove import CENTRE, Reach
    >>> Reach("k", CENTRE).sentence()
    'A side wins when its king reaches the four central squares.'
    """

    # Whether its kind keeps a count, so that a later clause must take an earlier one's place.
    is_single: ClassVar[bool] = False
    # Whether it says how to win, which a player is told first.
    is_goal: ClassVar[bool] = False
    # Whether its `takes` or `legs` could capture a royal man.
    checks_from_afar: ClassVar[bool] = False

    def __init_subclass__(cls, kw_only: bool = False) -> None:
        dataclass(frozen=True, kw_only=kw_only)(cls)

    def __post_init__(self) -> None:
        for field in fields(self):
            value, terms = getattr(self, field.name), typing.get_args(field.type)
            if typing.get_origin(field.type) is Literal:
                is_right, wanted = value in terms, listed(map(repr, terms))
            else:
                is_right, wanted = terms[1](value), terms[2]
            if not is_right:
                kind = type(self).__name__
                raise OptionError(f"{kind} needs {field.name} to be {wanted}, not {show(value)}")

    def sentence(self, variant: Variant | None = None) -> str:
        """The rule in plain words, for the men and the board of a variant, or of chess."""
        return self.say(Words(variant))

    # The rest is for the engine.

    def say(self, words: Words) -> str:
        raise NotImplementedError

    def reason(self, words: Words, ending: str, winner: Color | None) -> str | None:
        """What follows "White wins by", if it brought an ending about that its name tells badly."""
        return None

    def look(self) -> dict[str, Any]:
        """The fields of `Look` that it sets."""
        return {}

    def data(self) -> dict[str, Any]:
        """The fields of `Condition` that it comes with."""
        return {}

    def has_stage(self, name: str) -> bool:
        return callable(getattr(self, name, None))

    @property
    def keeps_material(self) -> bool:
        """Whether men that are too weak to win without this rule are too weak under it."""
        return False

    @property
    def move_rule(self) -> int | None:
        """The field of that name, unless a condition gives it."""
        return None

    @property
    def never_checked(self) -> Mapping[int, int]:
        """By an attacker's square, the squares for which its `gives_check` is always false."""
        return {}

    @property
    def last_royals(self) -> LastRoyals | None:
        return None

    def fitted(self, setting: Setting) -> Self:
        """A copy that has `setting`, and `sides` and `zones` with each side's men and bitboards."""
        men = getattr(self, "men", "")
        sides = [men.get(color, "") if isinstance(men, Mapping) else men for color in COLORS]
        if unknown := set(self._letters()) - set(setting.variant.pieces):
            raise OptionError(f'it needs the piece "{min(unknown)}", and there is none')
        zones = {
            field.name: [bitboard_for(getattr(self, field.name), setting.board, c) for c in COLORS]
            for field in fields(self)
            if field.type is Squares
        }
        clause = copy(self)
        vars(clause).update(_setting=setting, _sides=sides, _zones=zones)
        return clause

    def _letters(self) -> Iterator[str]:
        """Those that it was given, in any parameter."""
        for field in fields(self):
            value = getattr(self, field.name)
            if field.type in (Letters, Kinds, Men, Worths, Limits) and value != field.default:
                texts = [value] if isinstance(value, str) else [*value, *value.values()]
                for text in texts:
                    if isinstance(text, str) and text not in (ROYAL, EACH):
                        yield from re.findall(LETTER, text)

    @property
    def setting(self) -> Setting:
        setting: Setting = vars(self)["_setting"]
        return setting

    def zone_of(self, color: int, name: str = "zone") -> int:
        zone: int = vars(self)["_zones"][name][color]
        return zone

    def men_of(self, color: int) -> str:
        men: str = vars(self)["_sides"][color]
        return men

    def squares(self, state: State, color: int) -> int:
        """Where a side has its `men`."""
        army = state.army
        return army.squares_with(state.placement, resolved(army, self.men_of(color), color), color)


def resolved(army: Army, men: str, color: int) -> str:
    """For a side with no man that is always royal, `ROYAL` is those that may come to be."""
    if men == ROYAL and not army.roles.royal[color]:
        return "".join(army.roles.last_royals.kinds)
    return men


def ended(result: Result, color: int, ending: str) -> Outcome:
    """The outcome that a result such as "loss" is for a side."""
    if result == "draw":
        return Outcome.draw(ending)
    return Outcome.win(COLORS[color if result == "win" else color ^ 1], ending)


def first_of(squares: int) -> int | None:
    """The leftmost on the lowest rank. Beyond the h-file, that is not the lowest number."""
    return next((next(squares_of(squares & rank)) for rank in RANKS if squares & rank), None)


def count_men(state: State, men: str, color: int, held: bool = True) -> int:
    """On the board, and with `held` in the pocket too."""
    army, placement = state.army, state.placement
    if men == EVERY:
        count = len(state.ours if color == state.turn else state.theirs)
    else:
        men = resolved(army, men, color)
        count = army.squares_with(placement, men, color).bit_count()
    if held and placement & army.tallies.pocket_masks[color]:
        pieces = set(army.pieces(men, color)).intersection(army.tallies.held[color])
        count += sum(army.tallies.read(placement, piece) for piece in pieces)
    return count


def starts_with(clause: Clause, state: State, men: str, color: int) -> bool:
    """Whether a side has any such man at the start, on the board or in its pocket."""
    start, men = clause.setting.start, resolved(state.army, men, color)
    symbols = {*map(str, start.men.values()), *(start.pockets or "")}
    return any(str(piece) in symbols for piece in state.army.pieces(men, color))
