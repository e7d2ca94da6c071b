"""A condition, and what each of its fields may hold."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from anymove.board.decor import Decor
from anymove.board.errors import show
from anymove.board.limits import MAX_COUNTER, MAX_SIDE, MAX_TALLY
from anymove.board.move import Move
from anymove.board.outcome import Outcome
from anymove.board.piece import PAWN, Color, Piece
from anymove.board.setup import Setup
from anymove.board.variant import Variant
from anymove.conditions.clause import Clause
from anymove.conditions.contracts import (
    Test,
    by_color,
    dict_of,
    is_list,
    is_number,
    is_pair,
    matches,
)
from anymove.conditions.zones import Zone, is_zone
from anymove.offers.move_generator import MoveGenerator
from anymove.rules.move_list import Moves
from anymove.rules.position import Position

# Among marks, this name stands for the rooks that may castle.
CASTLING = "castling"
# Among what `tally` changes, this one stands for the count of the move rule.
HALFMOVE_CLOCK = "halfmove_clock"

Effect = Callable[[Position, Move, Position], Mapping[int, Piece | None] | None]


@dataclass(frozen=True)
class Promotion:
    """What a man may become, and where. `to` is letters, and "+" for its own promoted kind.

    The `zone` is by default the last rank. With `leaving`, a move out of it promotes too.
    If it is `optional`, the man may stay as it is wherever it may stand.

    >>> from anymove import Condition, load_rules
    >>> keen = Condition("keen", promoting={"n": Promotion("q", range(16, 24), optional=True)})
    >>> [str(move) for move in load_rules(conditions=[keen]).position().legal_moves()[:2]]
    ['b1a3', 'b1a3q']
    """

    to: str
    zone: Zone | None = None
    optional: bool = False
    leaving: bool = False


@dataclass(frozen=True)
class Material:
    """For a condition's `insufficient`: `test(position)`, while all on the board are among `men`.

    The test may depend only on which men there are, and on the colours of their squares. The
    compiled path then remembers its answers.

    >>> duel = Material("kr", lambda position: position.count_men() < 4)
    """

    men: str
    test: Callable[[Position], bool]

    def __call__(self, position: Position) -> bool:
        return self.test(position)


@dataclass(frozen=True)
class Condition:
    """A rule other than a piece's geometry. Each field that is left out changes nothing.

    The manual's page on conditions says what each field means.

    >>> greed = Condition("greed", restrict=lambda position, moves: position.captures() or moves)
    """

    name: str
    _: KW_ONLY
    description: str = ""
    needs: Sequence[str | Condition] = ()
    fit: Callable[[Variant, Setup], Mapping[str, Any] | None] | None = None
    clauses: Sequence[Clause] = ()

    # Data, which is read once. Where colours may differ, a dict gives each its own.
    pieces: Mapping[str, str | MoveGenerator] = field(default_factory=dict)
    wrap: Callable[[MoveGenerator, Piece], MoveGenerator] | None = None
    borrows: Mapping[str, Sequence[str]] = field(default_factory=dict)
    royal: str | Mapping[Color, str] | None = None
    royal_count: tuple[int, int] | None = None
    pawns: str | Mapping[Color, str] | None = None
    promotions: str | Mapping[Color, str] | None = None
    promotion_squares: Zone | Mapping[Color, Zone] | None = None
    promoting: Mapping[str, Promotion] = field(default_factory=dict)
    stands: Mapping[str, Zone] = field(default_factory=dict)
    drops: Mapping[str, Zone] = field(default_factory=dict)
    castling: bool | None = None
    castling_files: tuple[int, int] | Mapping[Color, tuple[int, int]] | None = None
    castling_men: str | None = None
    en_passant: bool | None = None
    en_passant_changed: bool | None = None
    double_step_squares: Zone | Mapping[Color, Zone] | None = None
    double_steps: Callable[[int, Color], Mapping[int, int]] | None = None
    connects: Callable[[int, int], bool] | None = None
    joins_edges: bool | None = None
    home_rank_pawns: bool | None = None
    move_rule: bool | int | None = None
    repetition: bool | None = None
    walls: bool | None = None
    quiet_legs: bool = False
    pockets: bool | None = None
    marks_promoted: bool | None = None
    counters: Mapping[str, int] = field(default_factory=dict)
    clocks: Mapping[str, int] = field(default_factory=dict)
    marks: Sequence[str] = ()

    # Functions of the position.
    moves_as: Callable[[Position, int], Iterable[str] | None] | None = None
    promotes: Callable[[Position, Move], bool] | None = None
    choices: Callable[[Position, Move], Iterable[str] | None] | None = None
    adds: Callable[[Position], Iterable[Move] | None] | None = None
    takes: Callable[[Position, Move], Iterable[int] | None] | None = None
    legs: Callable[[Position, Move, Position], Iterable[int | None] | None] | None = None
    after_capture: Effect | None = None
    after_move: Effect | None = None
    gives_check: Callable[[Position, int, int], bool] | None = None
    restrict: Callable[[Position, Moves], Iterable[Move]] | None = None
    outcome: Callable[[Position], Outcome | None] | None = None
    verdict: Callable[[Position], Outcome | None] | None = None
    insufficient: Callable[[Position], bool] | bool | None = None
    tally: Callable[[Position, Move, Position], Mapping[Any, int] | None] | None = None
    mark: Callable[[Position, Move, Position], Mapping[str, Iterable[int]] | None] | None = None
    again: Callable[[Position, Move, Position], bool] | None = None

    # Functions that only show, spell or sample positions.
    decor: Callable[[Position], Decor] | None = None
    possible: Callable[[Position], bool] | None = None
    read_setup: Callable[[Setup], Setup] | None = None
    write_setup: Callable[[Position, Setup], Setup] | None = None
    write_san: Callable[[Position, Move, str], str] | None = None


def condition_flaw(condition: Condition) -> str | None:
    for name, value in vars(condition).items():
        is_right, wanted = _CONTRACTS.get(name, (None, ""))
        if is_right and value is not getattr(Condition, name, is_right) and not is_right(value):
            return f"needs {name} to be {wanted}, not {show(value)}"
    if bool(condition.borrows) != bool(condition.moves_as) and not condition.fit:
        return "needs both of borrows and moves_as, or neither"
    return None


def _is_promotion(value: object) -> object:
    is_placed = isinstance(value, Promotion) and (value.zone is None or is_zone(value.zone))
    return is_placed and matches("[a-z]*[+-]?")(getattr(value, "to", None))


_IS_TEXT, _IS_WORD = matches("(?s).*"), matches("[a-z][a-z-]+")
_WORDS = "words of two or more small letters and hyphens"
_FIELDS: dict[str, tuple[Test, str]] = {
    "needs": (lambda value: is_list(value, str | Condition), "a list of names"),
    "clauses": (lambda value: is_list(value, Clause), "a list of clauses, such as Reach"),
    "pieces": (
        dict_of(lambda value: isinstance(value, str | MoveGenerator)),
        "a dict from slots to move generators",
    ),
    "borrows": (dict_of(lambda v: is_list(v, str)), "a dict from slots to lists of names"),
    "royal pawns": (by_color(_IS_TEXT), "letters, or a dict of them by colour"),
    "promotions": (
        by_color(lambda value: _IS_TEXT(value) and value and PAWN not in value),
        "letters other than the pawn's, or a dict of them by colour",
    ),
    "royal_count": (
        lambda value: is_pair(value) and 0 <= value[0] <= value[1] > 0,
        "the fewest and the most, such as (1, 2)",
    ),
    "promotion_squares": (
        by_color(
            lambda value: is_zone(value) and (not isinstance(value, Collection) or len(value))
        ),
        "some numbers of squares, or a dict of them by colour",
    ),
    "double_step_squares": (by_color(is_zone), "numbers of squares, or a dict of them by colour"),
    "promoting": (dict_of(_is_promotion), "a dict from slots to a Promotion with letters or +"),
    "stands drops": (dict_of(is_zone), "a dict from slots to numbers of squares"),
    "castling en_passant en_passant_changed joins_edges home_rank_pawns repetition pockets "
    "marks_promoted walls quiet_legs": (lambda value: isinstance(value, bool), "True or False"),
    "castling_files": (
        by_color(lambda value: is_pair(value) and 0 <= value[0] < value[1] < MAX_SIDE),
        "the king's files on the queenside and the kingside, such as (2, 6), or a dict by colour",
    ),
    "castling_men": (matches("[a-z]{2,}"), 'the letters of king and rook, such as "kr"'),
    "move_rule": (
        lambda value: isinstance(value, int) and 0 <= value <= MAX_COUNTER,
        "True, False or a number of moves",
    ),
    "counters": (
        dict_of(range(MAX_TALLY + 1).__contains__, matches("(?s).{2,}")),
        f"a dict from words to starting numbers up to {MAX_TALLY}",
    ),
    "clocks": (
        dict_of(is_number, _IS_WORD),
        f"a dict from {_WORDS} to starting numbers up to {MAX_COUNTER}",
    ),
    "marks": (
        lambda value: is_list(value, str) and all(map(_IS_WORD, value)) and CASTLING not in value,
        f'a list of {_WORDS}, other than "{CASTLING}"',
    ),
    "fit wrap double_steps connects moves_as promotes choices adds after_capture after_move "
    "gives_check restrict outcome verdict tally mark decor possible read_setup write_setup "
    "write_san takes legs again": (callable, "a function"),
    "insufficient": (lambda v: callable(v) or isinstance(v, bool), "a function, True or False"),
}
_CONTRACTS = {name: contract for names, contract in _FIELDS.items() for name in names.split()}
