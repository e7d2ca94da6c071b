"""Running work that may call a plugin's endless loop."""

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, wait
from types import FrameType
from typing import TypeVar

from anymove.board.errors import PluginError

T = TypeVar("T")

_LOOK_SECONDS = 0.1
_NOT_PLUGINS = {"anymove", "pluggy", *sys.stdlib_module_names}


class StuckError(PluginError):
    """One call of a plugin that does not return."""


def run_watched(work: Callable[[], T], patience: Callable[[], float]) -> T:
    """The work may take any time, but no one call of a plugin more than `patience()` seconds."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    # Looks are counted in place of the clock, which also runs while the machine is busy or asleep.
    call, looks = None, 0
    while not wait([future], _LOOK_SECONDS).done:
        frames = _plugin_frames(thread)
        before, call = call, frames[0][0] if frames else None
        looks = looks + 1 if call and call is before else 0
        if (seconds := looks * _LOOK_SECONDS) > patience():
            _stop(thread)
            raise _stuck(frames, seconds)
    return future.result()


def _plugin_frames(thread: threading.Thread) -> list[tuple[FrameType, int]]:
    """Each with its line, the outermost first."""
    top = sys._current_frames().get(thread.ident or 0)
    return [
        (frame, line)
        for frame, line in (traceback.walk_stack(top) if top else ())
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in _NOT_PLUGINS
    ][::-1]


def _stop(thread: threading.Thread) -> None:
    """`SystemExit` passes `except Exception`. A thread that sleeps gets it on waking."""
    raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
    raise_in(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit))


def _stuck(frames: list[tuple[FrameType, int]], seconds: float) -> StuckError:
    code = frames[0][0].f_code
    lines = [line for frame, line in frames if frame.f_code.co_filename == code.co_filename]
    # A jump back to the top of a loop may have no line.
    line = lines[-1] or code.co_firstlineno
    return StuckError(
        f"a plugin ({code.co_filename}, line {line}) was stopped, since it had not returned "
        f"after {seconds:.0f} s; is there an endless loop?"
    )
