"""A chess engine that plays a random legal move, with every piece a plugin.

>>> import anymove
>>> position = anymove.load_rules().position()
>>> position.play("e2e4").perft(2)
600
"""

from importlib import import_module
from typing import TYPE_CHECKING

from anymove.board.castling import Castling
from anymove.board.decor import Decor
from anymove.board.errors import (
    AnymoveError,
    AnymoveWarning,
    FileError,
    MoveError,
    NotationError,
    OptionError,
    PluginError,
    PositionError,
)
from anymove.board.look import Look
from anymove.board.move import Move
from anymove.board.outcome import Outcome
from anymove.board.piece import ROYAL, Color, Piece
from anymove.board.ray import Ray, walk
from anymove.board.rng import Rng
from anymove.board.setup import Setup
from anymove.board.shape.board import Board, current_board, square_at
from anymove.board.shape.square import file_of, parse_square, rank_of, square_name
from anymove.board.variant import Variant
from anymove.conditions.clause import EACH, Clause
from anymove.conditions.condition import Condition, Promotion
from anymove.conditions.words import Words
from anymove.conditions.zones import CENTRE, LAST_RANK, Centre, Ranks
from anymove.host.hooks import DeferredVariant, FileReader, MovePicker, PositionGenerator, hookimpl
from anymove.host.random_playout import random_playout
from anymove.host.selection import load_rules
from anymove.notation.fen import parse_fen, write_fen
from anymove.offers.move_generator import MoveGenerator, betza
from anymove.rules.move_list import Moves
from anymove.rules.position import Position
from anymove.rules.rules import Rules

__version__ = "0.1.0"

__all__ = [
    "CENTRE",
    "EACH",
    "LAST_RANK",
    "ROYAL",
    "AnymoveError",
    "AnymoveWarning",
    "Blast",
    "Board",
    "Book",
    "Castling",
    "CastlingGoal",
    "CastlingRights",
    "Centre",
    "Chain",
    "Checks",
    "Clause",
    "Color",
    "Condition",
    "Count",
    "Decor",
    "Defect",
    "DeferredVariant",
    "DropLimit",
    "DropPlace",
    "Extinct",
    "Facing",
    "FileError",
    "FileReader",
    "Flip",
    "Forbid",
    "FullBoard",
    "Game",
    "Gate",
    "Impasse",
    "Jump",
    "LastRoyal",
    "Look",
    "Material",
    "Morph",
    "Move",
    "MoveError",
    "MoveGenerator",
    "MovePicker",
    "MoveRule",
    "Moves",
    "Must",
    "NoMove",
    "NotationError",
    "OptionError",
    "Outcome",
    "Pass",
    "Petrify",
    "Piece",
    "PluginError",
    "Pocket",
    "Position",
    "PositionError",
    "PositionGenerator",
    "Progress",
    "Promotion",
    "PromotionLimit",
    "Ranks",
    "Ray",
    "Reach",
    "Relay",
    "Repetition",
    "Rng",
    "Row",
    "Rules",
    "Setup",
    "Shuttle",
    "StrongMate",
    "Supply",
    "Tiebreak",
    "Turns",
    "Variant",
    "Wall",
    "Words",
    "betza",
    "current_board",
    "divide",
    "file_of",
    "game_statistics",
    "hookimpl",
    "load_rules",
    "parse_fen",
    "parse_square",
    "perft",
    "random_games",
    "random_playout",
    "random_positions",
    "random_results",
    "rank_of",
    "square_at",
    "square_name",
    "walk",
    "write_fen",
]

