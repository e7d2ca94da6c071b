"""New attributes for named tuples that programs already unpack."""

from typing import TYPE_CHECKING, Any, Self


class Extras:
    """A base for a named tuple with keyword-only attributes that stay outside the tuple.

    Each has its default as a class attribute, and counts in equality when it differs from that.
    """

    if not TYPE_CHECKING:  # Each class shows a type checker its own signature.

        def __new__(cls, *fields, **named):
            if not named:
                return super().__new__(cls, *fields)
            extras = {name: named.pop(name) for name in list(named) if _is_extra(cls, name)}
            return super().__new__(cls, *fields, **named)._with(**extras)

    def _with(self, **extras: object) -> Self:
        vars(self).update((k, v) for k, v in extras.items() if v != getattr(type(self), k))
        return self

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**{**self._asdict(), **vars(self), **changes})  # type: ignore[attr-defined]

    __replace__ = _replace

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and vars(self) == getattr(other, "__dict__", {})

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __repr__(self) -> str:
        return (
            super().__repr__()[:-1] + "".join(f", {k}={v!r}" for k, v in vars(self).items()) + ")"
        )


def _is_extra(kind: Any, name: str) -> bool:
    return name not in kind._fields and not callable(getattr(kind, name, callable))
