"""Playing through a game that was read from PGN, under the rules that its tags ask for."""

import re
from functools import partial

from anymove.board.errors import MoveError, NotationError, PositionError, quote, shorten
from anymove.books.pgn_reader import NULL_MOVE, PgnGame, Spot
from anymove.host.contracts import CONDITION
from anymove.host.selection import catalog_of
from anymove.notation.fen import parse_fen
from anymove.notation.lines import Warn, located
from anymove.notation.pasted_fen import tidy_fen
from anymove.rules.position import Position
from anymove.rules.rules import Rules

_CHESS960 = re.compile(r"(chess)?(960|9lx)|(fischerr?andom|freestyle)(chess)?|d?frc|wild/fr")
# Some servers put the time control or the kind of start in the Variant tag.
_ORDINARY = re.compile(
    r"(standard|normal|orthodox|classic|classical|regular|bullet|lightning|blitz|rapid"
    r"|correspondence|untimed|odds|thematic)?(chess)?|fromposition|setup|illegal|none|\?"
)
_NO_FEN = ("", "?", "-")


def final_position(rules: Rules, game: PgnGame, warn: Warn) -> Position:
    """The end of the main line. An error names the line, and the likeliest cause."""
    if game.problem:
        raise _error(game.problem)
    chess960 = _is_chess960(rules, game)
    lacking = _lacking_flags(rules, game)
    try:
        position = _play(_start(rules, game, chess960, warn), game)
    except (MoveError, PositionError) as error:
        if lacking:
            raise type(error)(f"{lacking.line.place}: {lacking.text}") from None
        if inner := game.inner_comment:
            raise type(error)(f"{error}; line {inner.line.number} has {inner.text}") from None
        raise
    if lacking and game.moves:
        warn(lacking.line, lacking.text)
    return position


def _start(rules: Rules, game: PgnGame, chess960: bool, warn: Warn) -> Position:
    fen, line = game.tags.get("fen", ("", game.line))
    warn_here = partial(warn, line)
    with located(line):
        if fen.strip() not in _NO_FEN:
            setup = parse_fen(tidy_fen(fen, rules.variant.start, warn_here))
        elif chess960:
            setup = parse_fen(rules.variant.start)
        else:
            return rules.position(warn=warn_here)
        return rules.position(setup._replace(chess960=chess960), warn=warn_here)


def _play(position: Position, game: PgnGame) -> Position:
    for index, (move, line) in enumerate(game.moves):
        try:
            position = position.pass_turn() if move == NULL_MOVE else position.play(move)
        except MoveError as error:
            if index >= len(game.moves) - game.doubtful:
                break
            raise MoveError(f"{line.place}: {error}") from None
    return position


def _is_chess960(rules: Rules, game: PgnGame) -> bool:
    """Read the Variant tag, and refuse a game that was played under other rules."""
    if "variant" not in game.tags:
        return False
    written, line = game.tags["variant"]
    name, variant = _folded(written), rules.variant
    if _CHESS960.fullmatch(name):
        return True
    own = map(_folded, (variant.name, *variant.aliases))
    if name in own or _ORDINARY.fullmatch(name):
        return False
    problem = f"the game's variant is {quote(written)}, but {variant.name} is selected"
    raise _error(Spot(f"{problem}; see --variant", line))


def _lacking_flags(rules: Rules, game: PgnGame) -> Spot | None:
    """What to say if the Conditions or Pieces tag of our own PGN asks for more than is selected."""
    if not (tags := [game.tags[name] for name in ("conditions", "pieces") if name in game.tags]):
        return None
    selected = {f"{slot}={name}" for slot, name in (*rules.pieces.items(), *rules.swaps.items())}
    swaps = [swap for swap in _words(game, "pieces") if "=" in swap and swap not in selected]
    conditions = [name for name in _words(game, "conditions") if name not in rules.conditions]
    flags = [f"--condition {name}" for name in conditions] + [f"--piece {swap}" for swap in swaps]
    advice = f"the game was played under other rules; read it with {shorten(' '.join(flags), 200)}"
    lacking = Spot(advice, tags[0 if conditions else -1].line)
    # Under a condition the same moves may lead elsewhere, so that they are legal proves nothing.
    if any(catalog_of(rules).get(CONDITION, name) for name in conditions):
        raise _error(lacking)
    return lacking if flags else None


def _words(game: PgnGame, tag: str) -> list[str]:
    return game.tags[tag].text.split() if tag in game.tags else []


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def _error(problem: Spot) -> NotationError:
    return NotationError(f"{problem.line.place}: {problem.text}")
