"""Starting the engine on the standard streams."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from types import ModuleType
from typing import BinaryIO

from anymove.host.streams import reserve_input
from anymove.uci.channel import Channel
from anymove.uci.engine import Engine
from anymove.uci.options import Value
from anymove.uci.session import Line, Session, read_lines


def serve(
    output: BinaryIO,
    *,
    script: Sequence[str] = (),
    presets: Mapping[str, Value] | None = None,
    plugins: tuple[str | ModuleType, ...] = (),
) -> bool:
    """Obey standard input, or else the lines of `script`. False if one of those was refused."""
    commands = reserve_input()
    channel = Channel(output)
    session = Session(Engine(channel, presets or {}, plugins), channel)
    if not script and commands.isatty():
        print(
            'anymove is waiting for UCI commands such as "uci"; see anymove --help', file=sys.stderr
        )
    session.run(map(Line, script) if script else read_lines(commands))
    with suppress(OSError):  # The client may have gone.
        output.close()
    return not (script and session.failed)
