"""A Python function from a FEN, or from a FEN and the moves since, to the legal moves.

One that is given by name runs in a process of its own, so that a hang, or a crash in compiled code,
cannot end the check.
"""

import importlib
import inspect
import json
import math
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from operator import attrgetter

from anymove.board.errors import OptionError, quote, show
from anymove.host.finding.plugin_files import run_file
from anymove.host.streams import reserve_input, reserve_output
from anymove.offers.offer import PLUGIN_FAULTS, describe
from anymove.testing.subjects.pipe import Pipe

MoveFunction = Callable[..., object]

_PROGRAM = f"from {__name__} import serve; serve()"
# Begins the line that says, in place of an answer, why the function cannot be loaded.
_REFUSAL = "\0"


class Function:
    """A function that is called in this process."""

    timeout = math.inf

    def __init__(self, function: MoveFunction) -> None:
        if not callable(function):
            raise OptionError(f"the function must be callable, or its name, not {show(function)}")
        self.name: str = getattr(function, "__name__", None) or show(function)
        self._function = function
        self._wants_history = False
        with suppress(TypeError, ValueError):  # Compiled code may not tell its parameters.
            second = [*inspect.signature(function).parameters.values()][1:2]
            self._wants_history = any(
                each.name == "moves" and each.default is each.empty for each in second
            )

    def answer(self, question: str) -> str:
        """The line that a pipe would answer with."""
        fen, _, moves = question.partition(" moves ")
        try:
            if self._wants_history:
                return json.dumps(_with_history(_plain(self._function(fen, moves.split()))))
            if isinstance(answer := self._function(fen), str):
                return " ".join(answer.split())
            return json.dumps(_plain(answer))
        except PLUGIN_FAULTS as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            how = f"raised {type(error).__name__} in {place.filename}, line {place.lineno}"
            return json.dumps({"error": f"{how}\n{place.line}\n{describe(error)}"})


def _with_history(answer: object) -> object:
    if isinstance(answer, dict) and answer.keys() & {"moves", "declined", "error"}:
        return answer | {"history": True}
    return {"moves": answer, "history": True}


def _plain(answer: object) -> object:
    """What JSON can hold, with every move as its text."""
    if isinstance(answer, Mapping):
        is_nested = "moves" in answer
        return {str(key): _plain(each) if is_nested else str(each) for key, each in answer.items()}
    if isinstance(answer, str | int | None):
        return answer
    return [*map(str, answer)] if isinstance(answer, Iterable) else show(answer)


class NamedFunction(Pipe):
    """`name` is FILE:NAME or MODULE:NAME."""

    def __init__(self, name: str, timeout: float) -> None:
        super().__init__(name, [sys.executable, "-P", "-c", _PROGRAM, name], timeout)

    def answer(self, question: str) -> str:
        if (line := super().answer(question)).startswith(_REFUSAL + '"'):
            raise OptionError(json.loads(line.removeprefix(_REFUSAL)))
        return line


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
        function: MoveFunction = attrgetter(attribute)(module)
    except AttributeError:
        raise OptionError(f"{quote(source)} has no function {quote(attribute)}") from None
    return function


def serve() -> None:
    name = sys.argv.pop()
    questions, answers = reserve_input(), reserve_output()
    try:
        answer = Function(_load(name)).answer
    except OptionError as error:
        answers.write(f"{_REFUSAL}{json.dumps(str(error))}\n".encode())
        answers.flush()
        return
    for question in questions:
        answers.write(answer(question.decode().strip()).encode() + b"\n")
        answers.flush()
