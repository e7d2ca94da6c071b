"""The rules that a record names: in PGN tags, EPD operations, JSON keys or columns."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple, Protocol

from anymove.board.errors import NotationError, quote, shorten
from anymove.board.shape.board import Board
from anymove.board.variant import Variant, write_pieces

KEYS = "variant", "chess960", "conditions", "pieces"

_TRUE, _FALSE = ("true", "yes", "1"), ("false", "no", "0", "-", "")
_CHESS960 = re.compile(r"(chess)?(960|9lx)|(fischerr?andom|freestyle)(chess)?|d?frc|wild/fr")
# Some servers give the time control or the kind of start in place of the variant.
_ORTHODOX = re.compile(
    r"(standard|normal|orthodox|classic|classical|regular|bullet|lightning|blitz|rapid"
    r"|correspondence|untimed|odds|thematic)?(chess)?|fromposition|setup|illegal"
    r"|nocastle|wild/([0-578]|8a)"
)
_NO_NAME = "", "?", "-", "none"


class Selected(Protocol):
    """What reading a position and its names needs to know of the rules."""

    def __hash__(self) -> int: ...
    @property
    def variant(self) -> Variant: ...
    @property
    def board(self) -> Board: ...
    @property
    def dialect(self) -> str | None: ...
    @property
    def features(self) -> frozenset[str]: ...
    @property
    def conditions(self) -> tuple[str, ...]: ...
    @property
    def added_conditions(self) -> tuple[str, ...]: ...
    @property
    def pieces(self) -> dict[str, str]: ...
    @property
    def swaps(self) -> dict[str, str]: ...


class Named(NamedTuple):
    """Whether a name means orthodox chess and not the selected variant, and whether Chess960."""

    is_orthodox: bool = False
    chess960: bool = False


def names_of(rules: Selected) -> dict[str, str]:
    """What sets some rules apart from plain chess. Chess960 is for each position to say."""
    names = {
        "variant": "" if rules.variant.name == "chess" else rules.variant.name,
        "conditions": " ".join(rules.added_conditions),
        "pieces": write_pieces(rules.swaps),
    }
    return {key: value for key, value in names.items() if value}


def write_operations(names: Mapping[str, str], chess960: bool) -> list[str]:
    """As EPD, without semicolons. An operand that had no quotes would be taken for a move."""
    operands = {**names, "chess960": "true"} if chess960 else names
    return [f'{opcode} "{operand}"' for opcode, operand in operands.items()]


def check_names(
    names: Mapping[str, str],
    rules: Selected,
    warn: Callable[[str], None],
    is_condition: Callable[[str], object],
) -> bool:
    """Hold the names that come with a position against the rules, and say if it is Chess960."""
    written = names.get("variant", "")
    named = read_variant_name(written, rules.variant, "the position's") if written else None
    if named and named.is_orthodox:
        raise NotationError(_other_variant(written, rules.variant, "the position's"))
    conditions, flags = unselected(rules, names.get("conditions", ""), names.get("pieces", ""))
    if flags:
        advice = f"the position is for other rules; read it with {flags}"
        if any(map(is_condition, conditions)):
            raise NotationError(advice)
        warn(advice)
    return is_chess960(names.get("chess960", "")) or bool(named and named.chess960)


def read_variant_name(written: str, variant: Variant, whose: str) -> Named | None:
    """None if it names nothing. A name of neither `variant` nor orthodox chess is refused."""
    name = folded(written)
    own = set(map(folded, (variant.name, *variant.aliases)))
    if name in _NO_NAME:
        return None
    rest = "chess" if name in own else _CHESS960.sub("", name) or "chess"
    chess960 = name not in own and rest != name
    if name in own or rest in own or (_ORTHODOX.fullmatch(rest) and "chess" in own):
        return Named(chess960=chess960)
    if _ORTHODOX.fullmatch(rest):
        return Named(is_orthodox=True, chess960=chess960)
    raise NotationError(_other_variant(written, variant, whose))


def _other_variant(written: str, variant: Variant, whose: str) -> str:
    return f"{whose} variant is {quote(written)}, but {variant.name} is selected; see --variant"


def folded(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def is_chess960(text: str) -> bool:
    if text.lower() not in _TRUE + _FALSE:
        raise NotationError(f"chess960 must be true or false, not {quote(text)}")
    return text.lower() in _TRUE


@lru_cache(maxsize=8)  # A book asks at every record.
def unselected(rules: Selected, conditions: str, pieces: str) -> tuple[list[str], str]:
    """Those of the conditions that are not selected, and the flags for all that is not."""
    selected = {*write_pieces(rules.pieces).split(), *write_pieces(rules.swaps).split()}
    swaps = [swap for swap in pieces.split() if "=" in swap and swap not in selected]
    names = [name for name in conditions.split() if name not in rules.conditions]
    flags = [f"--condition {name}" for name in names] + [f"--piece {swap}" for swap in swaps]
    return names, shorten(" ".join(flags), 200)
