"""Reading commands, and keeping them in order while `isready` and `stop` overtake a slow one."""

import re
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from contextvars import copy_context
from types import ModuleType
from typing import BinaryIO, NamedTuple

from anymove.board.errors import AnymoveError
from anymove.board.limits import MAX_RECORD_BYTES
from anymove.host.streams import reserve_input, writing
from anymove.notation.dialects import UCI, Dialect
from anymove.offers.offer import describe
from anymove.uci.channel import Channel
from anymove.uci.engine import Engine
from anymove.uci.options import Value
from anymove.uci.tasks import Task

_WORD = re.compile(r"[^\s\0\x1a\ufeff\udc80-\udcff]+")
_HEAD_OF_LONG_LINE = 256
_STOPPING_SECONDS = 1


class Line(NamedTuple):
    """Of a line past the limit, only the head is kept."""

    text: str
    too_long: bool = False


class _Command(NamedTuple):
    name: str
    arguments: str
    too_long: bool
    stops_before: int


class _StoppedError(BaseException):
    """Raised inside a task to end it. As an `Exception` it would be blamed on a plugin."""


def serve(
    output: BinaryIO,
    *,
    script: Sequence[str] = (),
    presets: Mapping[str, Value] | None = None,
    plugins: tuple[str | ModuleType, ...] = (),
    dialect: Dialect = UCI,
) -> bool:
    """Obey standard input, or else the lines of `script`. False if one of those was refused."""
    commands = reserve_input()
    channel = Channel(output)
    session = Session(Engine(channel, presets or {}, plugins, dialect), channel)
    if not script and commands.isatty():
        print(
            'anymove is waiting for UCI commands such as "uci"; see anymove --help', file=sys.stderr
        )
    session.run(map(Line, script) if script else read_lines(commands))
    with suppress(OSError):  # The client may have gone.
        output.close()
    if channel.failure:
        with writing("standard output"):
            raise channel.failure
    return not (script and session.failed)


def read_lines(stream: BinaryIO) -> Iterator[Line]:
    longest = MAX_RECORD_BYTES + len(b"\r\n")
    try:
        while raw := stream.readline(longest):
            too_long = len(raw) > MAX_RECORD_BYTES and len(raw.rstrip(b"\r\n")) > MAX_RECORD_BYTES
            head = raw[:_HEAD_OF_LONG_LINE] if too_long else raw
            yield Line(head.decode("utf-8", "surrogateescape"), too_long)
            while too_long and raw and not raw.endswith(b"\n"):
                raw = stream.readline(longest)
    except OSError:  # A terminal or a pipe that has gone is the end of input.
        return


class Session:
    """Ordinary commands run on the reading thread, so that a move costs no hand-over."""

    def __init__(self, engine: Engine, channel: Channel) -> None:
        self.failed = False
        self._engine = engine
        self._channel = channel
        self._lock = threading.Lock()
        self._worker: threading.Thread | None = None
        self._backlog: deque[_Command] = deque()
        self._stops = 0

    def run(self, lines: Iterable[Line]) -> None:
        """Until `quit` or the end of input, which let earlier commands finish but end a wait."""
        for line in lines:
            name, arguments = self._split(line.text)
            if name == "quit" or self._channel.failure:
                break
            if name or line.too_long:
                self._submit(_Command(name, arguments, line.too_long, self._stops))
        while worker := self._worker:
            worker.join(0.2)  # On Windows, Ctrl-C cannot end a wait that has no limit.
        self._channel.release()
        if farewell := self._channel.protocol.farewell:
            self._channel.send(farewell)

    def _split(self, text: str) -> tuple[str, str]:
        """The first word that is a command, and what follows it. Unknown words are skipped."""
        for word in _WORD.finditer(text):
            if word[0] in self._engine.commands or word[0] == "quit":
                return word[0], text[word.end() :].strip(" \t\r\n\0\x1a")
        return "", ""

    def _submit(self, command: _Command) -> None:
        if command.name == "stop":
            self._stops += 1
            if worker := self._worker:
                worker.join(_STOPPING_SECONDS)  # So that what follows is answered in order.
        with self._lock:
            if self._worker and command.name == "isready":
                self._channel.send("readyok")
            elif self._worker:
                self._backlog.append(command)
            elif task := self._execute(command):
                self._worker = threading.Thread(
                    target=self._work, args=(task, command), daemon=True
                )
                self._worker.start()

    def _execute(self, command: _Command) -> Task | None:
        try:
            if not command.too_long:
                return self._engine.commands[command.name](command.arguments)
            self._engine.refuse_long_line(command.name)
        except AnymoveError as error:
            self._fail(error)
        return None

    def _work(self, task: Task | None, command: _Command) -> None:
        while task:
            last_line = self._perform(task, command)
            # Under the lock, so that what the client sends on seeing the last line finds us idle.
            with self._lock:
                if last_line:
                    self._channel.send(last_line)
                task = None
                while self._backlog and not task:
                    command = self._backlog.popleft()
                    task = self._execute(command)
                if not task:
                    self._worker = None

    def _perform(self, task: Task, command: _Command) -> str | None:
        def poll() -> None:
            if self._stops != command.stops_before or self._channel.failure:
                raise _StoppedError

        try:
            return copy_context().run(task, self._channel.send, poll)  # What it sets ends with it.
        except _StoppedError:
            return "info string stopped"
        except AnymoveError as error:
            self._fail(error)
        except BaseException as error:  # If this thread died, no later command would run.
            self._fail(AnymoveError(describe(error)))
        return None

    def _fail(self, error: AnymoveError) -> None:
        self.failed = True
        self._channel.report(f"error {error}")
