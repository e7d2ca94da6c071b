"""FEN, X-FEN and Shredder FEN, with or without the operations of EPD."""

import re
from functools import lru_cache
from typing import Any

from anymove.board.errors import NotationError, quote
from anymove.board.limits import MAX_COUNTER, MAX_RECORD_BYTES, whole_number
from anymove.board.piece import Color, Piece
from anymove.board.setup import Setup
from anymove.board.square import SQUARE_NAMES, SQUARES_BY_NAME
from anymove.notation.epd import Operation, parse_operations
from anymove.notation.lines import PADDING

_FIELDS = ("placement", "side to move", "castling", "en passant")
_TURNS = {"w": Color.WHITE, "b": Color.BLACK}
_OPENING_QUOTES, _CLOSING_QUOTES = "\"'\u201c\u2018", "\"'\u201d\u2019"
_FIELD = re.compile(r"\s*([^\s;]+)")
_COUNTER = re.compile(r"\s*(?!\+[0-9]+\+)([^\s;#A-Za-z][^\s;]*)")
# A condition's counter, as in three-check: "3+3" before the clocks, or lichess's "+0+0" after.
_TALLY = re.compile(r"\s*([0-9]{1,9})\+([0-9]{1,9})(?![^\s;])")
_TALLY_UP = re.compile(r"\s*\+([0-9]{1,9})\+([0-9]{1,9})(?![^\s;])")
# Pockets in brackets, or as a ninth rank.
_POCKETS = re.compile(r"((?:[^/\[]*/){7}[^/\[]*)(?:\[([A-Za-z]*|-)\]|/([A-Za-z]*))")


def parse_fen(text: str) -> Setup:
    return parse_record(text)[0]


def parse_record(text: str) -> tuple[Setup, list[Operation]]:
    """Read a FEN or a line of EPD. Whether the position is possible is for the rules to say."""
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
            board, extras = _split_placement(fields[0])
            men = _parse_placement(board)
    tallies = []
    while match := _TALLY.match(rest):
        tallies.append((int(match[1]), int(match[2])))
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
    if (
        len(fields[3]) == 4
        and fields[3][:2] in SQUARES_BY_NAME
        and fields[3][2:] in SQUARES_BY_NAME
    ):
        fields[3], extras["en_passant_victim"] = fields[3][:2], SQUARES_BY_NAME[fields[3][2:]]
    operations = parse_operations(rest)
    counters.update(operation for operation in operations if operation.opcode in counters)
    setup = Setup(
        men,
        _parse_turn(fields[1]),
        parse_castling(fields[2]),
        _parse_en_passant(fields[3]),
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


def _split_placement(field: str) -> tuple[str, dict[str, Any]]:
    """The ranks alone, and the pockets and the marks of promoted men that were written in them."""
    extras: dict[str, Any] = {}
    if match := _POCKETS.fullmatch(field):
        field, extras["pockets"] = match[1], (match[2] or match[3] or "").strip("-")
    if "~" in field:
        unmarked = re.sub("(?<=[A-Za-z])~", "", field)
        others = _parse_placement(re.sub("[A-Za-z]~", "X", re.sub("[A-Za-z](?!~)", "x", field)))
        extras["promoted"] = frozenset(at for at, man in others.items() if str(man) == "X")
        field = unmarked
    return field, extras


def _parse_placement(field: str) -> dict[int, Piece]:
    rows = field.split("/", 8)
    if len(rows) != 8:
        raise NotationError(
            f"the placement {quote(field)} needs 8 ranks, not {field.count('/') + 1}"
        )
    men: dict[int, Piece] = {}
    for rank, row in enumerate(reversed(rows)):
        men.update(_parse_rank(row, rank))
    return men


@lru_cache(maxsize=4096)  # The lines of a book repeat the same few ranks.
def _parse_rank(row: str, rank: int) -> tuple[tuple[int, Piece], ...]:
    men = []
    file = 0
    for symbol in row:
        if symbol in "123456789":
            file += int(symbol)
        elif symbol.isascii() and symbol.isalpha():
            color = Color.WHITE if symbol.isupper() else Color.BLACK
            if file < 8:
                men.append((8 * rank + file, Piece(color, symbol.lower())))
            file += 1
        else:
            raise NotationError(f"rank {rank + 1} of the placement has a stray {quote(symbol)}")
    if file != 8:
        raise NotationError(f"rank {rank + 1} has {file} squares")
    if re.search("[0-9]{2}", row):
        raise NotationError(f"rank {rank + 1} of the placement has two digits in a row")
    return tuple(men)


def _parse_turn(field: str) -> Color:
    if field.lower() not in _TURNS:
        raise NotationError(f'the side to move must be "w" or "b", not {quote(field)}')
    return _TURNS[field.lower()]


def parse_castling(field: str) -> str:
    if field == "-":
        return ""
    if field.strip("KQABCDEFGHkqabcdefgh") or len(set(field)) != len(field):
        raise NotationError(
            f'the castling field must be "-", or KQkq or file letters once each, not {quote(field)}'
        )
    return field


def _parse_en_passant(field: str) -> int | None:
    if field != "-" and field not in SQUARES_BY_NAME:
        raise NotationError(f'the en passant field must be "-" or a square, not {quote(field)}')
    return SQUARES_BY_NAME.get(field)


def write_fen(setup: Setup) -> str:
    used = "".join(f" +{white}+{black}" for white, black in setup.counters if setup.counts_up)
    return f"{write_fields(setup)} {setup.halfmove_clock} {setup.fullmove_number}{used}"


def write_epd(setup: Setup) -> str:
    """The four fields, with the counters as the operations that EPD has for them."""
    return f"{write_fields(setup)} hmvc {setup.halfmove_clock}; fmvn {setup.fullmove_number};"


def write_fields(setup: Setup) -> str:
    """The four fields that say what the position is, without the counters."""
    en_passant = "-" if setup.en_passant is None else SQUARE_NAMES[setup.en_passant]
    if setup.en_passant_victim is not None:
        en_passant += SQUARE_NAMES[setup.en_passant_victim]
    pockets = "" if setup.pockets is None else f"[{setup.pockets}]"
    fields = f"{_write_placement(setup)}{pockets} {'wb'[setup.turn]} {setup.castling or '-'}"
    fields += f" {en_passant}"
    if setup.counters and not setup.counts_up:
        fields += "".join(f" {white}+{black}" for white, black in setup.counters)
    return fields


def _write_placement(setup: Setup) -> str:
    symbols = ["1"] * 64
    for square, (color, letter) in setup.men.items():
        symbols[square] = letter if color else letter.upper()
    for square in setup.promoted:
        symbols[square] += "~"
    placement = "/".join(["".join(symbols[start : start + 8]) for start in range(56, -1, -8)])
    for run in range(8, 1, -1):
        placement = placement.replace("1" * run, str(run))
    return placement
