"""python-chess's view of a position. No other module may import it."""

from anymove.board.errors import OptionError
from anymove.testing.view import Snapshot, View

try:
    import chess
except ImportError:
    raise OptionError(
        'this check needs python-chess: install the [oracle] extra, as in pip install ".[oracle]"'
    ) from None


class OracleBoard:
    def __init__(self, fen: str, chess960: bool) -> None:
        self._board = chess.Board(fen, chess960=chess960)

    def play(self, move: str) -> bool:
        """False if the move is illegal."""
        parsed = chess.Move.from_uci(move)
        if legal := self._board.is_legal(parsed):
            self._board.push(parsed)
        return legal

    def fen_after(self, move: str) -> str:
        board = self._board.copy(stack=False)
        board.push_uci(move)
        return board.fen()

    def invitations(self) -> list[str]:
        """The double steps that end beside an enemy pawn, be its capture legal or not."""
        board = self._board
        found = []
        for move in list(
            board.generate_legal_moves(board.pawns, chess.BB_RANK_4 | chess.BB_RANK_5)
        ):
            board.push(move)
            if board.has_pseudo_legal_en_passant():
                found.append(move.uci())
            board.pop()
        return found

    def view(self, origins: int) -> View:
        board = self._board
        moves = {move.uci(): move for move in board.legal_moves}
        san, after = {}, {}
        for text, move in moves.items():
            if origins >> move.from_square & 1:
                san[text] = board.san_and_push(move)
                after[text] = self._snapshot()
                board.pop()
        ending = claim = None
        if outcome := board.outcome():
            ending = f"{outcome.result()} {outcome.termination.name.lower().replace('_', '-')}"
        elif board.is_fifty_moves():
            claim = "fifty-moves"
        elif board.is_repetition(3):
            claim = "threefold-repetition"
        return View(set(moves), san, after, board.fen(), board.is_check(), ending, claim)

    def _snapshot(self) -> Snapshot:
        board = self._board
        black, white = board.occupied_co
        placement = 0
        # A placement has a bitboard for each piece, with the letters in alphabetical order.
        for men in (
            board.rooks,
            board.queens,
            board.pawns,
            board.knights,
            board.kings,
            board.bishops,
        ):
            placement = placement << 128 | (men & black) << 64 | men & white
        en_passant = board.ep_square if board.has_legal_en_passant() else None
        rooks = board.clean_castling_rights()
        return placement, rooks, en_passant, board.halfmove_clock, board.ply()
