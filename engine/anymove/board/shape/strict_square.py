"""Squares that a plugin cannot calculate with, for boards on which `square // 8` is no rank."""

from collections.abc import Callable
from typing import Any

from anymove.board.shape.square import ALL_SQUARES

_ARITHMETIC = "add radd sub rsub mul rmul floordiv truediv mod divmod and rand xor rxor rshift"
_ORDER = "lt le gt ge"


def strict_squares(is_in_plugin: Callable[[], bool]) -> tuple[int, ...]:
    """Every square, in a class of its own. Outside a plugin's call, each is an ordinary int."""

    def guarded(name: str) -> Callable[[int, Any], Any]:
        plain, is_order = getattr(int, f"__{name}__"), name in _ORDER.split()

        def method(square: int, other: Any) -> Any:
            if not (is_order and type(other) is type(square)) and is_in_plugin():
                raise TypeError(
                    "arithmetic on squares holds only on the board of chess; "
                    "use walk, file_of, rank_of and square_at"
                )
            return plain(square, other)

        return method

    methods = {f"__{name}__": guarded(name) for name in f"{_ARITHMETIC} {_ORDER}".split()}
    plain_copy = {"__slots__": (), "__reduce__": lambda square: (int, (int(square),))}
    return tuple(map(type("Square", (int,), methods | plain_copy), ALL_SQUARES))
