"""FEN, X-FEN and Shredder FEN, with or without the operations of EPD."""

import re
from typing import Any

from anymove.board.board import USUAL, Board
from anymove.board.errors import NotationError, quote
from anymove.board.limits import MAX_COUNTER, MAX_RECORD_BYTES, whole_number
from anymove.board.piece import Color
from anymove.board.setup import Setup
from anymove.board.square import FILE_NAMES, SQUARE_NAMES, SQUARES_BY_NAME, parse_square
from anymove.notation.epd import Operation, parse_operations
from anymove.notation.lines import PADDING
from anymove.notation.placement import parse_placement, write_placement

_FIELDS = ("placement", "side to move", "castling", "en passant")
_TURNS = {"w": Color.WHITE, "b": Color.BLACK}
_OPENING_QUOTES, _CLOSING_QUOTES = "\"'\u201c\u2018", "\"'\u201d\u2019"
_FIELD = re.compile(r"\s*([^\s;]+)")
_COUNTER = re.compile(r"\s*(?!\+[0-9]+\+)([^\s;#A-Za-z][^\s;]*)")
# A condition's counter, as in three-check: "3+3" before the clocks, or lichess's "+0+0" after.
_TALLY = re.compile(r"\s*([0-9]{1,9})\+([0-9]{1,9})(?![^\s;])")
_TALLY_UP = re.compile(r"\s*\+([0-9]{1,9})\+([0-9]{1,9})(?![^\s;])")
_SQUARE = "[a-p][0-9]{1,2}"
# A condition's clock or set of marks, as "count=12" or "unmoved=e1,e8".
_NAMED = re.compile(rf"\s*([a-z][a-z-]+)=(?:([0-9]{{1,9}})|({_SQUARE}(?:,{_SQUARE})*))(?![^\s;])")
_EN_PASSANT = re.compile(rf"-|([0-9]{{1,9}})|({_SQUARE})({_SQUARE})?")


def parse_fen(text: str, board: Board | None = USUAL) -> Setup:
    return parse_record(text, board)[0]


def parse_record(text: str, board: Board | None = USUAL) -> tuple[Setup, list[Operation]]:
    """Read a FEN or a line of EPD, of any size. Whether it is possible is for the rules to say.

    `board` is the one that is expected, which tells a pocket from one more rank.
    """
    if len(text) > MAX_RECORD_BYTES:
        raise NotationError("the FEN is longer than the limit of 1 MiB")
    rest = _unquoted(text.strip(PADDING))
    fields = []
    for name in _FIELDS:
        if not (match := _FIELD.match(rest)):
            raise NotationError(f"the FEN {quote(text.strip())} has no {name} field")
        fields.append(match[1])
        rest = rest[match.end() :]
        if name == "placement":
            men, extras = parse_placement(fields[0], board)
    tallies = []
    while match := _TALLY.match(rest):
        tallies.append((int(match[1]), int(match[2])))
        rest = rest[match.end() :]
    while match := _NAMED.match(rest):
        value = int(match[2]) if match[2] else frozenset(map(parse_square, match[3].split(",")))
        extras.setdefault("clocks" if match[2] else "marks", {})[match[1]] = value
        rest = rest[match.end() :]
    counters = {"hmvc": "0", "fmvn": "1"}
    for opcode in counters:
        if match := _COUNTER.match(rest):
            counters[opcode] = match[1]
            rest = rest[match.end() :]
    if not tallies and (match := _TALLY_UP.match(rest)):
        tallies, extras["counts_up"] = [(int(match[1]), int(match[2]))], True
        rest = rest[match.end() :]
    if tallies:
        extras["counters"] = tuple(tallies)
    operations = parse_operations(rest)
    counters.update(operation for operation in operations if operation.opcode in counters)
    setup = Setup(
        men,
        _parse_turn(fields[1]),
        parse_castling(fields[2]),
        _parse_en_passant(fields[3], extras),
        whole_number(counters["hmvc"], "the halfmove clock", 0, MAX_COUNTER, NotationError),
        whole_number(counters["fmvn"], "the move number", 0, MAX_COUNTER, NotationError) or 1,
        **extras,
    )
    return setup, operations


def _unquoted(text: str) -> str:
    if not text or text[0] not in _OPENING_QUOTES:
        return text
    closing = _CLOSING_QUOTES[_OPENING_QUOTES.index(text[0])]
    inner, found, rest = text[1:].partition(closing)
    if not found:
        raise NotationError(f"the quote that opens {quote(text)} is never closed")
    # The first quote after a space opens an operand, so the last one closes the whole record.
    if inner[-1:].isspace() and rest.endswith(closing):
        return text[1:-1].replace('""', '"')
    return f"{inner} {rest}"


def _parse_turn(field: str) -> Color:
    if field.lower() not in _TURNS:
        raise NotationError(f'the side to move must be "w" or "b", not {quote(field)}')
    return _TURNS[field.lower()]


def parse_castling(field: str, files: int = len(FILE_NAMES)) -> str:
    if field == "-":
        return ""
    letters = f"kq{FILE_NAMES[:files]}"
    if field.strip(letters + letters.upper()) or len(set(field)) != len(field):
        raise NotationError(
            f'the castling field must be "-", or KQkq or file letters once each, not {quote(field)}'
        )
    return field


def _parse_en_passant(field: str, extras: dict[str, Any]) -> int | None:
    """A number is kept as text, for a condition that has its own use for this field."""
    if field == "-":
        return None
    match = _EN_PASSANT.fullmatch(field)
    if not match or not SQUARES_BY_NAME.keys() >= set(filter(None, match.groups()[1:])):
        raise bad_en_passant(field)
    if match[1]:
        extras["fields"] = {"en_passant": field}
    if match[3]:
        extras["en_passant_victim"] = SQUARES_BY_NAME[match[3]]
    return SQUARES_BY_NAME.get(match[2])


def bad_en_passant(field: str) -> NotationError:
    return NotationError(f'the en passant field must be "-" or a square, not {quote(field)}')


def write_fen(setup: Setup) -> str:
    if not (setup.fields or setup.counts_up):
        return f"{write_fields(setup)} {setup.halfmove_clock} {setup.fullmove_number}"
    numbers = (setup.fields.get(name, str(getattr(setup, name))) for name in setup._fields[4:6])
    used = (f"+{white}+{black}" for white, black in setup.counters if setup.counts_up)
    return " ".join(filter(None, [write_fields(setup), *numbers, *used]))


def write_epd(setup: Setup) -> str:
    """The four fields, with the counters as the operations that EPD has for them."""
    return f"{write_fields(setup)} hmvc {setup.halfmove_clock}; fmvn {setup.fullmove_number};"


def write_fields(setup: Setup) -> str:
    """The four fields that say what the position is, and those of conditions."""
    en_passant = "-" if setup.en_passant is None else SQUARE_NAMES[setup.en_passant]
    fields = f"{write_placement(setup)} {'wb'[setup.turn]} {setup.castling or '-'} "
    if not vars(setup):
        return fields + en_passant
    if setup.en_passant_victim is not None:
        en_passant += SQUARE_NAMES[setup.en_passant_victim]
    more = [setup.fields.get("en_passant", en_passant)]
    more += [f"{white}+{black}" for white, black in setup.counters if not setup.counts_up]
    for name, squares in setup.marks.items():
        more += [f"{name}={','.join(SQUARE_NAMES[at] for at in sorted(squares))}"] * bool(squares)
    return fields + " ".join(more + [f"{name}={number}" for name, number in setup.clocks.items()])
