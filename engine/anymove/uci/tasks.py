"""The commands that take a while, and run beside the reading of input."""

import os
import re
from collections.abc import Callable

from anymove.board.errors import OptionError
from anymove.board.limits import MAX_COUNT, MAX_SEED, whole_number
from anymove.notation.dialects import dialect_named
from anymove.rules.position import Position
from anymove.rules.rules import Rules

Send = Callable[[str], None]
Poll = Callable[[], None]
# A task sends its lines but returns the last. It calls `poll` often, which raises after a `stop`.
Task = Callable[[Send, Poll], str | None]

_GENFENS_USAGE = 'genfens needs "N seed S book None" or "N seed S book PATH"'


def perft_task(position: Position, depth: int) -> Task:
    spell = dialect_named(position.rules.dialect).write_move

    def run(send: Send, poll: Poll) -> str:
        if not depth:
            return "\nNodes searched: 1"
        total = 0
        for move in position.legal_moves():
            count = position.play(move).perft(depth - 1, poll=poll)
            total += count
            send(f"{spell(position.board, position.uci(move))}: {count}")
        return f"\nNodes searched: {total}"

    return run


def genfens_task(rules: Rules, arguments: str) -> Task:
    """OpenBench's way to ask an engine for openings."""
    from anymove.books.records import POLL
    from anymove.play.positions import random_positions

    words = arguments.split(None, 4)
    if (
        len(words) < 3
        or words[1] != "seed"
        or (words[3:] and (words[3], len(words)) != ("book", 5))
    ):
        raise OptionError(_GENFENS_USAGE)
    count = whole_number(words[0], "the number of positions", 0, MAX_COUNT)
    seed = whole_number(words[2], "the seed", -(1 << 63), MAX_SEED) & MAX_SEED
    book = _book_path(words[4]) if words[3:] else None
    write_fen = dialect_named(rules.dialect).write_fen
    skip_bad = "--skip-bad" in arguments.split()

    def run(send: Send, poll: Poll) -> None:
        POLL.set(poll)
        for position in random_positions(
            rules, count=count, seed=seed, where="playable", book=book, skip_bad=skip_bad
        ):
            poll()
            send(f"info string genfens {write_fen(position.setup())}")

    return run


def _book_path(text: str) -> str | None:
    """OpenBench may add words after the path, and the path may hold spaces."""
    first = text.split()[0]
    if first.lower() == "none":
        return None
    if first == "-":
        raise OptionError("genfens cannot read its book from standard input")
    ends = [word.end() for word in re.finditer(r"\S+", text[:4096])]
    paths = (text[:end].strip('"') for end in reversed(ends))
    return next(filter(os.path.isfile, paths), text)
