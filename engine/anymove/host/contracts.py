"""What each hook may return. A mistake is caught when its plugin loads, not in mid-game."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from anymove.board.errors import NotationError, show
from anymove.board.limits import MAX_TALLY
from anymove.board.piece import PAWN, Color
from anymove.board.square import is_square
from anymove.board.variant import Variant
from anymove.host.hooks import BETZA, Condition, MoveGenerator, MovePicker, PositionGenerator
from anymove.notation.fen import parse_fen

STANDARD = "standard"
# What Cute Chess calls chess under Chess960.
FISCHERANDOM = "fischerandom"

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.+-]{0,63}")
# UCI clients cut an option's declaration at these words.
_UCI_WORDS = ("name", "type", "default", "min", "max", "var")


class Kind(NamedTuple):
    """One kind of offer. `flaw` says what is wrong with one, or returns None.

    Of our own offers only those with `reserved` names cannot be replaced by another plugin's.
    These lists never grow, since that plugin's author may have taken a name before we did.
    """

    noun: str
    hook: str
    type: type
    flaw: Callable[[Any], str | None]
    reserved: str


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
    if variant.name.lower() == FISCHERANDOM:
        return "has a name that GUIs reserve for UCI_Chess960"
    pieces = variant.pieces
    if not isinstance(pieces, Mapping) or not all(
        isinstance(letter, str)
        and re.fullmatch("[a-z]", letter)
        and isinstance(name, str | MoveGenerator)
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
    if not _is_list(variant.conditions, str | Condition) or not _is_list(variant.aliases, str):
        return "needs its conditions and its aliases to be lists of names"
    try:
        parse_fen(str(variant.start))
    except NotationError as error:
        return f"has a bad start position: {error}"
    return None


def _condition_flaw(condition: Condition) -> str | None:
    for field, (is_right, wanted) in _CONDITION_FIELDS.items():
        for name in field.split():
            value = getattr(condition, name)
            if (value is not None or name in ("needs", "pieces", "counters")) and not is_right(
                value
            ):
                return f"needs {name} to be {wanted}, not {show(value)}"
    return None


def _is_list(value: object, kind: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, kind) for item in value)


def _is_dict(
    value: object, is_key: Callable[[Any], object], is_value: Callable[[Any], object]
) -> bool:
    return isinstance(value, Mapping) and all(is_key(k) and is_value(v) for k, v in value.items())


def _by_color(is_right: Callable[[Any], object]) -> Callable[[Any], object]:
    def check(value: object) -> object:
        if isinstance(value, Mapping):
            return _is_dict(value, lambda key: isinstance(key, Color), is_right)
        return is_right(value)

    return check


def _is_text(value: object) -> bool:
    return isinstance(value, str)


_CONDITION_FIELDS: dict[str, tuple[Callable[[Any], object], str]] = {
    "needs": (lambda value: _is_list(value, str | Condition), "a list of names"),
    "pieces": (
        lambda value: _is_dict(value, _is_text, lambda v: isinstance(v, str | MoveGenerator)),
        "a dict from slots to move generators",
    ),
    "royal": (_by_color(_is_text), "letters, or a dict of them by colour"),
    "promotions": (
        _by_color(lambda value: _is_text(value) and value and PAWN not in value),
        "letters other than the pawn's, or a dict of them by colour",
    ),
    "royal_count": (
        lambda value: _is_list(value, int) and len(value) == 2 and 0 <= value[0] <= value[1] > 0,
        "the fewest and the most, such as (1, 2)",
    ),
    "promotion_squares": (
        _by_color(lambda v: isinstance(v, Collection) and len(v) and all(map(is_square, v))),
        "some squares, or a dict of them by colour",
    ),
    "castling en_passant home_rank_pawns move_rule pockets marks_promoted": (
        lambda value: isinstance(value, bool),
        "True or False",
    ),
    "counters": (
        lambda v: _is_dict(v, lambda k: _is_text(k) and k[1:], lambda n: n in range(MAX_TALLY + 1)),
        f"a dict from words to starting numbers up to {MAX_TALLY}",
    ),
    "double_steps connects restrict promotes after_capture after_move tally gives_check outcome": (
        callable,
        "a function",
    ),
    "insufficient": (lambda v: callable(v) or isinstance(v, bool), "a function, True or False"),
}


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
    "move generator",
    "anymove_move_generators",
    MoveGenerator,
    _move_generator_flaw,
    "(plain-)?(pawn|knight|bishop|rook|queen|king)|camel|zebra|nightrider|amazon|chancellor"
    "|archbishop|grasshopper|knibis|biskni|kniroo|rookni",
)
POSITION_GENERATOR = Kind(
    "position generator",
    "anymove_position_generators",
    PositionGenerator,
    lambda generator: _function_flaw(generator.prepare),
    "chess960|plausible|playout|scatter|tricky",
)
PICKER = Kind(
    "picker",
    "anymove_move_pickers",
    MovePicker,
    lambda picker: _function_flaw(picker.pick),
    "piece-first|uniform",
)
VARIANT = Kind(
    "variant",
    "anymove_variants",
    Variant,
    _variant_flaw,
    "chess|geometric|hoppelpoppel|newzealand|amazon|almost|knightmate",
)
CONDITION = Kind(
    "condition",
    "anymove_conditions",
    Condition,
    _condition_flaw,
    "[35]check|andernach|antichess|atomic|back-rank-pawns|bare-king|berolina|checkless|chessgi"
    "|chigorin|coregal|crazyhouse|drops|extinction|forced-capture|(slipped|displaced)?grid|horde"
    "|king-promotion|kinglet|kingofthehill|loop|losers|no-(castling|check|en-passant)|racingkings"
    "|rifle|suicide|threekings|twokings(symmetric)?",
)
KINDS = (MOVE_GENERATOR, POSITION_GENERATOR, PICKER, VARIANT, CONDITION)
