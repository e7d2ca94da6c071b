"""How each community spells squares, moves and positions, and talks to an engine."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from anymove.board.setup import Setup
from anymove.board.shape.board import Board
from anymove.board.shape.square import FILE_NAMES
from anymove.board.variant import Variant
from anymove.notation.eastern.sfen import from_sfen, to_sfen
from anymove.notation.fen import write_fen

# The names of the files from the left, and of the ranks from the first player's side.
Labels = tuple[list[str], list[str]]

_RANKS_FROM_ZERO = 10
# It takes in a whole path, or a FEN with its en passant field, so that no part passes for a move.
WORD = re.compile(r"(?:[\w+*@/\\-]|\.(?=\w))++(?: [wb] [-\w]++ (?:[a-p][0-9]++)++)?")


def usual_labels(board: Board) -> Labels:
    return [*FILE_NAMES[: board.files]], [str(rank + 1) for rank in range(board.ranks)]


def _shogi_labels(board: Board) -> Labels:
    return [str(file) for file in range(board.files, 0, -1)], [*FILE_NAMES[: board.ranks]][::-1]


def _labels_from_zero(board: Board) -> Labels:
    """As in XBoard, this is only to save the tenth rank a digit."""
    first = 0 if board.ranks == _RANKS_FROM_ZERO else 1
    return [*FILE_NAMES[: board.files]], [str(first + rank) for rank in range(board.ranks)]


class Dialect(NamedTuple):
    """`game` is the variant that it selects. `form` is found in each move that is spelt with its
    `labels`, and is empty if those are the usual ones. `write_fens` respells the FENs in a text,
    and `read_fens` undoes that.

    The fields from `fen_word` on are those of the protocol, whose greeting is the `name`.
    """

    name: str
    game: str = "chess"
    labels: Callable[[Board], Labels] = usual_labels
    form: str = ""
    drop: str = "@"
    write_fens: Callable[[str], str] = str
    read_fens: Callable[[str], str] = str
    sides: tuple[str, str] = "White", "Black"
    plus_is_check: bool = False

    fen_word: str = "fen"
    new_game: str = "ucinewgame"
    # The words of `go` for the time and the increment, on White's move and on Black's.
    clocks: tuple[str, str] = "wtime winc", "btime binc"
    no_move: str = "bestmove 0000"
    score: str = "cp 0"
    has_option_words: bool = True
    farewell: str = ""

    def suits(self, variant: Variant, board: Board) -> bool:
        if self is UCCI and board.ranks == _RANKS_FROM_ZERO:
            return True
        return self.name in variant.dialects or not self.form

    def write_fen(self, setup: Setup) -> str:
        return self.write_fens(write_fen(setup))

    def write_move(self, board: Board, move: object) -> str:
        """A `Move`, or one in UCI or SAN, with this dialect's squares."""
        return _respelt(str(move), _parts(self, board)[0]) if self.form else str(move)

    def write_moves(self, board: Board, moves: list[str]) -> list[str]:
        return [self.write_move(board, move) for move in moves] if self.form else moves

    def say(self, board: Board, sentence: str) -> str:
        """With the squares and the sides that it names in this dialect."""
        words = {name: own for name, own in _parts(self, board)[0].items() if name[0].isalpha()}
        words.update(zip(UCI.sides, self.sides, strict=True))
        return WORD.sub(lambda word: words.get(word[0], word[0]), sentence)

    def read_move(self, board: Board, text: str) -> str:
        """A move with the usual squares. One that is not in this dialect stays as it is."""
        if self.plus_is_check and text[:1].isupper():
            return text.rstrip("!?").removesuffix("+")
        if self.form and re.search(self.form, text):
            return _respelt(text, _parts(self, board)[1])
        return text


UCI = Dialect("uci")
USI = Dialect(
    "usi",
    "shogi",
    _shogi_labels,
    form=r"^(?:[0-9]{1,2}[a-p]|\+?[A-Z]\*)[0-9]{1,2}[a-p][-+]?$",
    drop="*",
    write_fens=to_sfen,
    read_fens=from_sfen,
    sides=("Sente", "Gote"),
    fen_word="sfen",
    new_game="usinewgame",
    clocks=("btime binc", "wtime winc"),
    no_move="bestmove resign",
)
UCCI = Dialect(
    "ucci",
    "xiangqi",
    _labels_from_zero,
    form=r"[a-p][0-9](?![-+=.][0-9])",  # "c2=5" is WXF.
    new_game="setoption newgame",
    clocks=("time increment", "time increment"),
    no_move="nobestmove",
    score="0",
    has_option_words=False,
    farewell="bye",
)
PYCHESS = Dialect("pychess", "shogi", plus_is_check=True)

PROTOCOLS = UCI, USI, UCCI
DIALECTS = {dialect.name: dialect for dialect in (*PROTOCOLS, PYCHESS)}


def dialect_named(name: str | None) -> Dialect:
    return DIALECTS[name] if name else UCI


@cache
def _parts(dialect: Dialect, board: Board) -> tuple[dict[str, str], dict[str, str]]:
    """The dialect's spelling of each part of a move, and the reverse."""
    usual, own = usual_labels(board), dialect.labels(board)
    files, ranks = (dict(zip(*pair, strict=True)) for pair in zip(usual, own, strict=True))
    parts = {file + rank: files[file] + ranks[rank] for file in files for rank in ranks}
    parts |= {rank: label for rank, label in ranks.items() if label.isdigit()}  # As in "R4b8".
    parts["@"] = dialect.drop
    return parts, {theirs: ours for ours, theirs in parts.items()}


def _respelt(text: str, parts: dict[str, str]) -> str:
    square = "[a-p]?[0-9]+" if "a1" in parts else "[0-9]+[a-p]"
    # A square that is off the board in this dialect must not pass for one of another.
    return re.sub(f"{square}|[@*]", lambda part: parts.get(part[0], "?"), text)
