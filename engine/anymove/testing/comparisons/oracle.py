"""A position as anymove and as python-chess see it. No other module may import the latter."""

from typing import NamedTuple

from anymove.board.errors import OptionError
from anymove.board.piece import COLORS, Piece
from anymove.board.shape.board import USUAL
from anymove.board.shape.square import FILE_NAMES
from anymove.rules.position import Position

try:
    import chess
    import chess.variant
except ImportError:
    raise OptionError(
        'this check needs python-chess: install the [oracle] extra, as in pip install ".[oracle]"'
    ) from None


# A position in numbers, since in chess a FEN for every move would take most of the time: a
# bitboard for each of `PIECES`, the castling rooks, the en passant square, the clock and the ply.
Snapshot = tuple[list[int], int, int | None, int, int]
PIECES = [Piece(color, letter) for letter in "pnbrqk" for color in COLORS]

_PLACES = {piece: place for place, piece in enumerate(PIECES)}
_ROOKS = {
    str(Piece(color, name)): 1 << square
    for color in COLORS
    for square, name in zip(USUAL.rank(0, color), FILE_NAMES, strict=False)
}


class View(NamedTuple):
    """`moves` are UCI text. `san` and `after` have an entry for each move from some `origins`."""

    moves: set[str]
    san: dict[str, str]
    after: dict[str, Snapshot | str]
    fen: str
    check: bool
    outcome: str | None
    claim: str | None


def view_of(position: Position, origins: int, is_variant: bool) -> View:
    moves = {str(move): move for move in position.legal_moves()}
    san: dict[str, str] = {}
    after: dict[str, Snapshot | str] = {}
    for text, move in moves.items():
        if origins >> move.origin & 1:
            san[text], played = position.san(move), position.play(move)
            after[text] = played.fen() if is_variant else _snapshot(played)
    outcome = position.outcome()
    # python-chess has no names for the endings of a variant.
    ending = (outcome.result if is_variant else " ".join(outcome)) if outcome else None
    facts = position.fen(), bool(position.checkers()), ending, position.claim()
    return View(set(moves), san, after, *facts)


def _snapshot(position: Position) -> Snapshot:
    setup, bitboards = position.setup(shredder=True), [0] * len(PIECES)
    for square, piece in setup.men.items():
        bitboards[_PLACES[piece]] |= 1 << square
    rooks = sum(map(_ROOKS.__getitem__, setup.castling))
    return bitboards, rooks, setup.en_passant, setup.halfmove_clock, position.ply


class OracleBoard:
    def __init__(self, variant: str, fen: str, chess960: bool) -> None:
        self._board = chess.variant.find_variant(variant)(fen, chess960=chess960)

    def play(self, move: str) -> bool:
        """False if the move is illegal."""
        parsed = chess.Move.from_uci(move)
        if legal := self._board.is_legal(parsed):
            self._board.push(parsed)
        return legal

    def is_material_draw(self) -> bool:
        return self._board.is_insufficient_material()

    def fen_after(self, move: str) -> str:
        board = self._board.copy(stack=False)
        board.push_uci(move)
        return _fen(board)

    def view(self, origins: int, is_variant: bool) -> View:
        board = self._board
        moves = {move.uci(): move for move in board.legal_moves}
        san: dict[str, str] = {}
        after: dict[str, Snapshot | str] = {}
        for text, move in moves.items():
            if origins >> move.from_square & 1:
                san[text] = board.san_and_push(move)
                after[text] = _fen(board) if is_variant else self._snapshot()
                board.pop()
        ending = claim = None
        if outcome := board.outcome():
            ending = f"{outcome.result()} {outcome.termination.name.lower().replace('_', '-')}"
            ending = outcome.result() if is_variant else ending
        elif board.is_fifty_moves():
            claim = "fifty-moves"
        elif board.is_repetition(3):
            claim = "threefold-repetition"
        return View(set(moves), san, after, _fen(board), board.is_check(), ending, claim)

    def _snapshot(self) -> Snapshot:
        board = self._board
        black, white = board.occupied_co
        kinds = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
        placement = [men & side for men in kinds for side in (white, black)]
        en_passant = board.ep_square if board.has_legal_en_passant() else None
        rooks = board.clean_castling_rights()
        return placement, rooks, en_passant, board.halfmove_clock, board.ply()


def _fen(board: chess.Board) -> str:
    """Version 1.11 has the wrong en passant field in atomic, where the capture blows up a king."""
    fields = board.fen(en_passant="xfen").split(" ")
    if fields[3] != "-" and not any(map(board.is_legal, list(board.generate_pseudo_legal_ep()))):
        fields[3] = "-"
    return " ".join(fields)
