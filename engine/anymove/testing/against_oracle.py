"""Comparing anymove's selected generators with python-chess."""

from anymove.board.bitboard import FULL
from anymove.board.errors import OptionError, PositionError
from anymove.host.selection import DEFAULT_VARIANT
from anymove.notation.fen import write_fen
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import MOVES, Case, Finding
from anymove.testing.oracle import OracleBoard
from anymove.testing.view import View, view_of


class OraclePeer:
    name = "python-chess"
    plays_chess960 = True

    def __init__(self, rules: Rules) -> None:
        if rules.variant.name != DEFAULT_VARIANT:
            raise OptionError(
                f"python-chess does not know {rules.variant.name}; check it against an engine "
                "that does, as in --engine fairy-stockfish"
            )

    def survey(self, rules: Rules, case: Case, origins: int) -> list[Finding]:
        finding, board = _compare_along(rules, case, 0, origins)
        findings = [finding]
        # A FEN cannot show an illegal en passant, so such a double step is followed.
        for move in board.invitations() if board else ():
            findings.append(_compare_along(rules, case.then(move), 0, 0)[0])
        return [each for each in findings if each]

    def examine(self, rules: Rules, case: Case) -> Finding | None:
        return _compare_along(rules, case, FULL, FULL)[0]


def _compare_along(
    rules: Rules, case: Case, origins_on_the_way: int, origins: int
) -> tuple[Finding | None, OracleBoard | None]:
    """The finding, and the oracle's last board if the two agree on the moves that far."""
    try:
        position = rules.position(case.setup, warn=lambda message: None)
    except PositionError as error:
        detail = f"anymove refuses this valid position: {error}"
        return Finding(Case(case.setup), "position", detail=detail), None
    board = OracleBoard(write_fen(case.setup), position.chess960)
    lesser = None
    for played, move in enumerate([*case.moves, None]):
        here = Case(case.setup, case.moves[:played])
        followed = origins_on_the_way if move else origins
        ours, theirs = view_of(position, followed), board.view(followed)
        if ours.moves != theirs.moves:
            missing, extra = sorted(theirs.moves - ours.moves), sorted(ours.moves - theirs.moves)
            return Finding(here, MOVES, tuple(missing), tuple(extra)), None
        if ours != theirs and not lesser:
            kind, what, our, their = _first_difference(position, board, ours, theirs)
            lesser = Finding(here, kind, detail=f"{what} is {our}; python-chess has {their}")
        if move:
            if not board.play(move):
                return lesser, None
            position = position.play(move)
    return lesser, board


def _first_difference(
    position: Position, board: OracleBoard, ours: View, theirs: View
) -> tuple[str, str, object, object]:
    for kind, what in (
        ("fen", "the FEN"),
        ("check", "check"),
        ("outcome", "the outcome"),
        ("claim", "the claim"),
    ):
        if getattr(ours, kind) != getattr(theirs, kind):
            return kind, what, getattr(ours, kind), getattr(theirs, kind)
    for move, snapshot in ours.after.items():
        if snapshot != theirs.after[move]:
            return "fen", f"the FEN after {move}", position.play(move).fen(), board.fen_after(move)
    move = next(move for move, san in ours.san.items() if san != theirs.san[move])
    return "san", f"the SAN of {move}", ours.san[move], theirs.san[move]
