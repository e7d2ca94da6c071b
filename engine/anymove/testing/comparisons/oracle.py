"""Comparing anymove's selected generators with python-chess, which no other module may import."""

from typing import NamedTuple

from anymove.board.errors import OptionError, PositionError
from anymove.board.piece import COLORS, Piece
from anymove.board.shape.board import USUAL
from anymove.board.shape.square import FILE_NAMES
from anymove.host.selection import DEFAULT_VARIANT
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import EVERYWHERE, Case, Fact, Finding, Stop, case_of, invitations
from anymove.testing.comparisons.comparison import Comparison, Sight
from anymove.testing.subjects.spelling import missing_and_extra
from anymove.testing.swaps import letter_of

try:
    import chess
    import chess.variant
except ImportError:
    raise OptionError(
        'this check needs python-chess: install the [oracle] extra, as in pip install ".[oracle]"'
    ) from None

# These are chess with the one condition of that name.
_CONDITIONS = "3check", "atomic", "crazyhouse", "kingofthehill"
_VARIANTS = DEFAULT_VARIANT, *_CONDITIONS, "antichess", "horde", "racingkings"
_FACTS: dict[Fact, str] = {
    "fen": "the FEN",
    "check": "check",
    "outcome": "the outcome",
    "claim": "the claim",
}
# A position in numbers, since in chess a FEN for every move would take most of the time: a
# bitboard for each of `_PIECES`, the castling rooks, the en passant square, the clock and the ply.
Snapshot = tuple[list[int], int, int | None, int, int]
_PIECES = [Piece(color, letter) for letter in "pnbrqk" for color in COLORS]
_PLACES = {piece: place for place, piece in enumerate(_PIECES)}
_ROOKS = {
    str(Piece(color, name)): 1 << square
    for color in COLORS
    for square, name in zip(USUAL.rank(0, color), FILE_NAMES, strict=False)
}


class View(NamedTuple):
    """`moves` are UCI text. `after` has the SAN of some of them, and the position after each."""

    moves: set[str]
    after: dict[str, tuple[str, Snapshot | str]]
    fen: str
    check: bool
    outcome: str | None
    claim: str | None


class OracleComparison(Comparison):
    name = "python-chess"
    plays_chess960 = True
    sight = Sight(fens=True, results=True)

    def __init__(self, rules: Rules) -> None:
        name, added = rules.variant.name, rules.added_conditions
        if name == DEFAULT_VARIANT and len(added) == 1 and added[0] in _CONDITIONS:
            name, added = added[0], ()
        if added or name not in _VARIANTS:
            raise OptionError(
                f"python-chess does not know {' with '.join([name, *added])}; check it against an "
                "engine that does, as in --engine fairy-stockfish"
            )
        self._variant, self.notes = name, []

    def survey(self, rules: Rules, stop: Stop) -> list[Finding]:
        case = stop.case
        findings, position = self._compare_along(rules, case, 0, stop.origins)
        # A FEN cannot show an illegal en passant, so such a double step is followed.
        for move in invitations(position) if position else ():
            findings += self._compare_along(rules, case.then(move), 0, 0)[0]
        return findings

    def examine(self, rules: Rules, case: Case) -> list[Finding]:
        return self._compare_along(rules, case, EVERYWHERE, EVERYWHERE)[0]

    def _compare_along(
        self, rules: Rules, case: Case, origins_on_the_way: int, origins: int
    ) -> tuple[list[Finding], Position | None]:
        """At most one finding, and the last position if the two agree on the moves that far."""
        dropped_rights: list[str] = []
        try:
            position = rules.position(case.setup, warn=dropped_rights.append)
        except PositionError as error:
            detail = f"anymove refuses this valid position: {error}"
            return [Finding(Case(case.setup), "position", detail=detail)], None
        # python-chess would use an en passant square that no pawn has passed over.
        fen = (case_of(position) if dropped_rights and not rules.swaps else case).fen()
        board = chess.variant.find_variant(self._variant)(fen, chess960=position.chess960)
        is_variant = self._variant != DEFAULT_VARIANT
        lesser: list[Finding] = []
        for plies, move in enumerate([*case.moves, None]):
            followed = origins_on_the_way if move else origins
            ours = _our_view(position, followed, is_variant)
            theirs = _their_view(board, followed, is_variant)
            if ours.moves != theirs.moves:
                missing, extra = missing_and_extra(ours.moves, theirs.moves)
                return [Finding(case.first(plies), "moves", missing, extra)], None
            if ours.outcome != theirs.outcome and self._forgoes_material_draw(position, board):
                ours = ours._replace(outcome=theirs.outcome, claim=theirs.claim)
            if ours != theirs and not lesser:
                kind, what, our, their = _first_difference(position, board, ours, theirs)
                detail = f"{what} is {our}; python-chess has {their}"
                lesser = [Finding(case.first(plies), kind, detail=detail)]
            if move:
                if not board.is_legal(parsed := chess.Move.from_uci(move)):
                    return lesser, None
                board.push(parsed)
                position = position.play(move)
        return lesser, position

    def _forgoes_material_draw(self, position: Position, board: chess.Board) -> bool:
        rules = position.rules
        pieces = position.men().values() if board.is_insufficient_material() else ()
        readers = {*rules.unorthodox_slots(strict=True)} - {*rules.unorthodox_slots()}
        letters = [letter_of(rules, slot) for slot in readers]
        names = [rules.generator(piece) for piece in pieces if piece.letter in letters]
        for name in names:
            note = (
                f'"{name}" reads more than the squares, such as the FEN, so anymove declares no '
                "material draw while it is on the board. That was not counted as a difference."
            )
            if note not in self.notes:
                self.notes.append(note)
        return bool(names)


