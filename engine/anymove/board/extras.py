"""New attributes for named tuples that programs already unpack."""

from functools import cache
from typing import Any, Self


@cache
def _keywords(kind: type) -> set[str]:
    return {name for base in kind.mro() for name in getattr(base.__new__, "__annotations__", ())}


class Extras:
    """A base for a named tuple with keyword-only attributes that stay outside the tuple.

    Each has its default as a class attribute. All count in equality but `description` and
    `family`, so that a released value which has gained those is still equal to what it was.
    """

    def _with(self, **extras: object) -> Self:
        kind = type(self)
        vars(self).update({k: v for k, v in extras.items() if v != getattr(kind, k)})
        return self

    def _is_keyword(self, name: str) -> bool:
        """Whether it is a field or an extra, and not something that a subclass keeps."""
        return name in _keywords(self.__class__)  # type: ignore[arg-type]

    def _extras(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if self._is_keyword(name)}

    def _replace(self, **changes: Any) -> Self:
        if unknown := [name for name in changes if not self._is_keyword(name)]:
            raise ValueError(f"Got unexpected field names: {unknown}")
        return type(self)(**self._asdict() | self._extras() | changes)  # type: ignore[attr-defined]

    __replace__ = _replace

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, tuple):
            return NotImplemented
        theirs = other._extras() if isinstance(other, Extras) else {}
        aside = {"description": None, "family": None}
        return super().__eq__(other) and self._extras() | aside == theirs | aside

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()

    def __setattr__(self, name: str, value: object) -> None:
        if self._is_keyword(name):
            raise AttributeError(f"{name} cannot be changed; use _replace")
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        extras = "".join(f", {name}={value!r}" for name, value in self._extras().items())
        return f"{super().__repr__()[:-1]}{extras})"
