"""What each hook may return. A mistake is caught when its plugin loads, not in mid-game."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from anymove.board.errors import NotationError, show
from anymove.board.look import Look, is_by_letter
from anymove.board.piece import LETTER, PAWN, SLOT_NAMES
from anymove.board.variant import Variant
from anymove.conditions.condition import Condition, condition_flaw
from anymove.conditions.contracts import dict_of, is_list, matches
from anymove.host.hooks import DeferredVariant, FileReader, MovePicker, PositionGenerator
from anymove.notation.fen import parse_fen
from anymove.offers.move_generator import BETZA, MoveGenerator
from anymove.offers.offer import name_flaw

STANDARD = "standard"
# What Cute Chess calls chess under Chess960.
FISCHERANDOM = "fischerandom"


class Kind(NamedTuple):
    """One kind of offer. `flaw` says what is wrong with one, or returns None."""

    noun: str
    hook: str
    type: type
    flaw: Callable[[Any], str | None]


def _move_generator_flaw(generator: MoveGenerator) -> str | None:
    if generator.name.lower() == STANDARD:
        return "has the name that stands for a variant's own generator"
    given = [form for form in (generator.rays, generator.targets) if form is not None]
    if len(given) != 1:
        return "needs exactly one of rays= and targets="
    return _function_flaw(given[0])


def _function_flaw(function: object) -> str | None:
    return None if callable(function) else f"needs a function, not {show(function)}"


def _variant_flaw(variant: Variant | DeferredVariant) -> str | None:
    if variant.name.lower() == FISCHERANDOM:
        return "has a name that GUIs reserve for UCI_Chess960"
    if isinstance(variant, DeferredVariant):
        return _function_flaw(variant.build)
    pieces = variant.pieces
    if not dict_of(lambda name: isinstance(name, str | MoveGenerator), matches(LETTER))(pieces):
        return "needs pieces that map lower-case letters to the names of move generators"
    for field in "cannot_mate_alone", "colorbound", *(["promotions"] if PAWN in pieces else []):
        letters = getattr(variant, field)
        if not isinstance(letters, str) or len(set(letters) & set(pieces)) != len(letters):
            return f"needs {field} to be letters of its pieces, once each, not {show(letters)}"
    if variant.royal not in (None, *pieces) or variant.royal == PAWN:
        royal = f"has the royal piece {show(variant.royal)}"
        hint = "royal=None means that there is none"
        return f"{royal}, which is a pawn or none of its pieces; {hint}"
    if PAWN in pieces and {PAWN, variant.royal} & {*variant.promotions}:
        return "needs promotions for its pawn, other than a pawn or the royal piece"
    if not is_list(variant.conditions, str | Condition) or not is_list(variant.aliases, str):
        return "needs its conditions and its aliases to be lists of names"
    if not is_list(variant.dialects, str) or not {*variant.dialects} <= {"usi", "ucci"}:
        return f'needs its dialects to be a list of "usi" or "ucci", not {show(variant.dialects)}'
    others = variant.other_letters
    if not dict_of(matches("[a-z]"))(others):
        return f'needs other_letters such as {{"n": "h"}}, not {show(others)}'
    if not (is_list(variant.titles, str) and is_by_letter(variant.names)):
        return 'needs its titles to be a list, and its names a dict such as {"h": "hawk"}'
    if not isinstance(variant.look, Look):
        return f"needs its look to be a Look, not {show(variant.look)}"
    return _start_flaw(str(variant.start))


@lru_cache(maxsize=256)  # Many variants have the same.
def _start_flaw(start: str) -> str | None:
    try:
        parse_fen(start, None)
    except NotationError as error:
        return f"has a bad start position: {error}"
    return None


def item_flaw(kind: Kind, item: Any) -> str | None:
    is_betza = kind is MOVE_GENERATOR and str(item.name).startswith(BETZA)
    if not is_betza and (flaw := name_flaw(item.name)):
        return flaw
    description = getattr(item, "description", "")
    flaw = kind.flaw(item)
    if not isinstance(description, str) or "\n" in description:
        flaw = f"needs its description to be one line, not {show(description)}"
    return flaw and f'{kind.noun} "{item.name}" {flaw}'


MOVE_GENERATOR = Kind(
    "move generator", "anymove_move_generators", MoveGenerator, _move_generator_flaw
)
POSITION_GENERATOR = Kind(
    "position generator",
    "anymove_position_generators",
    PositionGenerator,
    lambda generator: _function_flaw(generator.prepare),
)
PICKER = Kind("picker", "anymove_move_pickers", MovePicker, lambda each: _function_flaw(each.pick))
VARIANT = Kind("variant", "anymove_variants", Variant, _variant_flaw)
CONDITION = Kind("condition", "anymove_conditions", Condition, condition_flaw)
FILE_READER = Kind(
    "file reader", "anymove_file_readers", FileReader, lambda each: _function_flaw(each.read)
)
KINDS = (MOVE_GENERATOR, POSITION_GENERATOR, PICKER, VARIANT, CONDITION, FILE_READER)

# A plugin may replace any offer of ours but those that are used when nothing is chosen, so that
# loading one never changes the game.
RESERVED = {
    (VARIANT, "chess"),
    (PICKER, "uniform"),
    (POSITION_GENERATOR, "playout"),
    *((MOVE_GENERATOR, name) for name in SLOT_NAMES.values()),
}
