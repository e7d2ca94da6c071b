"""The names of what a subject can get wrong."""

from enum import Enum, StrEnum
from typing import NamedTuple

from anymove.board.move import Move
from anymove.conditions.misreadings import Misreading
from anymove.rules.position import Position


class Broken(Enum):
    """A rule that was broken, with the sentence that reports it. A cause's `topic` fills it in."""

    PIECE = ""  # Simply how one piece moves or attacks.
    OTHER = "{}"
    LISTED_TWICE = "a move that is listed twice"
    NO_MAN = "a move of a man that is not there"
    OFF_THE_BOARD = "a move leaves the board"
    THROUGH_A_MAN = "a move passes through a man"
    TAKES_OWN_SIDE = "a man takes its own side"
    NO_CAPTURE = "a capture is missing"
    THROUGH_A_WALL = "a move ignores a wall"
    PROMOTION = "promotion"
    LEG = "a further leg of a move is {}"
    NO_MOVE = "it has no move at all"
    MANY_MOVES = "moves go missing when there are many"
    SURPLUS_MAN = "a man is lost where a side has more of its kind than at the start"

    INTO_CHECK = "the king moves into check"
    ALONG_THE_CHECK = "the king steps back along the line of a check"
    TAKES_GUARDED = "the king takes a guarded man"
    IGNORES_CHECK = "a check is not answered"
    DOUBLE_CHECK = "another man than the king moves in double check"
    NO_EVASION = "an answer to check is missing"
    PIN = "a pinned man leaves its line"
    FALSE_PIN = "a man is taken for pinned"
    NO_MOVE_ALONG_PIN = "a move along a pin is missing"

    NO_CASTLING = "castling is missing"
    CASTLING_RIGHT = "castling without the right"
    CASTLING_PAST_A_MAN = "castling past a man"
    CASTLING_IN_DANGER = "castling {} check"
    NO_EN_PASSANT = "en passant is missing"
    EN_PASSANT_RIGHT = "en passant without the right"
    EN_PASSANT_IN_CHECK = "en passant that leaves the king in check"
    EN_PASSANT_EVASION = "en passant is missing where it answers a check"

    RULE = 'it breaks the rule "{}"'
    VARIANT = "a rule of the variant"
    AFTER_THE_END = "a move after the end of the game"
    NO_DROP = "a drop is missing"
    DROP_FROM_NOTHING = "a drop from an empty pocket"
    DROP_ON_A_MAN = "a drop on a man"

    MADE_WRONGLY = "{} is made wrongly"
    WRONG_FIELD = "wrong {}"
    WRONG_STATUS = "it is wrong about {}"
    WRONG_RESULT = "a wrong result where {} ends the game"
    NOT_TAKEN_BACK = "{} is not taken back"
    RIGHT_NOT_RESTORED = "unmake does not restore the right to {}"

    TOO_MANY = "it counts too many moves"
    TOO_FEW = "it counts too few moves"
    UNNAMED_COUNT = "a wrong count with {}"
    WRONG_TOTAL = "a wrong total"
    RIGHT_MOVES = "a wrong count of the right moves"

    IGNORES_FEN = "it ignores the position"
    IGNORES_TURN = "it ignores the side to move"
    IGNORES_MOVES = "it ignores the moves after the position"
    PERFT_OF_THE_START = "its perft always counts the start position"
    PSEUDO_LEGAL = "its moves are pseudo-legal"

    IGNORES_GAME = 'it ignores the moves after "position startpos"'
    KEEPS_GAME = 'it does not start afresh at "position startpos"'
    LONG_LINE = "it reads only the beginning of a long line"
    LONG_GAME = "it cannot hold a long game"
    IN_A_GAME = "it errs in a game"
    BEST_MOVE = "its bestmove is not a legal move"
    NOW_AND_THEN = "it errs now and then"


# Where a fault is always explained in the same way.
_EXPLANATIONS = {
    Broken.NO_MOVE: "It seems to take the game for over, but it is not; and moves stay legal after "
    "a draw by material, repetition or the clock.",
    Broken.SURPLUS_MAN: "It has no move of that man, though promotion can bring so many about.",
    Broken.WRONG_TOTAL: "The total of a perft is the sum of its rows.",
    Broken.RIGHT_MOVES: "Asked for each position alone it is right, so the perft itself is at "
    "fault: in how it takes moves back, counts the last ply or uses a hash table.",
    Broken.IGNORES_FEN: "It gives the same answer whatever the FEN, so it must first learn to set "
    "that up.",
    Broken.IGNORES_TURN: 'It gives the same answer with "w" and with "b" in the second field of '
    "the FEN.",
    Broken.IGNORES_MOVES: "It gives the answer for the FEN alone, but the moves must be played "
    "first.",
    Broken.PERFT_OF_THE_START: "It plays legal moves from a FEN, so its perft need only count from "
    'the last "position".',
    Broken.PSEUDO_LEGAL: "It never tests for check, but no move may leave the mover's own king "
    "attacked.",
    Broken.IGNORES_GAME: "It answers for the start, but a GUI sends the whole game so, and the "
    "moves must be played.",
    Broken.KEEPS_GAME: "A GUI sends the whole game again before each move, so nothing may be left "
    "of the last position.",
    Broken.LONG_LINE: 'This "position" line has {} bytes, and a game needs 5 more for each ply.',
    Broken.LONG_GAME: "It fails at just ply {} of another game too, so an array that grows with "
    "the game is likely too short.",
    Broken.IN_A_GAME: "Given {} as a FEN it is right, so the moves before have left it in a wrong "
    "state.",
    Broken.BEST_MOVE: "It {}, though its perft has the right moves.",
    Broken.NOW_AND_THEN: "Asked about this game again it was right, as can happen if it picks its "
    "move at random.",
}


class MoveKind(StrEnum):
    """The most special comes first."""

    CASTLING = "castling"
    EN_PASSANT = "en passant"
    DROP = "a drop"
    PROMOTION = "a promotion"
    CAPTURE = "a capture"
    ORDINARY = "an ordinary move"


def kind_of(position: Position, move: Move) -> MoveKind:
    if position.is_castling(move):
        return MoveKind.CASTLING
    if position.is_en_passant(move):
        return MoveKind.EN_PASSANT
    if move.drop or move.promotion:
        return MoveKind.DROP if move.drop else MoveKind.PROMOTION
    return MoveKind.CAPTURE if position.is_capture(move) else MoveKind.ORDINARY


class Cause(NamedTuple):
    """Why something is wrong. `letter` is the piece to blame."""

    rule: Broken
    explanation: str = ""
    letter: str = ""
    # False if the move shown is not the guilty piece's own, which makes a less clear example.
    direct: bool = True
    # The pieces whose attack the subject overlooked. If they move wrongly, that is the real cause.
    overlooked: frozenset[str] = frozenset()
    topic: str = ""
    # How the subject misreads a rule: always, or with `is_partial` only now and then.
    reading: Misreading | None = None
    is_partial: bool = False

    @property
    def title(self) -> str:
        return str(self.rule.value).format(self.topic)

    @property
    def identity(self) -> tuple[Broken, str]:
        """Equal for the findings of one fault. Castling has one test for all its attacks."""
        topic = "" if self.rule is Broken.CASTLING_IN_DANGER else self.topic
        return self.rule, self.letter if self.rule is Broken.PIECE else topic


def explained(rule: Broken, fact: object = "") -> Cause:
    return Cause(rule, _EXPLANATIONS[rule].format(fact))
