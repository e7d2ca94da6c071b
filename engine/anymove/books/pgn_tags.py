"""The tags of a PGN game. Only those that bear on the position must be well formed."""

import re
from typing import NamedTuple

NEEDED = frozenset({"fen", "variant", "pieces", "conditions"})
ROSTER = frozenset({"event", "site", "date", "round", "white", "black", "result"})

_OPENING = r'\[\s*+([\w+#=:-]++)\s*+["“]'
# A value runs to the quote before the bracket, since many programs do not escape inner quotes.
_TAG = re.compile(rf'{_OPENING}(?P<value>(?:(?!{_OPENING})(?:\\.|[^\\]))*?)["”]\s*+\]')
# A broken tag runs to its bracket, or else to its closing quote, or else as far as it can.
_BROKEN = re.compile(r'\[?\s*+([^\W\d]\w*+)(?!/)([^\[]*\]|[^\["]*+"[^\["]*+"|[^\[]*+)')
# The second line of a value that was wrapped, or a tag that lost its opening bracket.
_TAIL = re.compile(r'[^\W\d][^\[{;]*"\s*\]')


class Tag(NamedTuple):
    """`name` is in lower case, and `end` is where the tag ends in its line."""

    name: str
    value: str
    end: int
    is_sound: bool


def parse_tag(text: str, at: int) -> Tag | None:
    if tag := _TAG.match(text, at):
        value = re.sub(r'\\(["\\])', r"\1", tag["value"])
        return Tag(tag[1].lower().rstrip(":="), value, tag.end(), is_sound=True)
    if tag := _BROKEN.match(text, at):
        return Tag(tag[1].lower(), tag[2].strip(" \t\"']"), tag.end(), is_sound=False)
    return None


def is_tag_tail(text: str) -> bool:
    return text.endswith("]") and bool(_TAIL.fullmatch(text))
