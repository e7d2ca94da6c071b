"""The first field of a FEN: the board, its men, and the pockets."""

import re
from collections import Counter
from functools import cache, lru_cache
from typing import Any, NamedTuple

from anymove.board.errors import NotationError, quote
from anymove.board.limits import MAX_SIDE
from anymove.board.piece import COLORS, Piece
from anymove.board.setup import Setup
from anymove.board.shape.board import USUAL, Board, board_of
from anymove.board.shape.square import ALL_SQUARES, NUMBERS

_POCKETS = re.compile(r"([^\[]*)\[([A-Za-z]*|-)\]")
_LETTERS = re.compile(r"[A-Za-z]*")
_ITEM = re.compile(r"([1-9][0-9]{0,8})|(\+?[A-Za-z])(~?)|(.)", re.DOTALL)
_LONGEST_ROW = 100


class _Row(NamedTuple):
    width: int
    men: tuple[tuple[int, Piece], ...]
    promoted: tuple[int, ...]
    missing: tuple[int, ...]


def parse_placement(field: str, expected: Board | None) -> tuple[dict[int, Piece], dict[str, Any]]:
    """The men, and the keywords of a `Setup`."""
    extras: dict[str, Any] = {}
    if match := _POCKETS.fullmatch(field):
        field, extras["pockets"] = match[1], match[2].strip("-")
    elif "[" in field:
        pockets = quote(field[field.index("[") :])
        raise NotationError(
            f"the pockets {pockets} must be plain letters in brackets, such as [Qn]"
        )
    texts = field.split("/", MAX_SIDE + 1)
    if not match and len(texts) > 2 and _is_pocket(texts, expected):
        extras["pockets"] = texts.pop()
    if len(texts) == 1 and expected and expected.ranks > 1:
        raise NotationError(f"the placement {quote(field)} needs ranks with a / between them")
    if len(texts) > MAX_SIDE:
        raise NotationError(f"the board has {field.count('/') + 1} ranks; the limit is {MAX_SIDE}")
    rows = [_parse_row(text[:_LONGEST_ROW], rank) for rank, text in enumerate(reversed(texts))]
    widths = [row.width for row in rows]
    if widths.count(files := widths[0]) != len(rows):
        files = expected.files if expected and expected.files in widths else 0
        files = files or Counter(widths).most_common(1)[0][0]
        rank = next(rank for rank, width in enumerate(widths) if width != files)
        raise NotationError(f"rank {rank + 1} has {widths[rank]} squares, not {files}")
    if not 0 < files <= MAX_SIDE:
        raise NotationError(f"the board has {files} files; the limit is {MAX_SIDE}")
    missing = frozenset(at for row in rows for at in row.missing) if "*" in field else frozenset()
    extras["board"] = board_of(files, len(rows), missing)
    if "~" in field:
        extras["promoted"] = frozenset(at for row in rows for at in row.promoted)
    return dict([man for row in rows for man in row.men]), extras


def _is_pocket(texts: list[str], expected: Board | None) -> bool:
    """Lichess writes the pockets as one more rank, below a board like that of chess."""
    if len(texts) != (expected or USUAL).ranks + 1 or not _LETTERS.fullmatch(texts[-1]):
        return False
    files = _parse_row(texts[-2][:_LONGEST_ROW], 0).width
    return files == expected.files if expected else files == USUAL.files != len(texts[-1])


@lru_cache(maxsize=4096)  # The lines of a book repeat the same few ranks.
def _parse_row(text: str, rank: int) -> _Row:
    file, men, promoted, missing = 0, [], [], []
    for run, symbol, is_promoted, other in _ITEM.findall(text):
        square = NUMBERS.get((file, rank), 0)
        if symbol:
            men.append((square, _piece_of(symbol)))
            if is_promoted:
                promoted.append(square)
        elif other == "*":
            missing.append(square)
        elif other:
            raise NotationError(f"rank {rank + 1} of the placement has a stray {quote(other)}")
        file += int(run or 1)
    return _Row(file, tuple(men), tuple(promoted), tuple(missing))


@cache
def _piece_of(symbol: str) -> Piece:
    return Piece(COLORS[symbol.islower()], symbol.lower())


def write_placement(setup: Setup) -> str:
    order, blank = _layout(board := setup.board or USUAL)
    symbols = blank.copy()
    for square, (color, letter) in setup.men.items():
        symbols[order[square]] = letter if color else letter.upper()
    for square in setup.walls:
        symbols[order[square]] = "*"
    for square in setup.promoted:
        symbols[order[square]] += "~"
    placement = "".join(symbols)
    for run in range(board.files, 0, -1):
        placement = placement.replace("." * run, str(run))
    return placement if setup.pockets is None else f"{placement}[{setup.pockets}]"


@lru_cache(maxsize=16)
def _layout(board: Board) -> tuple[list[int], list[str]]:
    """Where each square is among the symbols of an empty board, and those symbols."""
    order = [len(ALL_SQUARES) * 2] * len(ALL_SQUARES)
    blank: list[str] = []
    for rank in reversed(range(board.ranks)):
        for square in (NUMBERS[file, rank] for file in range(board.files)):
            order[square] = len(blank)
            blank.append("*" if square in board.missing else ".")
        blank.append("/")
    return order, blank[:-1]
