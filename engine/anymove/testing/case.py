"""What is compared, and what a comparison finds."""

from typing import Literal, NamedTuple

from anymove.board.errors import MoveError, PositionError
from anymove.board.move import Move
from anymove.board.piece import PAWN, Piece
from anymove.board.setup import Setup
from anymove.notation.fen import write_fen
from anymove.play.turns import MOVES_LEFT, sample_moves
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.causes import Cause

# What differs: a fact of a position, or how a subject behaves. To decline is no difference.
Fact = Literal["moves", "position", "fen", "check", "san", "outcome", "claim", "result"]
Kind = Literal[Fact, "count", "unmake", "game", "crash", "hang", "declined"]
# The bitboard of all squares, on any board.
EVERYWHERE = -1


class Case(NamedTuple):
    """A setup and some moves from it, since a fault in making a move shows only after one.

    The setup reaches the subject as it is, with any en passant square that cannot be used.
    With `is_game` it is the start, and an engine is sent the moves as a GUI sends a game.
    """

    setup: Setup
    moves: tuple[str, ...] = ()
    is_game: bool = False

    def fen(self) -> str:
        return write_fen(self.setup)

    def then(self, move: str) -> "Case":
        return self._replace(moves=(*self.moves, move))

    def first(self, plies: int) -> "Case":
        return self._replace(moves=self.moves[:plies])

    def with_men(self, men: dict[int, Piece]) -> "Case":
        promoted = self.setup.promoted.intersection(men)
        return Case(self.setup._replace(men=men, promoted=promoted), self.moves)

    def positions(self, rules: Rules) -> list[Position]:
        """The position before each move and after the last; none if the rules refuse any."""
        try:
            line = [rules.position(self.setup, warn=lambda message: None)]
            for move in self.moves:
                line.append(line[-1].play(move))
        except (PositionError, MoveError):
            return []
        return line

    def after(self, plies: int, line: list[Position]) -> "Case":
        """The same case with its first moves already on the board. `line` is its `positions`."""
        if not plies:
            return self._replace(is_game=False)
        before = line[plies - 1]
        skipped = skipped_square(before, before.parse_move(self.moves[plies - 1]))
        return case_of(line[plies], self.moves[plies:], skipped)

    def end(self, line: list[Position]) -> "Case":
        """The last position as a FEN, with no moves."""
        return self.after(len(self.moves), line)

    def __str__(self) -> str:
        return " moves ".join([self.fen(), " ".join(self.moves)]) if self.moves else self.fen()


def case_of(position: Position, moves: tuple[str, ...] = (), skipped: int | None = None) -> Case:
    """`skipped` becomes the en passant square, usable or not, if a pawn can have passed over it.

    Chess960 rights are given as file letters, which every engine that plays it reads.
    """
    setup = common_setup(position)
    if setup.en_passant is None and skipped is not None:
        objections: list[str] = []
        position.rules.position(
            marked := setup._replace(en_passant=skipped), warn=objections.append
        )
        setup = setup if objections else marked
    return Case(setup, moves)


def common_setup(position: Position) -> Setup:
    """Without the clocks of clauses, such as `passes=1`, which other programs' FENs do not have.
    But no program can play a turn of several moves without knowing how many are left."""
    setup = position.setup(shredder=position.chess960)
    own = {name for clause in position.rules.clauses for name in clause.data().get("clocks", ())}
    own.discard(MOVES_LEFT)
    return setup._replace(clocks={name: n for name, n in setup.clocks.items() if name not in own})


def case_as_written(position: Position, setup: Setup | None) -> Case:
    """What the user wrote reaches the subject as it is, even with a right that anymove drops.
    But only its condition can write a FEN that has fields of its own."""
    if setup is None or setup.fields:
        return case_of(position)
    return Case(setup._replace(chess960=position.chess960))


def line_from(rules: Rules, square: int, step: tuple[int, int]) -> tuple[int, ...]:
    """`walk`, on the board of these rules."""
    return rules.board.walk(square, *step, None)


def skipped_square(position: Position, move: Move) -> int | None:
    """The square that a move passes over, if it is a pawn's straight double step."""
    way = line_from(position.rules, move.origin, (0, position.turn.forward))
    if way[1:2] != (move.destination,):
        return None
    is_pawn = position.piece_at(move.origin) == Piece(position.turn, PAWN)
    return way[0] if is_pawn else None


def invitations(position: Position) -> list[str]:
    """The double steps that end beside an enemy pawn, be its capture legal or not."""
    men, enemy = position.men(), Piece(position.turn.other, PAWN)
    if enemy not in men.values():
        return []
    return [
        str(move)
        for move in sample_moves(position)
        if (skipped := skipped_square(position, move)) is not None
        and any(men[square] == enemy for square in position.attackers(skipped, enemy.color))
    ]


class Stop(NamedTuple):
    """One case of a run, its last position, and the squares of the men that it was built to test.

    `depth` is given where a fault shows only in a deep count, and `rule` if it was sought for one.
    """

    case: Case
    position: Position
    origins: int = EVERYWHERE
    depth: int | None = None
    rule: str = ""


class Finding(NamedTuple):
    """A difference at the end of a case. `missing` and `extra` are said of the side under test.

    `cause` is there if the comparison already knows it, and `depth` if it shows only at that one.
    `said` is the subject's wrong result, or a move and its wrong FEN after that.
    """

    case: Case
    kind: Kind
    missing: tuple[str, ...] = ()
    extra: tuple[str, ...] = ()
    detail: str = ""
    cause: Cause | None = None
    depth: int | None = None
    said: str = ""

    def blamed_on(self, cause: Cause) -> "Finding":
        """Wrong moves speak for themselves. Anything else keeps its detail after the title."""
        detail = cause.title if self.kind == "moves" else f"{cause.title}: {self.detail}"
        return self._replace(detail=detail, cause=cause)
