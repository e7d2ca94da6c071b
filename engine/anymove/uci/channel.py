"""The engine's output: ASCII lines, flushed at once, and one answer for each `go`."""

import threading
import time
from typing import BinaryIO, NamedTuple

from anymove.board.errors import shorten
from anymove.board.limits import MAX_RECORD_BYTES
from anymove.board.move import NULL_MOVE
from anymove.notation.dialects import UCI


class Answer(NamedTuple):
    """A chosen move that has not been sent yet, or None if there is none."""

    move: str | None
    ponder: str | None
    nodes: int
    asked_at: float
    score: str


class Channel:
    """Safe to use from any thread. `failure` is set once nothing more can be written."""

    def __init__(self, stream: BinaryIO) -> None:
        self.failure: OSError | None = None
        self.protocol = UCI
        self._stream = stream
        self._lock = threading.RLock()
        self._held: Answer | None = None
        self._timer: threading.Timer | None = None

    def send(self, text: str) -> None:
        with self._lock:
            try:
                self._stream.write(f"{text}\n".encode("ascii", "backslashreplace"))
                self._stream.flush()
            except OSError as error:
                self.failure = error

    def report(self, message: str) -> None:
        self.send("info string " + shorten(" ".join(message.split()), MAX_RECORD_BYTES))

    def hold(self, answer: Answer) -> None:
        """Keep an answer until `release`."""
        self._held = answer

    def preview(self) -> None:
        """Send the `info` line of the answer that is held, and go on holding it."""
        if self._held and (lines := self._info(self._held)):
            self.send("\n".join(lines))

    def release(self, after_seconds: float = 0) -> None:
        """Send the answer that is held, if there is one: now, or later unless released sooner."""
        with self._lock:
            if self._timer:
                self._timer.cancel()
                self._timer = None
            if self._held and after_seconds:
                self._timer = threading.Timer(after_seconds, self._expire, [self._held])
                self._timer.daemon = True
                self._timer.start()
            elif self._held:
                answer, self._held = self._held, None
                ponder = f" ponder {answer.ponder}" if answer.ponder else ""
                last = f"bestmove {answer.move}{ponder}" if answer.move else self.protocol.no_move
                self.send("\n".join([*self._info(answer), last]))

    def _expire(self, answer: Answer) -> None:
        with self._lock:
            if self._held is answer:  # A timer may fire just as it is cancelled.
                self.release()

    def _info(self, answer: Answer) -> list[str]:
        if not answer.move and self.protocol is not UCI:  # Only UCI has a null move for `pv`.
            return []
        elapsed = int(1000 * (time.monotonic() - answer.asked_at))
        # Cute Chess takes depth 0 for a forced move, on which it adjudicates nothing.
        # LiGround shows no line without `multipv`.
        figures = f"score {answer.score} time {elapsed} nodes {answer.nodes}"
        return [f"info depth 1 multipv 1 {figures} pv {answer.move or NULL_MOVE}"]