# A GUI starts an engine for every game, so what UCI does not need loads on first use.
_LAZY = {
    "books.book": "Book",
    "conditions.clauses.draws.count": "Count",
    "conditions.clauses.draws.impasse": "Impasse",
    "conditions.clauses.draws.move_rule": "FullBoard MoveRule Progress",
    "conditions.clauses.draws.repetition": "Repetition Shuttle",
    "conditions.clauses.draws.tiebreak": "Tiebreak",
    "conditions.clauses.effects.blast": "Blast",
    "conditions.clauses.effects.castling": "CastlingGoal CastlingRights",
    "conditions.clauses.effects.change": "Defect Morph",
    "conditions.clauses.effects.flip": "Flip",
    "conditions.clauses.effects.gate": "Gate",
    "conditions.clauses.effects.pocket": "Pocket Supply",
    "conditions.clauses.goals.checks": "Checks",
    "conditions.clauses.goals.extinct": "Extinct",
    "conditions.clauses.goals.no_move": "NoMove StrongMate",
    "conditions.clauses.goals.reach": "Reach",
    "conditions.clauses.goals.row": "Chain Row",
    "conditions.clauses.moves.drop_limit": "DropLimit DropPlace",
    "conditions.clauses.moves.facing": "Facing",
    "conditions.clauses.moves.last_royal": "LastRoyal",
    "conditions.clauses.moves.must": "Forbid Must",
    "conditions.clauses.moves.passing": "Pass",
    "conditions.clauses.moves.promotion_limit": "PromotionLimit",
    "conditions.clauses.effects.jump": "Jump",
    "conditions.clauses.effects.wall": "Petrify Wall",
    "conditions.clauses.moves.relay": "Relay",
    "conditions.clauses.moves.turns": "Turns",
    "conditions.material": "Material",
    "play.games": "Game random_games",
    "play.perft": "divide perft",
    "play.positions": "random_positions",
    "play.results": "random_results",
    "play.statistics.figures": "game_statistics",
}

if TYPE_CHECKING:
    from anymove.books.book import Book
    from anymove.conditions.clauses.draws.count import Count
    from anymove.conditions.clauses.draws.impasse import Impasse
    from anymove.conditions.clauses.draws.move_rule import FullBoard, MoveRule, Progress
    from anymove.conditions.clauses.draws.repetition import Repetition, Shuttle
    from anymove.conditions.clauses.draws.tiebreak import Tiebreak
    from anymove.conditions.clauses.effects.blast import Blast
    from anymove.conditions.clauses.effects.castling import CastlingGoal, CastlingRights
    from anymove.conditions.clauses.effects.change import Defect, Morph
    from anymove.conditions.clauses.effects.flip import Flip
    from anymove.conditions.clauses.effects.gate import Gate
    from anymove.conditions.clauses.effects.jump import Jump
    from anymove.conditions.clauses.effects.pocket import Pocket, Supply
    from anymove.conditions.clauses.effects.wall import Petrify, Wall
    from anymove.conditions.clauses.goals.checks import Checks
    from anymove.conditions.clauses.goals.extinct import Extinct
    from anymove.conditions.clauses.goals.no_move import NoMove, StrongMate
    from anymove.conditions.clauses.goals.reach import Reach
    from anymove.conditions.clauses.goals.row import Chain, Row
    from anymove.conditions.clauses.moves.drop_limit import DropLimit, DropPlace
    from anymove.conditions.clauses.moves.facing import Facing
    from anymove.conditions.clauses.moves.last_royal import LastRoyal
    from anymove.conditions.clauses.moves.must import Forbid, Must
    from anymove.conditions.clauses.moves.passing import Pass
    from anymove.conditions.clauses.moves.promotion_limit import PromotionLimit
    from anymove.conditions.clauses.moves.relay import Relay
    from anymove.conditions.clauses.moves.turns import Turns
    from anymove.conditions.material import Material
    from anymove.play.games import Game, random_games
    from anymove.play.perft import divide, perft
    from anymove.play.positions import random_positions
    from anymove.play.results import random_results
    from anymove.play.statistics.figures import game_statistics
else:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names.split():
                return getattr(import_module(f"anymove.{module}"), name)
        raise AttributeError(f"module 'anymove' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
