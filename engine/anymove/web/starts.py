"""Where a game starts: the variant's own position, a FEN, or a random position."""

from collections.abc import Callable
from contextlib import suppress

from anymove.board.errors import OptionError, PositionError
from anymove.board.rng import Rng
from anymove.books.pgn_games import fits_chess960
from anymove.host.contracts import POSITION_GENERATOR
from anymove.host.selection import catalog_of
from anymove.notation.fen import parse_fen
from anymove.notation.pasted_fen import read_fen, split_moves
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.web.game_cache import GameCache

Warn = Callable[[str], None]

_DRAWS = 20


def usual_start(games: GameCache, rng: Rng, warn: Warn) -> Position:
    """Swapped pieces can make it illegal, and then the same men are placed at random."""
    try:
        if shuffler := _shuffler(games.rules):
            return games.generator(shuffler)(rng)
        return games.rules.position(warn=warn)
    except PositionError as error:
        problem = str(error)
    pockets = parse_fen(games.rules.variant.start).pockets
    with suppress(OptionError):
        for _ in range(_DRAWS):
            position = games.generator("scatter")(rng)
            if pockets:
                position = games.rules.position(position.setup()._replace(pockets=pockets))
            if not position.outcome():
                warn(f"starting from a random position, since {problem}")
                return position
    raise PositionError(problem)


def _shuffler(rules: Rules) -> str | None:
    """The generator of starts. A variant that is always shuffled may bring one of its own name."""
    if not rules.variant.chess960:
        return "chess960" if rules.chess960 else None
    name = rules.variant.name
    return name if catalog_of(rules).get(POSITION_GENERATOR, name) else None


def pasted_start(rules: Rules, fen: str, warn: Warn) -> Position:
    """X-FEN writes KQkq for Chess960 too, so rights that fit only Chess960 are read that way."""
    if split_moves(fen, rules)[1]:
        return rules.position(fen, warn=warn)
    setup = read_fen(fen, rules, warn)[0]
    was_chess960 = setup.chess960 or rules.chess960
    if fits_chess960(rules, setup):
        setup = setup._replace(chess960=True)
    position = rules.position(setup, warn=warn)
    if position.chess960 and not was_chess960:
        warn("read as Chess960, since its castling rights fit only that")
    return position
