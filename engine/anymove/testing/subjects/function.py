"""A Python function from a FEN to its legal moves.

One that is given by name runs in a process of its own, so that a hang, or a crash in compiled code,
cannot end the check.
"""

import importlib
import json
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import reduce

from anymove.board.errors import OptionError, quote, show
from anymove.host.plugin_errors import PLUGIN_FAULTS, describe
from anymove.host.plugin_files import run_file
from anymove.host.streams import reserve_input, reserve_output
from anymove.testing.subjects.failures import CrashError, SubjectError, UnreadableError
from anymove.testing.subjects.move_list import MoveList, read_move_list
from anymove.testing.subjects.pipe import Pipe

MoveFunction = Callable[[str], object]

_PROGRAM = f"from {__name__} import serve; serve()"
_WANTED = (
    'A function returns moves whose str is UCI, such as "e2e4" and "e7e8q", or a mapping from each '
    "to the FEN after it."
)


class Function:
    """A function that is called in this process."""

    def __init__(self, function: MoveFunction) -> None:
        if not callable(function):
            raise OptionError(f"the function must be callable, or its name, not {show(function)}")
        self.name: str = getattr(function, "__name__", None) or show(function)
        self._function = function

    def ask(self, fen: str) -> MoveList:
        try:
            answer = self._function(fen)
            answer = list(answer) if isinstance(answer, Iterator) else answer
            moves = read_move_list(answer)
        except PLUGIN_FAULTS as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            how = f"raised {type(error).__name__} in {place.filename}, line {place.lineno}"
            raise CrashError(how, [place.line or "", describe(error)]) from None
        if moves is None:
            raise UnreadableError(fen, [show(answer)], _WANTED)
        return moves


class NamedFunction:
    """`name` is FILE:NAME or MODULE:NAME."""

    def __init__(self, name: str, timeout: float) -> None:
        self.name = name
        self._pipe = Pipe(name, [sys.executable, "-P", "-c", _PROGRAM, name], timeout)

    def ask(self, fen: str) -> MoveList:
        match json.loads(self._pipe.exchange(fen)):
            case ["crash", how, lines]:
                raise CrashError(how, lines)
            case ["error", message]:
                raise OptionError(message)
            case [_, moves, fens]:
                return MoveList(moves, fens)
        raise AssertionError

    def close(self) -> None:
        self._pipe.close()


def name_of(function: MoveFunction) -> str | None:
    """FILE:NAME, if a function can be found again by that."""
    name = getattr(function, "__qualname__", "<")
    module = sys.modules.get(getattr(function, "__module__", ""))
    if "<" in name or not (module and (file := getattr(module, "__file__", None))):
        return None
    return f"{module.__name__ if module.__package__ else file}:{name}"


def _load(name: str) -> MoveFunction:
    source, _, attribute = name.rpartition(":")
    if not source or not all(part.isidentifier() for part in attribute.split(".")):
        raise OptionError(f"a function is FILE:NAME or MODULE:NAME, not {quote(name)}")
    is_file = source.endswith(".py") or not all(map(str.isidentifier, source.split(".")))
    path = os.path.abspath(os.path.expanduser(source))
    if is_file and not os.path.isfile(path):
        raise OptionError(f"no file {quote(source)}")
    # It imports what it would when run as a script, or by `python -m`.
    sys.path[:0] = [os.path.dirname(path), os.getcwd()] if is_file else [os.getcwd()]
    try:
        module = run_file(path) if is_file else importlib.import_module(source)
    except PLUGIN_FAULTS as error:
        raise OptionError(f"cannot load {quote(source)}: {describe(error)}") from None
    try:
        function: MoveFunction = reduce(getattr, attribute.split("."), module)  # type: ignore[assignment]
    except AttributeError:
        raise OptionError(f"{quote(source)} has no function {quote(attribute)}") from None
    return function


def serve() -> None:
    name = sys.argv.pop()
    questions, answers = reserve_input(), reserve_output()
    function = None
    for question in questions:
        answer: list[object]
        try:
            function = function or Function(_load(name))
            answer = ["moves", *function.ask(question.decode().strip())]
        except SubjectError as error:
            answer = ["crash", error.how, error.last_lines]
        except OptionError as error:
            answer = ["error", str(error)]
        answers.write(json.dumps(answer).encode() + b"\n")
        answers.flush()
