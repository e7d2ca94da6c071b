"""The entry point: which command runs, and what its end means for the exit status."""

import atexit
import gc
import os
import sys
import warnings
from collections.abc import Sequence
from typing import BinaryIO

from anymove.board.errors import AnymoveError, AnymoveWarning
from anymove.cli.output.standard import printable
from anymove.cli.status import BAD_INPUT, DONE, INTERRUPTED
from anymove.host.streams import reserve_output

_UCI_SCRIPT_STARTS = ("genfens", "position", "setoption", "go")


def main() -> int:
    stream = reserve_output()
    # Loading rules makes many objects and no garbage. Old rules, as a server has, must still go.
    gc.set_threshold(100_000, 3, 3)
    atexit.register(gc.freeze)  # Collecting all that numba or joblib made would delay the exit.
    warnings.simplefilter("always", AnymoveWarning)
    warnings.filterwarnings("ignore", module="joblib.externals")  # About its own housekeeping.
    warnings.showwarning = _show_warning
    try:
        return _dispatch(sys.argv[1:], stream)
    except AnymoveError as error:
        _say(f"error: {error}")
        return BAD_INPUT
    except FileNotFoundError:
        try:
            os.getcwd()
        except FileNotFoundError:
            _say("error: the working directory no longer exists")
            return BAD_INPUT
        raise
    except BrokenPipeError:
        return DONE
    except KeyboardInterrupt:
        return INTERRUPTED


def _dispatch(words: Sequence[str], stream: BinaryIO) -> int:
    # A GUI starts the engine for every game, so that way in does without argparse.
    if not words or _is_uci_script(words[0]):
        from anymove.uci.session import serve

        return DONE if serve(stream, script=words) else BAD_INPUT
    from anymove.cli.dispatch import run_command

    return run_command(words, stream)


def _is_uci_script(first: str) -> bool:
    """OpenBench passes UCI commands as arguments. A lone word is more likely a mistyped command."""
    words = first.split()
    return len(words) > 1 and words[0] in _UCI_SCRIPT_STARTS


def _show_warning(message: Warning | str, *details: object, **more: object) -> None:
    _say(f"warning: {message}")


def _say(message: str) -> None:
    print("anymove:", printable(*message.split("\n")), file=sys.stderr)
