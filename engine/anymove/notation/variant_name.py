"""A variant's name as a tag, an operation, a column or an address gives it."""

import re
from typing import NamedTuple

from anymove.board.errors import NotationError, quote
from anymove.board.variant import Variant

_CHESS960 = re.compile(r"(chess)?(960|9lx)|(fischerr?andom|freestyle)(chess)?|d?frc|wild/fr")
# Some servers give the time control or the kind of start in place of the variant.
_ORTHODOX = re.compile(
    r"(standard|normal|orthodox|classic|classical|regular|bullet|lightning|blitz|rapid"
    r"|correspondence|untimed|odds|thematic)?(chess)?|fromposition|setup|illegal"
    r"|nocastle|wild/([0-578]|8a)"
)
_NO_NAME = "", "?", "-", "none"


class Named(NamedTuple):
    """Whether a name means orthodox chess and not the selected variant, and whether Chess960."""

    is_orthodox: bool = False
    chess960: bool = False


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
    raise NotationError(other_variant(written, variant, whose))


def other_variant(written: str, variant: Variant, whose: str) -> str:
    return f"{whose} variant is {quote(written)}, but {variant.name} is selected; see --variant"


def folded(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())
