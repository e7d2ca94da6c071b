"""Where a plugin came from, and errors that point into it."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from types import FunctionType
from typing import Generic, NamedTuple, TypeVar

from anymove.board.errors import AnymoveError, PluginError, shorten, show
from anymove.board.shape.board import CURRENT, Board
from anymove.notation.fen import write_fen
from anymove.offers import caches
from anymove.rules.internals import state_of
from anymove.rules.position import Position
from anymove.rules.validation import setup_of

T = TypeVar("T")
R = TypeVar("R")

# A plugin that calls `sys.exit` must not take the engine with it.
PLUGIN_FAULTS = (Exception, SystemExit, GeneratorExit)

_ENGINE_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep
_MESSAGE_LENGTH = 300
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.+-]{0,63}")
# UCI clients cut an option's declaration at these words.
_UCI_WORDS = ("name", "type", "default", "min", "max", "var")
_ENDLESS = " (it asks for what depends on its own answer, such as legal moves or checks)"


class Source(NamedTuple):
    """A plugin's name, its file if it has one, and the distribution that installed it.

    `version` tells apart two runs of a file that was edited in between.
    """

    name: str
    file: str | None = None
    distribution: str | None = None
    version: object = None


class Offer(NamedTuple, Generic[T]):
    """Something that a hook returned, with a label such as `move generator "camel"`."""

    item: T
    label: str
    source: Source

    def identity(self) -> object:
        """Equal for two loads of one plugin, in any process, but not for two of one name."""
        if self.source.file and self.source.name != "__main__":
            return self.label, self.source.file, self.source.version
        return self.label, *map(_identity, self._parts())

    def fault(self, problem: str, code: object = None, fen: str | None = None) -> PluginError:
        """The error for a broken contract. `code` is the function or generator that broke it."""
        where = f" in the position {fen}" if fen else ""
        return fault(self.source, f"{self.label} {problem}{where}", code)

    def call(
        self,
        board: Board,
        where: str,
        function: Callable[..., R],
        *arguments: object,
        passed: type[AnymoveError] | tuple[type[AnymoveError], ...] = (),
    ) -> R:
        """Run the plugin's code on a board. What it raises is a `PluginError`, unless `passed`.

        The error says `where`, and gives the position if that is the first argument.
        """
        if board is not caches.board:
            caches.turn_to(board)
        token = None if CURRENT.get() is board else CURRENT.set(board)
        try:
            return function(*arguments)
        except PLUGIN_FAULTS as error:
            if isinstance(error, (PluginError, passed)):
                raise  # The former is from a plugin that this one called.
            fen = next(map(bare_fen, arguments[:1]), None)
            if isinstance(error, BreachError):
                raise self.fault(f"{error}{where}", error.code, fen) from None
            hint = _ENDLESS if isinstance(error, RecursionError) else ""
            # A function that takes other arguments never starts, so the error has no line in it.
            culprit = error if _locate(error, self.source.file)[1] else self._named_in(error)
            raise self.fault(f"raised {describe(error)}{hint}{where}", culprit, fen) from error
        finally:
            if token:
                CURRENT.reset(token)

    def _parts(self) -> Iterable[object]:
        return self.item if isinstance(self.item, tuple) else vars(self.item).values()

    def _named_in(self, error: BaseException) -> object:
        """That of its functions of which an error speaks."""
        functions = (each for each in self._parts() if isinstance(each, FunctionType))
        return next((f for f in functions if f"{f.__qualname__}()" in describe(error)), None)


class BreachError(Exception):
    """A broken contract, found inside `Offer.call`. `code` is what broke it."""

    code: object = None


def name_flaw(name: object) -> str | None:
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        return f"the name {show(name)} must be one word of letters, digits and _.+-"
    if name.lower() in _UCI_WORDS:
        return f'the name "{name}" is a keyword of UCI, and would be cut by a GUI'
    return None


def bare_fen(position: object) -> str | None:
    """A FEN for a message, for which no plugin is asked again."""
    return write_fen(setup_of(state_of(position))) if isinstance(position, Position) else None


def _identity(part: object) -> object:
    try:
        hash(part)
    except TypeError:
        return repr(part)
    return part


def fault(source: Source, problem: str, code: object = None) -> PluginError:
    file, line = _locate(code, source.file)
    place = f"{file}, line {line}" if line else file
    plugin = f'plugin "{source.name}" ({place})' if place else f'plugin "{source.name}"'
    return PluginError(f"{plugin}: {problem}")


def describe(error: BaseException) -> str:
    try:
        message = error.msg if isinstance(error, SyntaxError) else str(error)
    except PLUGIN_FAULTS:
        message = ""
    return type(error).__name__ + (f": {shorten(message, _MESSAGE_LENGTH)}" if message else "")


def _locate(code: object, file: str | None) -> tuple[str | None, int | None]:
    """The most telling file and line of an exception, a paused generator or a function."""
    if isinstance(code, SyntaxError) and code.filename:
        return code.filename, code.lineno
    if isinstance(code, BaseException):
        from traceback import walk_tb

        places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(code.__traceback__)]
        own = [place for place in places if place[0] == file]
        foreign = [
            place
            for place in places
            if not place[0].startswith((_ENGINE_FOLDER, "<")) and "pluggy" not in place[0]
        ]
        telling = own or foreign
        return telling[-1] if telling else (file, None)
    if frame := getattr(code, "gi_frame", None):
        return frame.f_code.co_filename, frame.f_lineno
    if body := getattr(code, "gi_code", None) or getattr(code, "__code__", None):
        return body.co_filename, body.co_firstlineno
    return file, None
