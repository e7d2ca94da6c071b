"""The rules that a record names: in PGN tags, EPD operations, JSON keys or columns."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Protocol

from anymove.board.errors import NotationError, quote, shorten
from anymove.board.shape.board import Board
from anymove.board.variant import Variant, write_pieces
from anymove.notation.variant_name import other_variant, read_variant_name

KEYS = "variant", "chess960", "conditions", "pieces"

_TRUE, _FALSE = ("true", "yes", "1"), ("false", "no", "0", "-", "")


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
        raise NotationError(other_variant(written, rules.variant, "the position's"))
    conditions, flags = unselected(rules, names.get("conditions", ""), names.get("pieces", ""))
    if flags:
        advice = f"the position is for other rules; read it with {flags}"
        if any(map(is_condition, conditions)):
            raise NotationError(advice)
        warn(advice)
    return is_chess960(names.get("chess960", "")) or bool(named and named.chess960)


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
