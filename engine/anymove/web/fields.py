"""The JSON object in a request, read one typed field at a time."""

import json
from collections.abc import Sequence
from http import HTTPStatus
from typing import Any, TypeVar

from anymove.board.errors import AnymoveError, quote, suggest
from anymove.board.limits import whole_number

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


class Fields:
    """Every field is optional, and null is the same as leaving it out."""

    def __init__(self, body: bytes, known: Sequence[str]) -> None:
        self._values: dict[str, object] = _typed(_parse(body), dict, "the body")
        for name in self._values:
            if name not in known:
                raise RequestError(f"there is no field {quote(name)}; {suggest(name, known)}")

    def text(self, name: str) -> str | None:
        return self._get(name, str)

    def flag(self, name: str) -> bool:
        return bool(self._get(name, bool))

    def number(self, name: str, high: int) -> int:
        """A number or its digits in a string, since JavaScript cannot hold every seed."""
        value = self._values.get(name)
        given = value if isinstance(value, str) else self._get(name, int) or 0
        return whole_number(given, f'"{name}"', 0, high)

    def texts(self, name: str) -> list[str]:
        items: list[object] = self._get(name, list) or []
        return [_typed(item, str, f'each of "{name}"') for item in items]

    def pairs(self, name: str) -> tuple[tuple[str, str], ...]:
        items: dict[str, object] = self._get(name, dict) or {}
        return tuple((key, _typed(item, str, f'each of "{name}"')) for key, item in items.items())

    def _get(self, name: str, kind: type[T]) -> T | None:
        value = self._values.get(name)
        return None if value is None else _typed(value, kind, f'"{name}"')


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
