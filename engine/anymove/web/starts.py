"""Where a game starts: the variant's own position, a FEN, or a random position."""

from collections.abc import Callable
from contextlib import suppress

from anymove.board.errors import OptionError, PositionError
from anymove.board.rng import Rng
from anymove.host.contracts import POSITION_GENERATOR
from anymove.host.selection import catalog_of
from anymove.notation.fen import parse_fen
from anymove.notation.pasted_fen import read_fen, split_moves
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.web.game_cache import GameCache

Warn = Callable[[str], None]

_DRAWS = 20
_AS_960 = "read as Chess960, since its castling rights fit only that"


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
    setup, dropped = read_fen(fen, rules, warn)[0], list[str]()
    position = rules.position(setup, warn=dropped.append)
    if position.chess960 and not (setup.chess960 or rules.chess960):
        dropped.insert(0, _AS_960)
    elif dropped and not position.chess960:
        dropped_anyway: list[str] = []
        shuffled = rules.position(setup._replace(chess960=True), warn=dropped_anyway.append)
        if len(dropped_anyway) < len(dropped):
            position = shuffled
            dropped = [_AS_960, *dropped_anyway]
    for warning in dropped:
        warn(warning)
    return position
