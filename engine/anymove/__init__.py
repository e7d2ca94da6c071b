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
from anymove.board.move import Move
from anymove.board.outcome import Outcome
from anymove.board.piece import Color, Piece
from anymove.board.ray import Ray, walk
from anymove.board.rng import Rng
from anymove.board.setup import Setup
from anymove.board.shape.board import Board, current_board, square_at
from anymove.board.shape.square import file_of, parse_square, rank_of, square_name
from anymove.board.variant import Variant
from anymove.host.condition import Condition, Promotion
from anymove.host.hooks import DeferredVariant, FileReader, MovePicker, PositionGenerator, hookimpl
from anymove.host.move_generator import MoveGenerator, betza
from anymove.host.random_playout import random_playout
from anymove.host.selection import load_rules
from anymove.rules.move_list import Moves
from anymove.rules.position import Position
from anymove.rules.rules import Rules

__version__ = "0.1.0"

__all__ = [
    "AnymoveError",
    "AnymoveWarning",
    "Board",
    "Book",
    "Castling",
    "Color",
    "Condition",
    "Decor",
    "DeferredVariant",
    "FileError",
    "FileReader",
    "Game",
    "Move",
    "MoveError",
    "MoveGenerator",
    "MovePicker",
    "Moves",
    "NotationError",
    "OptionError",
    "Outcome",
    "Piece",
    "PluginError",
    "Position",
    "PositionError",
    "PositionGenerator",
    "Promotion",
    "Ray",
    "Rng",
    "Rules",
    "Setup",
    "Variant",
    "betza",
    "current_board",
    "divide",
    "file_of",
    "game_statistics",
    "hookimpl",
    "load_rules",
    "parse_square",
    "perft",
    "random_games",
    "random_playout",
    "random_positions",
    "rank_of",
    "square_at",
    "square_name",
    "walk",
]

# A GUI starts an engine for every game, so what UCI does not need loads on first use.
_LAZY = {
    "Book": "books.book",
    "Game": "play.games",
    "game_statistics": "play.statistics.figures",
    "random_games": "play.games",
    "random_positions": "play.positions",
    "divide": "play.perft",
    "perft": "play.perft",
}

if TYPE_CHECKING:
    from anymove.books.book import Book
    from anymove.play.games import Game, random_games
    from anymove.play.perft import divide, perft
    from anymove.play.positions import random_positions
    from anymove.play.statistics.figures import game_statistics
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'anymove' has no attribute {name!r}")
        return getattr(import_module(f"anymove.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
