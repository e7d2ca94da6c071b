"""Another program on a pipe, which may crash, hang or flood, and must not outlive us."""

import os
import shlex
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from queue import Empty, Full, Queue

from anymove.board.errors import OptionError, quote, shorten

_LONGEST_LINE = 1 << 14
_LINES_AHEAD = 1000
_SLICE_SECONDS = 0.2


class CrashError(Exception):
    """The program has ended."""


class Process:
    def __init__(self, command: str) -> None:
        try:
            # In its own group, whatever it starts can be ended along with it.
            self._process = subprocess.Popen(
                _words(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise OptionError(f"cannot start the engine {quote(command)}: {reason}") from None
        self.last_line = ""
        self._closed = False
        self._lines: Queue[bytes] = Queue(_LINES_AHEAD)
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, *lines: str) -> None:
        assert self._process.stdin
        self.last_line = ""
        with suppress(OSError):  # If it has gone, the next `read` says how.
            self._process.stdin.write("".join(f"{line}\n" for line in lines).encode())
            self._process.stdin.flush()

    def read(self, deadline: float) -> str | None:
        """The next line, or None if there is none by `deadline`. Raises `CrashError`."""
        while (left := deadline - time.monotonic()) > 0:
            try:
                raw = self._lines.get(timeout=min(left, _SLICE_SECONDS))
            except Empty:
                if self._process.poll() is None:
                    continue
                raw = b""  # It has ended, though a child of it still holds the pipe.
            if not raw:
                raise CrashError(self._ending())
            line = raw.decode("utf-8", "replace").strip()
            self.last_line = line or self.last_line
            return line
        return None

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        process = self._process
        with suppress(OSError):
            if sys.platform == "win32":
                subprocess.run(
                    ["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True
                )
            else:
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        assert process.stdin
        with suppress(OSError):
            process.stdin.close()

    def _ending(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        status = self._process.returncode
        how = "closed its output" if status is None else f"exited with status {status}"
        if status is not None and status < 0:
            how = f"was killed by signal {-status}"
        return how + (f' after "{shorten(self.last_line)}"' if self.last_line else "")

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as stream:
            raw = b"\n"
            while raw and not self._closed:
                raw = stream.readline(_LONGEST_LINE)
                while not self._closed:
                    with suppress(Full):
                        self._lines.put(raw, timeout=_SLICE_SECONDS)
                        break


def _words(command: str) -> list[str]:
    """A path may hold spaces; anything else is split as a shell would."""
    if os.path.isfile(command):
        return [os.path.abspath(command)]
    words = shlex.split(command, posix=sys.platform != "win32")
    if not words:
        raise ValueError("the command is empty")
    return [word.strip('"') for word in words] if sys.platform == "win32" else words
