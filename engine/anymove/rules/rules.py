"""A variant with a generator in each slot: the source of every position."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from anymove.board.castling import Castling
from anymove.board.errors import AnymoveWarning, OptionError, PositionError, show
from anymove.board.piece import COLORS, Color, Piece, as_color
from anymove.board.ray import Ray
from anymove.board.setup import Setup
from anymove.board.shape.bitboard import BIT
from anymove.board.shape.board import Board
from anymove.board.variant import Variant, name_for, name_in, slots_of, write_pieces
from anymove.notation.dialects import dialect_named
from anymove.notation.pasted_fen import read_fen, split_moves
from anymove.pieces.army import Army
from anymove.pieces.movement import as_ray
from anymove.rules.moves.probe import is_known, moves_as_own
from anymove.rules.position import Position
from anymove.rules.readings import read_moves
from anymove.rules.referee.assembly import assemble
from anymove.rules.referee.referee import ConditionCalls
from anymove.rules.state.state import State
from anymove.rules.validation import men_for, validate


class Recipe(Protocol):
    """What some rules were made from. It pickles, and makes them again in another process."""

    @property
    def chess960(self) -> bool: ...

    @property
    def dialect(self) -> str | None: ...

    def load_once(self) -> Rules: ...

    def start_place(self) -> str: ...


class Rules:
    """The rules of one game. Get them from `load_rules`; several can be used side by side.

    >>> from anymove import load_rules
    >>> rules = load_rules(pieces={"knight": "camel", "rook": "plain-rook"})
    >>> rules.pieces["knight"], rules.unorthodox_slots()
    ('camel', ('knight',))
    """

    def __init__(
        self,
        recipe: Recipe,
        army: Army,
        calls: ConditionCalls,
        conditions: dict[str, object],
        clauses: tuple[Any, ...],
    ) -> None:
        """`conditions` has the name and the identity of each that was selected."""
        self._recipe = recipe
        self._army = army
        self._variant = variant = army.variant
        self._conditions = tuple(conditions)
        self._clauses = clauses
        self._referee = assemble(army, calls)
        army.rules, army.referee = self, self._referee
        movements = frozenset(
            (piece, each.identity) for piece, each in army.movements.selected.items()
        )
        self._identity = (*variant[:2], *variant[3:7], movements, *conditions.values())

    @property
    def variant(self) -> Variant:
        """The variant as its plugin declared it. This is a copy, so changing it does nothing."""
        return self._variant._replace(pieces=dict(self._variant.pieces))

    @property
    def board(self) -> Board:
        """The board of the variant's start position."""
        return self._army.board

    @property
    def chess960(self) -> bool:
        """Whether every position is read as Chess960."""
        return self._recipe.chess960 or self._variant.chess960

    @property
    def dialect(self) -> str | None:
        """The name of the dialect that was asked for, such as "usi"."""
        return self._recipe.dialect

    @property
    def conditions(self) -> tuple[str, ...]:
        """The names of the variant's own conditions, and then of those that were added."""
        return self._conditions

    @property
    def added_conditions(self) -> tuple[str, ...]:
        """Those of `conditions` that the variant does not name itself."""
        return self._conditions[len(self._variant.conditions) :]

    @property
    def clauses(self) -> tuple[Any, ...]:
        """Each `Clause` of all those conditions, in the order in which they apply."""
        return self._clauses

    @property
    def pieces(self) -> dict[str, str]:
        """The name of the generator in each slot, and in `black.SLOT` or `white.SLOT` for a side
        that has another."""
        pieces = {}
        for slot, letter in slots_of(self._variant).items():
            white, black = (self.generator(Piece(color, letter)) for color in COLORS)
            odd_one = Color.BLACK if self._is_swapped(Piece(Color.BLACK, letter)) else Color.WHITE
            pieces[slot] = white if odd_one else black
            if white != black:
                pieces[f"{odd_one.name.lower()}.{slot}"] = black if odd_one else white
        return pieces

    @property
    def swaps(self) -> dict[str, str]:
        """Like `pieces`, but only what is another generator than the variant's, alike or not."""
        swaps: dict[str, str] = {}
        for slot, letter in slots_of(self._variant).items():
            pieces = filter(self._is_swapped, (Piece(color, letter) for color in COLORS))
            names = {f"{p.color.name.lower()}.{slot}": self.generator(p) for p in pieces}
            is_shared = len(names) == len(COLORS) and len(set(names.values())) == 1
            swaps |= {slot: names.popitem()[1]} if is_shared else names
        return swaps

    def generator(self, piece: Piece) -> str:
        """The name of the move generator of one side's piece."""
        return self._army.movements.selected[piece].name

    def name_of(self, letter: str, color: Color | None = None) -> str:
        """What players call the men of a letter, such as "n" or "+p", on both sides or on one.

        A swapped man goes by its generator, unless it is the king or another man has that name.
        """
        variant = self._variant
        if letter not in variant.pieces:
            raise OptionError(f"{variant.name} has no man of the letter {show(letter)}")
        pieces = [Piece(each, letter) for each in (COLORS if color is None else [as_color(color)])]
        own, generators = name_in(variant, letter), set(map(self.generator, pieces))
        if letter == variant.royal or len(generators) > 1 or not self._is_swapped(pieces[0]):
            return own
        name = name_for(generators.pop(), own)
        return own if any(name == name_in(variant, each) for each in variant.pieces) else name

    def royal_letters(self, color: Color) -> str:
        """The letters of a side's men that may not be left in check."""
        return self._army.roles.royal[as_color(color)]

    @property
    def features(self) -> frozenset[str]:
        """The names of some fields of `Condition`, as far as they are in force."""
        names = "castling", "en_passant", "pockets", "marks_promoted", "move_rule", "walls"
        return frozenset(name for name in names if getattr(self._army.roles, name))

    def promotions(self, piece: Piece) -> tuple[str, ...]:
        """What a move of this piece may have as its `promotion`."""
        return self._army.men[piece][0].promotions

    def stands(self, piece: Piece) -> tuple[int, ...]:
        """The squares to which the conditions confine a piece: as a rule, all."""
        return self.board.labelled(self._army.roles.stands.get(piece, self._army.full))

    def pocket_letters(self, color: Color) -> str:
        """The letters that a side's pocket can hold."""
        return "".join(piece.letter for piece in self._army.tallies.held[as_color(color)])

    def rays(self, piece: Piece, square: int) -> tuple[Ray, ...]:
        """How a piece moves from a square. A generator that is a function has no rays."""
        man = self._army.men[piece][self.board.number_of(square)]
        tracks = man.forms.get(piece.letter, man).tracks
        return tuple(as_ray(track, self.board) for track in tracks)

    def castling(self, king: int, rook: int) -> Castling:
        """The squares of castling with a king and a rook that stand on these."""
        board, castlings = self.board, self._army.castlings
        king, rook = board.number_of(king), board.number_of(rook)
        plan = castlings.plan(king, rook)
        crossed = board.labelled(plan.route & ~BIT[king] & ~BIT[plan.king_to])
        king, rook, king_to, rook_to = (board.labels[at] for at in (king, rook, *plan[1:3]))
        return Castling(king, rook, king_to, rook_to, board.labelled(plan.clear), crossed)

    def castlings(self, color: Color) -> tuple[Castling, ...]:
        """A side's castlings outside Chess960, if these rules have any. The kingside is first."""
        army = self._army
        king, *rooks = army.roles.homes[as_color(color)]
        if not (army.roles.castling and set(army.roles.castling_men) <= set(army.variant.pieces)):
            return ()
        rooks = [
            rook for rook in rooks if BIT[rook] & army.full and army.castlings[king, BIT[rook]]
        ]
        return tuple(self.castling(king, rook) for rook in rooks)

    def unorthodox_slots(self, *, strict: bool = False) -> tuple[str, ...]:
        """The slots that move unlike the variant's own pieces, on a probe of fixed boards.

        With `strict`, also those whose function reads more than squares, which no probe can judge.
        """
        is_own, slots = is_known if strict else moves_as_own, slots_of(self._variant)
        return tuple(slot for slot, letter in slots.items() if not is_own(self._army, letter))

    def suppose(self, men: Mapping[int, Piece], turn: Color = Color.WHITE) -> Position:
        """A board that need not be valid, to ask for its `checkers`, `attackers` and `reach`."""
        return Position(self, State(self._army, men_for(self._army, men), as_color(turn)))

    def position(
        self, source: str | Setup | None = None, *, warn: Callable[[str], None] | None = None
    ) -> Position:
        """The start position, or the one in a FEN, a line of EPD or a `Setup`.

        Raises `NotationError` or `PositionError`. A right that the position cannot have is
        dropped with an `AnymoveWarning`, or with a call of `warn` if that is given.
        """
        if source is None:
            try:
                # The start may have rights that an added condition takes away.
                return self.position(
                    self._variant.start, warn=_ignore if self.added_conditions else warn
                )
            except PositionError as error:
                swaps = f" with {write_pieces(self.swaps)}" if self.swaps else ""
                problem = f"the start position of {self._army.name}{swaps} is invalid: {error}"
                place = "" if swaps or self.added_conditions else self._recipe.start_place()
                raise PositionError(place + problem) from None
        setup, warn = source, warn or _warn
        if isinstance(setup, str):
            fen, moves = split_moves(setup, self)
            setup = read_fen(fen, self, warn)[0]
            if moves:
                return read_moves(self.position(setup, warn=warn), moves, self.dialect, warn).end()
        if not isinstance(setup, Setup):
            raise PositionError(f"a position is made from a FEN or a Setup, not {show(source)}")
        if self.chess960:
            setup = setup._replace(chess960=True)
        try:
            return Position(self, validate(self._army, setup, warn))
        except PositionError as error:
            if self.dialect and isinstance(source, str):
                error.args = (dialect_named(self.dialect).say(self.board, str(error)),)
            raise

    def _is_swapped(self, piece: Piece) -> bool:
        own = self._army.movements.own.get(piece)
        return own is None or own.identity != self._army.movements.selected[piece].identity

    def __reduce__(self) -> tuple[object, ...]:
        return self._recipe.load_once, ()

    def __deepcopy__(self, memo: object) -> Rules:
        return self

    def __repr__(self) -> str:
        return f"<Rules {self._army.name}: {write_pieces(self.pieces)}>"


def _ignore(message: str) -> None:
    pass


def _warn(message: str) -> None:
    warnings.warn(message, AnymoveWarning, stacklevel=5)
