"""The JSON object in a request, as typed values."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, TypeVar

from anymove.board.errors import AnymoveError, quote, suggest
from anymove.board.limits import MAX_COUNT, MAX_SEED, whole_number
from anymove.host.selection import DEFAULT_VARIANT
from anymove.web.live_catalog import Choice

T = TypeVar("T")

_TYPE_NAMES = {
    str: "a string",
    bool: "true or false",
    int: "a whole number",
    float: "a fraction",
    list: "an array",
    dict: "an object",
    type(None): "null",
}


class RequestError(AnymoveError):
    """A request that is refused, with its status and any headers that the status calls for."""

    def __init__(self, message: str, status: int = HTTPStatus.BAD_REQUEST, **headers: str) -> None:
        super().__init__(message)
        self.status = status
        self.headers = headers


@dataclass(frozen=True)
class Fields:
    """Every field is optional, and null is the same as leaving it out."""

    variant: str = DEFAULT_VARIANT
    chess960: bool = False
    pieces: tuple[tuple[str, str], ...] = ()
    conditions: tuple[str, ...] = ()
    fen: str | None = None
    seed: int = 0
    index: int = 0
    moves: tuple[str, ...] = ()
    generator: str | None = None
    guess960: bool = False
    move: str | None = None
    picker: str | None = None
    white: str = ""
    black: str = ""

    @property
    def choice(self) -> Choice:
        return Choice(self.variant, self.chess960, self.pieces, self.conditions)


def read_fields(body: bytes, known: Sequence[str]) -> Fields:
    given = _typed(_parse(body), dict, "the body")
    for name in given:
        if name not in known:
            raise RequestError(f"there is no field {quote(name)}; {suggest(name, known)}")
    return Fields(**{name: _read(name, each) for name, each in given.items() if each is not None})


def _read(name: str, value: object) -> Any:
    what = f'"{name}"'
    if name in ("seed", "index"):  # Digits will do, since JavaScript cannot hold every seed.
        number = value if isinstance(value, str) else _typed(value, int, what)
        return whole_number(number, what, 0, MAX_SEED if name == "seed" else MAX_COUNT)
    if name in ("conditions", "moves"):
        return tuple(_typed(item, str, f"each of {what}") for item in _typed(value, list, what))
    if name == "pieces":
        swaps = _typed(value, dict, what).items()
        return tuple((slot, _typed(item, str, f"each of {what}")) for slot, item in swaps)
    return _typed(value, bool if name in ("chess960", "guess960") else str, what)


def _parse(body: bytes) -> Any:
    try:
        return json.loads(body.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise RequestError(f"the body is not UTF-8 at byte {error.start}") from None
    except json.JSONDecodeError as error:
        raise RequestError(f"the body is not JSON: {error}") from None
    except RecursionError:
        raise RequestError("the JSON is nested too deeply") from None
    except ValueError:
        raise RequestError("a number in the JSON has too many digits") from None


def _typed(value: object, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        raise RequestError(f"{what} must be {_TYPE_NAMES[kind]}, not {_TYPE_NAMES[type(value)]}")
    return value
