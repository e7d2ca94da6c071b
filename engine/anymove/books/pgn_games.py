"""Playing through a game that was read from PGN, under the rules that its tags ask for."""

from functools import lru_cache, partial

from anymove.board.errors import AnymoveError, MoveError, NotationError, PositionError, quote
from anymove.board.setup import Setup
from anymove.books.pgn_reader import PgnGame, Spot
from anymove.host.contracts import CONDITION
from anymove.host.selection import DEFAULT_VARIANT, catalog_of, reselect, selection_of
from anymove.notation.dialects import DIALECTS, PYCHESS, UCCI, UCI
from anymove.notation.lines import Line, Warn, located
from anymove.notation.named_rules import unselected
from anymove.notation.pasted_fen import read_fen
from anymove.notation.san import parse_castling_side
from anymove.notation.variant_name import Named, folded, read_variant_name
from anymove.rules.position import Position
from anymove.rules.readings import read_moves
from anymove.rules.rules import Rules

_NO_FEN = ("", "?", "-")
# A tag, a word in it, and the dialect of the programs that write that. The first to fit counts.
_WRITERS = (
    ("format", "iccs", UCCI),
    ("site", "pychess", PYCHESS),
    ("event", "random game", UCI),  # Our own.
    ("event", "computer chess game", UCCI),  # XBoard's, which has + for a promotion, as we do.
    ("game", "chinese chess", UCCI),
)


def final_position(rules: Rules, game: PgnGame, warn: Warn) -> Position:
    """The end of the main line. An error names the line, and the likeliest cause."""
    if game.problem:
        raise _error(game.problem)
    written, line = game.tags.get("variant", ("", game.line))
    with located(line):
        named = read_variant_name(written, rules.variant, "the game's")
    lacking = _lacking_flags(rules, game)
    tagged = named and _end_under_its_tags(rules, game, named)
    try:
        position = _play(_start(rules, game, bool(named and named.chess960), warn), game, warn)
    except (MoveError, PositionError) as error:
        if lacking:
            raise type(error)(f"{lacking.line.place}: {lacking.text}") from None
        if inner := game.inner_comment:
            raise type(error)(f"{error}; line {inner.line.number} has {inner.text}") from None
        if not tagged:
            raise
        position = None
    if position is None or (tagged and _men(tagged) != _men(position)):
        problem = f"the game's variant is {quote(written)}, and its moves do not give the same men"
        raise _error(Spot(f"{problem} under the selected rules; see --variant", line))
    if lacking and game.moves:
        warn(lacking.line, lacking.text)
    return position


def _end_under_its_tags(rules: Rules, game: PgnGame, named: Named) -> Position | None:
    """The end of a game under its own rules, if more is selected than its tags name."""
    conditions = frozenset(_words(game, "conditions"))
    if not (own := _rules_with_only(rules, named.is_orthodox, conditions, "pieces" in game.tags)):
        return None
    try:
        return _play(_start(own, game, named.chess960, _ignore), game, _ignore)
    except AnymoveError as error:
        tag = quote(game.tags["variant"].text)
        raise type(error)(f"{error}, in a game whose Variant tag is {tag}") from None


def _ignore(line: Line, message: str) -> None:
    pass


@lru_cache(maxsize=8)
def _rules_with_only(
    rules: Rules, is_orthodox: bool, names: frozenset[str], has_swaps: bool
) -> Rules | None:
    selection = selection_of(rules)
    given = selection.conditions
    conditions = tuple(c for c in given if str(getattr(c, "name", c)).lower() in names)
    if not is_orthodox and conditions == given and (has_swaps or not rules.swaps):
        return None
    variant = DEFAULT_VARIANT if is_orthodox else selection.variant
    pieces = selection.pieces if has_swaps else {}
    return reselect(rules, variant=variant, conditions=conditions, pieces=pieces, dialect=None)


def _men(position: Position) -> object:
    return position.men(), position.setup().pockets or ""


def _start(rules: Rules, game: PgnGame, chess960: bool, warn: Warn) -> Position:
    fen, line = game.tags.get("fen", ("", game.line))
    name = folded("".join(_words(game, "variant")))
    warn_here = partial(warn, line)
    chess960 |= _words(game, "chess960") == ["true"]  # Others may put the start's number there.
    with located(line):
        if fen.strip() in _NO_FEN:
            if name.startswith("wild/") and not chess960:
                raise NotationError(f"a game of {name} needs a FEN tag")
            if not chess960 and name != "nocastle":
                return rules.position(warn=warn_here)
            fen = rules.variant.start
        setup = read_fen(fen, rules, warn_here)[0]
        if name == "nocastle":
            setup = setup._replace(castling="")
        chess960 = chess960 or setup.chess960 or _fits_only_chess960(rules, setup, game)
        return rules.position(setup._replace(chess960=chess960), warn=warn_here)


def _fits_only_chess960(rules: Rules, setup: Setup, game: PgnGame) -> bool:
    """An editor may leave a stale right or two, so it takes all four, or a castling."""
    if len(setup.castling) < 4 and not any(parse_castling_side(move.text) for move in game.moves):
        return False
    usual, shuffled = list[str](), list[str]()
    rules.position(setup, warn=usual.append)
    if usual:
        rules.position(setup._replace(chess960=True), warn=shuffled.append)
    return len(shuffled) < len(usual)


def _play(start: Position, game: PgnGame, warn: Warn) -> Position:
    words, named = [move.text for move in game.moves], _dialect(game) or start.rules.dialect
    reading = read_moves(start, words, named, partial(warn, game.line))
    if reading.plies < len(words) - game.doubtful:
        raise MoveError(f"{game.moves[reading.plies].line.place}: {reading.error}")
    return reading.position


def _dialect(game: PgnGame) -> str | None:
    tags = {name: tag.text.lower() for name, tag in game.tags.items()}
    if tags.get("dialect") in DIALECTS:
        return tags["dialect"]
    return next((each.name for tag, word, each in _WRITERS if word in tags.get(tag, "")), None)


def _lacking_flags(rules: Rules, game: PgnGame) -> Spot | None:
    """What to say if the Conditions or Pieces tag of our own PGN asks for more than is selected."""
    if not (tags := [game.tags[name] for name in ("conditions", "pieces") if name in game.tags]):
        return None
    named = (" ".join(_words(game, tag)) for tag in ("conditions", "pieces"))
    conditions, flags = unselected(rules, *named)
    advice = f"the game was played under other rules; read it with {flags}"
    lacking = Spot(advice, tags[0 if conditions else -1].line)
    # Under a condition the same moves may lead elsewhere, so that they are legal proves nothing.
    if any(catalog_of(rules).get(CONDITION, name) for name in conditions):
        raise _error(lacking)
    return lacking if flags else None


def _words(game: PgnGame, tag: str) -> list[str]:
    return game.tags[tag].text.split() if tag in game.tags else []


def _error(problem: Spot) -> NotationError:
    return NotationError(f"{problem.line.place}: {problem.text}")
