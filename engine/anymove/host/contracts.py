"""What each hook may return. A mistake is caught when its plugin loads, not in mid-game."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from anymove.board.errors import NotationError, show
from anymove.board.piece import PAWN
from anymove.board.variant import Variant
from anymove.host.hooks import MoveGenerator, MovePicker, PositionGenerator
from anymove.notation.fen import parse_fen

STANDARD = "standard"

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.+-]{0,63}")
# UCI clients cut an option's declaration at these words.
_UCI_WORDS = ("name", "type", "default", "min", "max", "var")


class Kind(NamedTuple):
    """One kind of offer. `flaw` says what is wrong with one, or returns None."""

    noun: str
    hook: str
    type: type
    flaw: Callable[[Any], str | None]


def name_flaw(name: object) -> str | None:
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        return f"the name {show(name)} must be one word of letters, digits and _.+-"
    if name.lower() in _UCI_WORDS:
        return f'the name "{name}" is a keyword of UCI, and would be cut by a GUI'
    return None


def _move_generator_flaw(generator: MoveGenerator) -> str | None:
    if generator.name.lower() == STANDARD:
        return "has the name that stands for a variant's own generator"
    given = [form for form in (generator.rays, generator.targets) if form is not None]
    if len(given) != 1:
        return "needs exactly one of rays= and targets="
    return _function_flaw(given[0])


def _function_flaw(function: object) -> str | None:
    return None if callable(function) else f"needs a function, not {show(function)}"


def _variant_flaw(variant: Variant) -> str | None:
    if variant.name.lower() == "fischerandom":
        return "has a name that GUIs reserve for UCI_Chess960"
    pieces = variant.pieces
    if not isinstance(pieces, Mapping) or not all(
        isinstance(letter, str) and re.fullmatch("[a-z]", letter) and isinstance(name, str)
        for letter, name in pieces.items()
    ):
        return "needs pieces that map lower-case letters to the names of move generators"
    for field in "cannot_mate_alone", "colorbound", *(["promotions"] if PAWN in pieces else []):
        letters = getattr(variant, field)
        if not isinstance(letters, str) or len(set(letters) & set(pieces)) != len(letters):
            return f"needs {field} to be letters of its pieces, once each, not {show(letters)}"
    if variant.royal not in (None, *pieces) or variant.royal == PAWN:
        return f"has the royal piece {show(variant.royal)}, which is a pawn or none of its pieces"
    if PAWN in pieces and (not variant.promotions or {PAWN, variant.royal} & {*variant.promotions}):
        return "needs promotions for its pawn, other than a pawn or the royal piece"
    try:
        parse_fen(str(variant.start))
    except NotationError as error:
        return f"has a bad start position: {error}"
    return None


MOVE_GENERATOR = Kind(
    "move generator", "anymove_move_generators", MoveGenerator, _move_generator_flaw
)
POSITION_GENERATOR = Kind(
    "position generator",
    "anymove_position_generators",
    PositionGenerator,
    lambda generator: _function_flaw(generator.prepare),
)
PICKER = Kind(
    "picker", "anymove_move_pickers", MovePicker, lambda picker: _function_flaw(picker.pick)
)
VARIANT = Kind("variant", "anymove_variants", Variant, _variant_flaw)
KINDS = (MOVE_GENERATOR, POSITION_GENERATOR, PICKER, VARIANT)
