"""The operations that follow the fields of an EPD record, such as `bm Nf3; id "one";`."""

import re
from contextlib import suppress
from typing import NamedTuple

from anymove.board.errors import NotationError, quote

_OPERATION = re.compile(r'([A-Za-z]\w*+)([^;"]*+(?:"[^"]*+"[^;"]*+)*)(;|\Z)', re.ASCII)
_ESCAPE = re.compile(r'\\[\\"]')
_OUTSIDE_GAP = re.compile(r"[^\s;]")
STANDARD_OPCODE = re.compile(
    r"ac[dns]|[abdps]m|[cv][0-9]|ce|eco|fmvn|hmvc|id|nic|noop|pv|rc|resign|draw_\w+|[Dd][0-9]+"
)
_SECOND_FEN = re.compile(r"(?:/[\w+*~]{1,48}+){2}(?:\[[\w-]*+\])?\s++[wb]\s")


class Operation(NamedTuple):
    opcode: str
    operands: str


def parse_operations(text: str) -> list[Operation]:
    """A quote that a backslash escapes is given as an apostrophe."""
    if '\\"' in text:
        # If this fails, the backslash is no escape but the end of a string, as in "C:\".
        with suppress(NotationError):
            return _split_operations(_ESCAPE.sub(lambda pair: pair[0][1].replace('"', "'"), text))
    return _split_operations(text)


def _split_operations(text: str) -> list[Operation]:
    operations: list[Operation] = []
    at = 0
    while (first := _OUTSIDE_GAP.search(text, at)) and first[0] != "#":
        at = first.start()
        match = _OPERATION.match(text, at)
        # With no semicolon anywhere, an unknown word is more likely a broken counter or a move.
        if not match or not (match[3] or ";" in text[:at] or STANDARD_OPCODE.fullmatch(match[1])):
            raise NotationError(
                f"{quote(text[at:].strip())} after the FEN is neither a halfmove clock, "
                "a move number nor an EPD operation"
            )
        if match[1] == "moves":
            raise NotationError('"moves" after the FEN would not be played; use PGN with a FEN tag')
        if '"' not in match[2] and _SECOND_FEN.search(match[2]):
            raise NotationError("a second position follows on the same line")
        operations.append(Operation(match[1], match[2].strip()))
        at = match.end()
    return operations
