"""FEN, X-FEN and Shredder FEN, with or without the operations of EPD."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from anymove.board.errors import NotationError, quote
from anymove.board.limits import MAX_COUNTER, MAX_RECORD_BYTES, MAX_TALLIES, whole_number
from anymove.board.piece import Color
from anymove.board.setup import Setup
from anymove.board.shape.board import USUAL, Board
from anymove.board.shape.square import (
    ALL_SQUARES,
    FILE_NAMES,
    SQUARE_NAMES,
    SQUARES_BY_NAME,
    parse_square,
)
from anymove.notation.epd import STANDARD_OPCODE, Operation, parse_operations
from anymove.notation.lines import PADDING
from anymove.notation.placement import parse_placement, write_placement

_TURNS = {"w": Color.WHITE, "b": Color.BLACK}
_OPENING_QUOTES, _CLOSING_QUOTES = "\"'\u201c\u2018", "\"'\u201d\u2019"
_SQUARE = "[a-p][0-9]{1,2}"
_NUMBER = "[0-9]{1,9}"
_EN_PASSANT = re.compile(rf"-|({_NUMBER})|({_SQUARE})({_SQUARE})?")
_BOTH_NUMBERS = re.compile(rf"\s++{_NUMBER}\s++{_NUMBER}(?![^\s;])")
_RIGHTS = "castling", "en_passant"


class _Field(NamedTuple):
    name: str
    pattern: re.Pattern[str]
    least: int
    most: int


def _field(name: str, pattern: str, least: int = 0, most: int = 1) -> _Field:
    return _Field(name, re.compile(rf"\s*+({pattern})(?![^\s;])"), least, most)


_WORD = r"[^\s;]++"
# Anything but the next field or an operation, so that a mistyped number is refused as a number.
_COUNTER = r"(?!\+[0-9]+\+)[^\s;#\[A-Za-z][^\s;]*+"
# Every field that a FEN may have, in its order.
_FIELDS = (
    _field("placement", _WORD, least=1),
    _field("side to move", _WORD, least=1),
    _field("castling", _WORD, least=1),
    _field("en passant", _WORD, least=1),
    # What is left of a condition's counter: "3+3", or as pychess has it "3.3".
    _field(
        "left",
        rf"{_NUMBER}(?:\+{_NUMBER}|\.{_NUMBER}(?={_BOTH_NUMBERS.pattern}))",
        most=MAX_TALLIES,
    ),
    # A condition's clock or set of marks, as "count=12" or "unmoved=e1,e8".
    _field("named", rf"[a-z][a-z-]+=(?:{_NUMBER}|{_SQUARE}(?:,{_SQUARE})*)", most=2 * MAX_TALLIES),
    _field("hmvc", _COUNTER),
    _field("fmvn", _COUNTER),
    # What is used of a counter, as lichess has it: "+0+0".
    _field("used", rf"\+{_NUMBER}\+{_NUMBER}"),
)
# The pockets as a last word. Without brackets, only its letters tell it from an operation.
_LAST_POCKETS = re.compile(r"\s*+(;\s*+)?(?:\[([A-Za-z]*+|-)\]|([A-Za-z]++))\s*+(?![^;#])")


def parse_fen(text: str, board: Board | None = USUAL) -> Setup:
    """A FEN as plain values, which no rules have looked at. `board` is the one that is expected.

    >>> parse_fen("k2/3/2K b - -", None).board
    <Board of 3 files and 3 ranks>
    """
    return parse_record(text, board)[0]


def parse_record(
    text: str, board: Board | None, features: Collection[str] = _RIGHTS, letters: str = ""
) -> tuple[Setup, list[Operation]]:
    """Read a FEN or a line of EPD, of any size. Whether it is possible is for the rules to say.

    `board` is the one that is expected, which tells a pocket from one more rank. `features` are
    those of the rules, and `letters` those of the men that could be in a pocket.
    """
    if len(text) > MAX_RECORD_BYTES:
        raise NotationError("the FEN is longer than the limit of 1 MiB")
    fields, rest = _split(text, board, has_rights=any(each in features for each in _RIGHTS))
    men, extras = parse_placement(fields["placement"][0], board)
    if fields["left"] and fields["used"]:
        raise NotationError("the FEN has its counters twice, as in 3+3 and as in +0+0")
    if pairs := fields["left"] or fields["used"]:
        extras["counters"] = tuple(tuple(map(int, re.findall(_NUMBER, each))) for each in pairs)
        extras["counts_up"] = bool(fields["used"])
    for name, value in (each.split("=") for each in fields["named"]):
        if value.isdigit():
            extras.setdefault("clocks", {})[name] = int(value)
        else:
            extras.setdefault("marks", {})[name] = frozenset(map(parse_square, value.split(",")))
    operations = parse_operations(_take_pockets(rest, extras, letters, "pockets" in features))
    if "pockets" in features:
        _refuse_stray_pockets(operations, letters)
    counters = {"hmvc": "".join(fields["hmvc"]) or "0", "fmvn": "".join(fields["fmvn"]) or "1"}
    counters.update(operation for operation in operations if operation.opcode in counters)
    setup = Setup(
        men,
        _parse_turn(fields["side to move"][0]),
        parse_castling(fields["castling"][0]),
        _parse_en_passant(fields["en passant"][0], extras, "en_passant" in features),
        whole_number(counters["hmvc"], "the halfmove clock", 0, MAX_COUNTER, NotationError),
        whole_number(counters["fmvn"], "the move number", 0, MAX_COUNTER, NotationError) or 1,
        **extras,
    )
    return setup, operations


def _split(text: str, board: Board | None, has_rights: bool) -> tuple[dict[str, list[str]], str]:
    """The words of each field, and what follows the last."""
    rest, at = _unquoted(text.strip(PADDING)), 0
    fields: dict[str, list[str]] = {}
    for name, pattern, least, most in _FIELDS:
        if name == "castling" and not has_rights and _BOTH_NUMBERS.match(rest, at):
            rest, at = f"- -{rest[at:]}", 0
        words = fields[name] = []
        while len(words) < most and (match := pattern.match(rest, at)):
            words.append(match[1])
            at = match.end()
        if len(words) < least:
            for placement in fields["placement"]:
                parse_placement(placement, board)  # If this is no FEN at all, that says more.
            raise NotationError(f"the FEN {quote(text.strip())} has no {name} field")
    return fields, rest[at:]


def _take_pockets(rest: str, extras: dict[str, Any], letters: str, has_pockets: bool) -> str:
    match = _LAST_POCKETS.match(rest)
    # After a semicolon, a word such as "QR" is more likely a label, unless there are pockets.
    if not match or (match[3] or "").lower().strip(letters) or (match[1] and not has_pockets):
        return rest
    if extras.get("pockets"):
        raise NotationError(f"the FEN has pockets twice: {quote(match[0].strip('; '))} follows it")
    extras["pockets"] = (match[3] or match[2]).strip("-")
    return rest[match.end() :]


def _refuse_stray_pockets(operations: list[Operation], letters: str) -> None:
    """An opcode is passed over, and pockets must not be. One such as `nps 100` has a value."""
    for opcode, operands in operations:
        has_value = operands[:1].isdigit() or operands.startswith('"')
        if not (opcode.lower().strip(letters) or has_value or STANDARD_OPCODE.fullmatch(opcode)):
            problem = f"{quote(opcode)} among the operations may be the pockets"
            raise NotationError(f"{problem}; write them in brackets after the board")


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


def _parse_en_passant(field: str, extras: dict[str, Any], is_used: bool) -> int | None:
    """A number is kept as text, for a condition that has its own use for this field.

    Where there is no en passant, Cute Chess may write a square past the edge. The rules drop it.
    """
    if field == "-":
        return None
    match = _EN_PASSANT.fullmatch(field)
    known = extras["board"].numbers if is_used else ALL_SQUARES
    if not match or any(at and SQUARES_BY_NAME.get(at) not in known for at in match.groups()[1:]):
        raise bad_en_passant(field)
    if match[1]:
        extras["fields"] = {"en_passant": field}
    if match[3]:
        extras["en_passant_victim"] = SQUARES_BY_NAME[match[3]]
    return SQUARES_BY_NAME.get(match[2])


def bad_en_passant(field: str) -> NotationError:
    return NotationError(f'the en passant field must be "-" or a square, not {quote(field)}')


def write_fen(setup: Setup) -> str:
    """The reverse of `parse_fen`.

    >>> write_fen(parse_fen("k2/3/2K b - -", None))
    'k2/3/2K b - - 0 1'
    """
    if not (setup.fields or setup.counts_up):
        return f"{write_fields(setup)} {setup.halfmove_clock} {setup.fullmove_number}"
    names = "halfmove_clock", "fullmove_number"
    numbers = (setup.fields.get(name, str(getattr(setup, name))) for name in names)
    used = (f"+{white}+{black}" for white, black in setup.counters if setup.counts_up)
    return " ".join(filter(None, [write_fields(setup), *numbers, *used]))


def write_epd(setup: Setup) -> str:
    """The four fields, with the counters as the operations that EPD has for them."""
    return f"{write_fields(setup)} hmvc {setup.halfmove_clock}; fmvn {setup.fullmove_number};"


def write_fields(setup: Setup) -> str:
    """The four fields that say what the position is, and those of conditions."""
    en_passant = "-" if setup.en_passant is None else SQUARE_NAMES[setup.en_passant]
    fields = f"{write_placement(setup)} {'wb'[setup.turn]} {setup.castling or '-'} "
    if setup.en_passant_victim is not None:
        en_passant += SQUARE_NAMES[setup.en_passant_victim]
    if not (setup.counters or setup.marks or setup.clocks or setup.fields):
        return fields + en_passant
    more = [setup.fields.get("en_passant", en_passant)]
    more += [f"{white}+{black}" for white, black in setup.counters if not setup.counts_up]
    for name, squares in setup.marks.items():
        if squares:
            more.append(f"{name}={','.join(SQUARE_NAMES[at] for at in sorted(squares))}")
    return fields + " ".join(more + [f"{name}={number}" for name, number in setup.clocks.items()])