def _first_difference(
    position: Position, board: chess.Board, ours: View, theirs: View
) -> tuple[Fact, str, object, object]:
    for kind, what in _FACTS.items():
        if getattr(ours, kind) != getattr(theirs, kind):
            return kind, what, getattr(ours, kind), getattr(theirs, kind)
    for move, (_, snapshot) in ours.after.items():
        if snapshot != theirs.after[move][1]:
            (after := board.copy(stack=False)).push_uci(move)
            return "fen", f"the FEN after {move}", position.play(move).fen(), _fen(after)
    move = next(move for move in ours.after if ours.after[move] != theirs.after[move])
    return "san", f"the SAN of {move}", ours.after[move][0], theirs.after[move][0]


def _our_view(position: Position, origins: int, is_variant: bool) -> View:
    moves = {str(move): move for move in position.legal_moves()}
    snapshot = Position.fen if is_variant else _our_snapshot
    after = {
        text: (position.san(move), snapshot(position.play(move)))
        for text, move in moves.items()
        if origins >> move.origin & 1
    }
    ending = None
    if outcome := position.outcome():  # python-chess has no names for the endings of a variant.
        ending = outcome.result if is_variant else " ".join(outcome)
    facts = position.fen(), bool(position.checkers()), ending, position.claim()
    return View(set(moves), after, *facts)


def _their_view(board: chess.Board, origins: int, is_variant: bool) -> View:
    moves = {move.uci(): move for move in board.legal_moves}
    snapshot, after = _fen if is_variant else _their_snapshot, {}
    for text, move in moves.items():
        if origins >> move.from_square & 1:
            after[text] = board.san_and_push(move), snapshot(board)
            board.pop()
    ending = claim = None
    if outcome := board.outcome():
        ending = f"{outcome.result()} {outcome.termination.name.lower().replace('_', '-')}"
        ending = outcome.result() if is_variant else ending
    elif board.is_fifty_moves():
        claim = "fifty-moves"
    elif board.is_repetition(3):
        claim = "threefold-repetition"
    return View(set(moves), after, _fen(board), board.is_check(), ending, claim)


def _our_snapshot(position: Position) -> Snapshot:
    setup, bitboards = position.setup(shredder=True), [0] * len(_PIECES)
    for square, piece in setup.men.items():
        bitboards[_PLACES[piece]] |= 1 << square
    rooks = sum(map(_ROOKS.__getitem__, setup.castling))
    return bitboards, rooks, setup.en_passant, setup.halfmove_clock, position.ply


def _their_snapshot(board: chess.Board) -> Snapshot:
    black, white = board.occupied_co
    kinds = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    placement = [men & side for men in kinds for side in (white, black)]
    en_passant = board.ep_square if board.has_legal_en_passant() else None
    return placement, board.clean_castling_rights(), en_passant, board.halfmove_clock, board.ply()


def _fen(board: chess.Board) -> str:
    """Version 1.11 has the wrong en passant field in atomic, where the capture blows up a king."""
    fields = board.fen(en_passant="xfen").split(" ")
    if fields[3] != "-" and not any(map(board.is_legal, list(board.generate_pseudo_legal_ep()))):
        fields[3] = "-"
    return " ".join(fields)
