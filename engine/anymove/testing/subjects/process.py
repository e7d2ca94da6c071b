"""Another program on a pipe, which may crash, hang or flood, and must not outlive us."""

import os
import shlex
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from io import BufferedReader
from queue import Empty, Full, Queue
from typing import cast

from anymove.board.errors import OptionError, quote
from anymove.testing.subjects.failures import CrashError

_LONGEST_LINE = 1 << 20
_CHUNKS_AHEAD = 100
_ERROR_LINES = 200
_SLICE_SECONDS = 0.2


class Process:
    """With `merged`, its standard error is read along with its output, as some engines need."""

    def __init__(
        self, words: Sequence[str], *, merged: bool = False, env: Mapping[str, str] | None = None
    ) -> None:
        self._guard = _start_guard()
        try:
            self._process = subprocess.Popen(
                words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT if merged else subprocess.PIPE,
                process_group=self._guard.pid if self._guard else None,
                env=env,
            )
        except (OSError, ValueError) as error:
            self._release_guard()
            reason = getattr(error, "strerror", None) or error
            raise OptionError(f"cannot start {quote(words[0])}: {reason}") from None
        self._closed = False
        self._lines: deque[str] = deque()
        self._chunks: Queue[list[str] | None] = Queue(_CHUNKS_AHEAD)
        self._errors: deque[str] = deque(maxlen=_ERROR_LINES)
        self._error_reader = threading.Thread(target=self._read_errors, daemon=True)
        self._error_reader.start()
        threading.Thread(target=self._read_output, daemon=True).start()

    @property
    def status(self) -> int | None:
        return self._process.poll()

    def has_output(self) -> bool:
        """Whether a line, or the end of the output, is waiting to be read."""
        return bool(self._lines) or not self._chunks.empty()

    def send(self, *lines: str) -> None:
        assert self._process.stdin
        with suppress(OSError):  # If it has gone, the next `read` says how.
            self._process.stdin.write("".join(f"{line}\n" for line in lines).encode())
            self._process.stdin.flush()

    def end_input(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def read(self, deadline: float) -> str | None:
        """The next line, or None if there is none by `deadline`. Raises `CrashError`."""
        has_ended = False
        while not self._lines:
            if (left := deadline - time.monotonic()) <= 0:
                return None
            try:
                chunk = self._chunks.get(timeout=min(left, _SLICE_SECONDS))
            except Empty:
                # A child of a program that has ended may still hold the pipe.
                chunk, has_ended = None if has_ended else [], self.status is not None
            if chunk is None:
                raise CrashError(self._ending(), list(self._errors))
            self._lines += chunk
        return self._lines.popleft()

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        process = self._process
        if sys.platform == "win32":
            with suppress(OSError):
                words = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
                subprocess.run(words, capture_output=True)
        self._release_guard()
        process.kill()
        process.wait()
        self.end_input()

    def _release_guard(self) -> None:
        if sys.platform != "win32" and self._guard:
            with suppress(OSError):  # A fork of this process may be holding its input open.
                os.killpg(self._guard.pid, signal.SIGKILL)
            self._guard.communicate()

    def _ending(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self._error_reader.join(1)
        if (status := self.status) is None:
            return "closed its output"
        if status < 0:
            return f"was killed by signal {-status} ({signal.strsignal(-status)})"
        return f"exited with status {status}"

    def _read_output(self) -> None:
        with cast(BufferedReader, self._process.stdout) as stream:
            rest = b""
            while not self._closed and (data := stream.read1()):
                *lines, rest = (rest + data).split(b"\n")
                if len(rest) > _LONGEST_LINE:
                    lines, rest = [*lines, rest], b""
                self._deliver([_text(line).strip() for line in lines])
        self._deliver([_text(rest).strip()] if rest else [])
        self._deliver(None)

    def _deliver(self, chunk: list[str] | None) -> None:
        while not self._closed:
            with suppress(Full):
                self._chunks.put(chunk, timeout=_SLICE_SECONDS)
                return

    def _read_errors(self) -> None:
        if stream := self._process.stderr:
            with stream:
                while line := stream.readline(_LONGEST_LINE):
                    self._errors.append(_text(line).rstrip())


def _start_guard() -> subprocess.Popen[bytes] | None:
    """The leader of a new process group, which kills the whole group once its input ends. So it
    does too when we are killed ourselves, and have no chance to tidy up."""
    if sys.platform == "win32":
        return None
    words, nowhere = ["/bin/sh", "-c", "read line; kill -KILL 0"], subprocess.DEVNULL
    return subprocess.Popen(
        words, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, process_group=0
    )


def _text(line: bytes) -> str:
    return line.decode("utf-8-sig", "replace")


def split_command(command: str) -> list[str]:
    """A path may hold spaces; anything else is split as a shell would."""
    if os.path.isfile(command):
        return [os.path.abspath(command)]
    try:
        words = shlex.split(command, posix=sys.platform != "win32")
    except ValueError as error:
        raise OptionError(f"cannot start {quote(command)}: {error}") from None
    if not words:
        raise OptionError("cannot start the subject: the command is empty")
    return [word.strip('"') for word in words] if sys.platform == "win32" else words


def join_command(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
