"""Every error that input can cause, and the wording they share."""

from collections.abc import Iterable

QUOTED_CHARACTERS = 80
MOST_LISTED = 12


class AnymoveError(Exception):
    """The base of every error that bad input or a faulty plugin can cause."""


class NotationError(AnymoveError):
    """Text that is not the FEN, EPD or PGN that it should be."""


class PositionError(AnymoveError):
    """A well-formed position that the rules do not allow, such as one with three kings."""


class MoveError(AnymoveError):
    """A move that is unreadable, illegal or ambiguous."""


class OptionError(AnymoveError):
    """An unknown name, a value out of range, or a request that cannot be met."""


class FileError(AnymoveError):
    """A file that cannot be read or written."""


class PluginError(AnymoveError):
    """A plugin that fails to load, raises an exception or breaks its contract."""


class AnymoveWarning(UserWarning):
    """Something was set aside and the work went on, such as a castling right with no rook."""


def shorten(text: str, length: int = QUOTED_CHARACTERS) -> str:
    """Make text safe for a one-line message: short, and free of control characters."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[: length + 1])
    return shown if len(shown) <= length else shown[: length - 3] + "..."


def quote(text: object) -> str:
    return f'"{shorten(str(text))}"'


def show(value: object) -> str:
    """Any value for a message, even one from a plugin whose `repr` fails."""
    try:
        return shorten(repr(value))
    except Exception:
        return f"a {type(value).__name__}"


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """The end of a message about an unknown name: the nearest one, or `otherwise`, or a few."""
    import difflib

    names, name = sorted(known), name[:QUOTED_CHARACTERS].lower()
    if nearest := difflib.get_close_matches(name, names, n=1):
        return f'did you mean "{nearest[0]}"?'
    if otherwise:
        return otherwise
    if len(names) > MOST_LISTED:
        nearest = difflib.get_close_matches(name, names, cutoff=0)
        return f"the nearest of the {len(names)} are {', '.join(nearest)}"
    return "choose from " + ", ".join(names) if names else "there is none to choose from"
