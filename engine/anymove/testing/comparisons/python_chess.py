"""Comparing anymove's selected generators with python-chess."""

from anymove.board.errors import OptionError, PositionError
from anymove.host.selection import DEFAULT_VARIANT
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import EVERYWHERE, MOVES, Case, Finding, Stop, case_of, invitations
from anymove.testing.comparisons.comparison import Comparison, Sight
from anymove.testing.comparisons.oracle import OracleBoard, View, view_of
from anymove.testing.subjects.move_text import missing_and_extra
from anymove.testing.swaps import letter_of

# The first four are chess with the one condition of that name.
_VARIANTS = "3check", "atomic", "crazyhouse", "kingofthehill", "antichess", "horde", "racingkings"
_FACTS = {"fen": "the FEN", "check": "check", "outcome": "the outcome", "claim": "the claim"}


class OracleComparison(Comparison):
    name = "python-chess"
    plays_chess960 = True
    sight = Sight(fens=True, results=True)

    def __init__(self, rules: Rules) -> None:
        name, added = rules.variant.name, rules.added_conditions
        if name == DEFAULT_VARIANT and len(added) == 1 and added[0] in _VARIANTS[:4]:
            name, added = added[0], ()
        if added or name not in (DEFAULT_VARIANT, *_VARIANTS):
            raise OptionError(
                f"python-chess does not know {' with '.join([name, *added])}; check it against an "
                "engine that does, as in --engine fairy-stockfish"
            )
        self._variant = name
        self.notes: list[str] = []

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
        board = OracleBoard(self._variant, fen, position.chess960)
        is_variant = self._variant != DEFAULT_VARIANT
        lesser: list[Finding] = []
        for plies, move in enumerate([*case.moves, None]):
            followed = origins_on_the_way if move else origins
            ours, theirs = view_of(position, followed, is_variant), board.view(followed, is_variant)
            if ours.moves != theirs.moves:
                missing, extra = missing_and_extra(ours.moves, theirs.moves)
                return [Finding(case.first(plies), MOVES, missing, extra)], None
            if ours.outcome != theirs.outcome and self._forgoes_material_draw(position, board):
                ours = ours._replace(outcome=theirs.outcome, claim=theirs.claim)
            if ours != theirs and not lesser:
                kind, what, our, their = _first_difference(position, board, ours, theirs)
                detail = f"{what} is {our}; python-chess has {their}"
                lesser = [Finding(case.first(plies), kind, detail=detail)]
            if move:
                if not board.play(move):
                    return lesser, None
                position = position.play(move)
        return lesser, position

    def _forgoes_material_draw(self, position: Position, board: OracleBoard) -> bool:
        rules, pieces = position.rules, position.men().values() if board.is_material_draw() else ()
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
    position: Position, board: OracleBoard, ours: View, theirs: View
) -> tuple[str, str, object, object]:
    for kind, what in _FACTS.items():
        if getattr(ours, kind) != getattr(theirs, kind):
            return kind, what, getattr(ours, kind), getattr(theirs, kind)
    for move, snapshot in ours.after.items():
        if snapshot != theirs.after[move]:
            return "fen", f"the FEN after {move}", position.play(move).fen(), board.fen_after(move)
    move = next(move for move, san in ours.san.items() if san != theirs.san[move])
    return "san", f"the SAN of {move}", ours.san[move], theirs.san[move]
