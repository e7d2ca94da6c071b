"""The notation of xiangqi, in the letters of the WXF or in Chinese: C2=5 is 炮二平五.

Each side counts the files from its own right. A move names a man, its file, whether it advances,
retreats or goes across, and how far or to which file. Of like men on one file, it names the order.
"""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from anymove.board.piece import PAWN, Color
from anymove.board.shape.board import Board
from anymove.board.shape.square import FILE_OF, RANK_OF

_CHINESE = {
    "K": "帅帥将將",
    "A": "仕士",
    "B": "相象",
    "N": "马馬傌",
    "R": "车車俥",
    "C": "炮砲包",
    "P": "兵卒",
    "+": "进進前",
    "-": "退后後",
    "=": "平中.",
    **dict(zip("123456789", "一二三四五六七八九", strict=True)),
}
_LATIN = {ord(each): latin for latin, characters in _CHINESE.items() for each in characters}
# The order comes before the man, as in +C=5, or after it. Pawns may have it in place of a letter.
_MOVE = re.compile(r"([-+=1-5])?([A-Z])?([-+=])?([1-9])?([-+=])([1-9])[+#]?[!?]{0,2}")
_LONGEST = 10
# As in 27.6, the second pawn of file 7 going to file 6. It must not pass for a move's number.
DOTTED_WXF = r"[1-5][1-9]\.[1-9]"


class Wxf(NamedTuple):
    """`order` is "+" for the front man, "=" for the middle one, "-" for the rear, or a number."""

    letter: str
    order: str
    file: int | None
    way: str
    number: int

    def origins(self, like_men: Collection[int], color: Color, board: Board) -> list[int]:
        """The squares of those of a side's men of this letter that it may mean."""
        files: dict[int, list[int]] = {}
        for square in sorted(like_men, key=lambda at: -RANK_OF[at] * color.forward):
            files.setdefault(_file(square, color, board), []).append(square)
        columns = [files[file] for file in sorted(files) if self.file in (None, file)]
        if not self.order:
            return [square for column in columns for square in column]
        columns = [column for column in columns if len(column) > 1]
        if self.order.isdigit():  # Without a file, the count goes on from one file to the next.
            return [square for column in columns for square in column][int(self.order) - 1 :][:1]
        if self.order == "=":
            return [column[len(column) // 2] for column in columns if len(column) % 2]
        return [column[0 if self.order == "+" else -1] for column in columns]

    def leads(self, origin: int, destination: int, color: Color, board: Board) -> bool:
        ahead = (RANK_OF[destination] - RANK_OF[origin]) * color.forward
        is_that_way = {"+": ahead > 0, "=": ahead == 0, "-": ahead < 0}[self.way]
        is_straight = ahead and FILE_OF[origin] == FILE_OF[destination]
        number = abs(ahead) if is_straight else _file(destination, color, board)
        return is_that_way and number == self.number


def parse_wxf(text: str) -> Wxf | None:
    """None if it is other text."""
    plain = unicodedata.normalize("NFKC", text[:_LONGEST]).translate(_LATIN).upper()
    if not (match := _MOVE.fullmatch(plain)):
        return None
    before, letter, after, file, way, number = match.groups("")
    if (before and after) or sum(map(bool, (before or after, letter, file))) < 2:
        return None
    return Wxf(letter.lower() or PAWN, before or after, int(file or 0) or None, way, int(number))


def _file(square: int, color: Color, board: Board) -> int:
    return FILE_OF[square] + 1 if color else board.files - FILE_OF[square]
