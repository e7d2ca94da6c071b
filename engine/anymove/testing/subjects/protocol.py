"""Finding out whether an engine speaks UCI, USI or UCCI."""

import time
from collections.abc import Iterable
from contextlib import closing, suppress

from anymove.notation.dialects import DIALECTS, UCI, Dialect, dialect_named
from anymove.rules.rules import Rules
from anymove.testing.subjects.failures import CrashError
from anymove.testing.subjects.process import Process, split_command


def protocol_for(command: str, rules: Rules, timeout: float) -> Dialect:
    """An engine may speak several. The dialect that was asked for comes first, or else UCI."""
    asked = dialect_named(rules.dialect)
    usual = [UCI, *(DIALECTS[name] for name in rules.variant.dialects)]
    protocols = [asked, UCI] if asked.form else usual
    return (protocols[1:] and first_spoken(command, protocols, timeout)) or protocols[0]


def first_spoken(command: str, protocols: Iterable[Dialect], timeout: float) -> Dialect | None:
    """All of them have `isready`, so an answer to that alone saves waiting for the timeout."""
    for protocol in protocols:
        with closing(Process(split_command(command), merged=True)) as process, suppress(CrashError):
            process.send(protocol.name, "isready")
            deadline = time.monotonic() + timeout
            while (line := process.read(deadline)) is not None and not line.endswith("readyok"):
                if line.endswith(f"{protocol.name}ok"):
                    return protocol
    return None
