"""Playing through a game that was read from PGN, under the rules that its tags ask for."""

from collections.abc import Callable
from functools import lru_cache, partial

from anymove.board.errors import AnymoveError, MoveError, NotationError, PositionError, quote
from anymove.board.setup import Setup
from anymove.books.pgn_reader import PgnGame
from anymove.host.contracts import CONDITION
from anymove.host.selection import DEFAULT_VARIANT, catalog_of, reselect, selection_of
from anymove.notation.dialects import DIALECTS, PYCHESS, UCCI, UCI
from anymove.notation.lines import Line, Warn, located
from anymove.notation.named_rules import Named, folded, read_variant_name, unselected
from anymove.notation.pasted_fen import read_fen
from anymove.notation.san import parse_castling_side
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
        raise game.problem
    variant = game.tag("variant")
    with located(variant):
        named = read_variant_name(variant.text, rules.variant, "the game's")
    lacking = _lacking_flags(rules, game)
    tagged = named and _end_under_its_tags(rules, game, named)
    try:
        position = _play(rules, game, bool(named and named.chess960), warn)
    except (MoveError, PositionError) as error:
        if lacking:
            raise type(error)(f"{lacking.place}: {lacking.text}") from None
        if inner := game.inner_comment:
            raise type(error)(f"{error}; line {inner.number} has {inner.text}") from None
        if not tagged:
            raise
        position = None
    if position is None or (tagged and _men(tagged) != _men(position)):
        raise variant.error(
            f"the game's variant is {quote(variant.text)}, and its moves do not give the same men "
            "under the selected rules; see --variant"
        )
    if lacking and game.moves:
        warn(lacking, lacking.text)
    return position


def _end_under_its_tags(rules: Rules, game: PgnGame, named: Named) -> Position | None:
    """The end of a game under its own rules, if more is selected than its tags name."""
    conditions = frozenset(game.tag("conditions").text.split())
    if not (own := _rules_with_only(rules, named.is_orthodox, conditions, "pieces" in game.tags)):
        return None
    try:
        return _play(own, game, named.chess960, lambda line, message: None)
    except AnymoveError as error:
        tag = quote(game.tags["variant"].text)
        raise type(error)(f"{error}, in a game whose Variant tag is {tag}") from None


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


def _play(rules: Rules, game: PgnGame, chess960: bool, warn: Warn) -> Position:
    fen = game.tag("fen")
    with located(fen):
        start = _start(rules, game, chess960, partial(warn, fen))
    words = [move.text for move in game.moves]
    reading = read_moves(start, words, _dialect(game) or rules.dialect, partial(warn, game.line))
    if reading.plies < len(words) - game.doubtful:
        raise MoveError(f"{game.moves[reading.plies].place}: {reading.error}")
    return reading.position


def _start(rules: Rules, game: PgnGame, chess960: bool, warn: Callable[[str], None]) -> Position:
    fen, name = game.tag("fen").text, folded(game.tag("variant").text)
    chess960 |= game.tag("chess960").text.strip() == "true"  # Others have the start's number there.
    if fen.strip() in _NO_FEN:
        if name.startswith("wild/") and not chess960:
            raise NotationError(f"a game of {name} needs a FEN tag")
        if not chess960 and name != "nocastle":
            return rules.position(warn=warn)
        fen = rules.variant.start
    setup = read_fen(fen, rules, warn)[0]
    if name == "nocastle":
        setup = setup._replace(castling="")
    # An editor may leave a stale right or two, so it takes all four, or a castling.
    castlings = (parse_castling_side(move.text) for move in game.moves)
    if chess960 or ((len(setup.castling) >= 4 or any(castlings)) and fits_chess960(rules, setup)):
        setup = setup._replace(chess960=True)
    return rules.position(setup, warn=warn)


def fits_chess960(rules: Rules, setup: Setup) -> bool:
    """Whether fewer rights have to be dropped if it is read as Chess960."""
    usual, shuffled = list[str](), list[str]()
    rules.position(setup, warn=usual.append)
    if usual:
        rules.position(setup._replace(chess960=True), warn=shuffled.append)
    return len(shuffled) < len(usual)


def _dialect(game: PgnGame) -> str | None:
    tags = {name: tag.text.lower() for name, tag in game.tags.items()}
    if tags.get("dialect") in DIALECTS:
        return tags["dialect"]
    return next((each.name for tag, word, each in _WRITERS if word in tags.get(tag, "")), None)


def _lacking_flags(rules: Rules, game: PgnGame) -> Line | None:
    """What to say if the Conditions or Pieces tag of our own PGN asks for more than is selected."""
    conditions, flags = unselected(rules, game.tag("conditions").text, game.tag("pieces").text)
    tag = game.tag("conditions" if conditions else "pieces")
    advice = f"the game was played under other rules; read it with {flags}"
    # Under a condition the same moves may lead elsewhere, so that they are legal proves nothing.
    if any(catalog_of(rules).get(CONDITION, name) for name in conditions):
        raise tag.error(advice)
    return tag.with_text(advice) if flags else None
