"""A game as PGN, with the tags that are needed to play it again."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, count

from anymove.board.limits import MAX_COUNT
from anymove.board.move import Move
from anymove.board.outcome import Outcome
from anymove.host.contracts import FISCHERANDOM, VARIANT
from anymove.host.hooks import MovePicker
from anymove.host.selection import DEFAULT_VARIANT, catalog_of, selection_of
from anymove.notation.dialects import UCCI, dialect_named
from anymove.notation.named_rules import names_of
from anymove.notation.pgn_writer import write_game
from anymove.play.turns import has_long_turns
from anymove.rules.game import GameOptions, Played
from anymove.rules.position import Position
from anymove.rules.rules import Rules

# What PGN takes the start to be when no FEN is given.
_USUAL_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
# Whose names the Variant tag has. Cute Chess knows only those that UCI has.
LICHESS, CUTECHESS = DIALECTS = "lichess", "cutechess"


def rules_tags(rules: Rules, dialect: str = LICHESS) -> dict[str, str]:
    plugins = (getattr(plugin, "__name__", plugin) for plugin in catalog_of(rules).named)
    tags = {
        **{key.title(): value for key, value in names_of(rules).items()},
        "Variant": _variant_tag(rules, dialect),
        "Plugins": " ".join(os.path.basename(str(plugin)) for plugin in plugins),
    }
    return {name: value for name, value in tags.items() if value}


def _variant_tag(rules: Rules, dialect: str) -> str:
    if selection_of(rules).is_fischerandom:
        return FISCHERANDOM
    variant = rules.variant
    if variant.name == DEFAULT_VARIANT:
        return ""
    if dialect == CUTECHESS:
        return variant.name
    alias = [*variant.aliases, variant.name][0]
    owner = catalog_of(rules).get(VARIANT, alias)  # A copy of a variant inherits its aliases.
    return variant.name if owner and owner.item.name != variant.name else alias


def replay_tags(
    rules: Rules,
    seed: int,
    pickers: Sequence[str | MovePicker],
    options: GameOptions,
    dialect: str = LICHESS,
) -> dict[str, str]:
    """The tags that all the games of a batch share. `pickers` are White's and Black's."""
    white, black = (each if isinstance(each, str) else each.name for each in pickers)
    tags = rules_tags(rules, dialect) | {"Seed": str(seed), "Picker": white}
    if black != white:
        tags["BlackPicker"] = black
    if options.claim_draws:
        tags["ClaimDraws"] = "1"
    if options.max_plies != MAX_COUNT:
        tags["MaxPlies"] = str(options.max_plies)
    return tags


class Scoresheet:
    def __init__(self, tags: Mapping[str, str], dialect: str = LICHESS) -> None:
        # A date would make the output of one seed differ from day to day.
        roster = {"Event": "Random game", "Site": "?", "Date": "????.??.??"}
        self._tags = {**roster, "White": "anymove", "Black": "anymove", **tags}
        self._chess960 = FISCHERANDOM if dialect == CUTECHESS else "Chess960"
        self._start: Position | None = None
        self._start_tags: dict[str, str] = {}

    def write(self, index: int, start: Position, played: Played) -> str:
        if start is not self._start:
            self._start, self._start_tags = start, self._tags_for(start)
        result, termination = played.outcome
        tags = self._tags | self._start_tags
        tags.update(Round=str(index + 1), Index=str(index), Result=result)
        tags["PlyCount"] = str(played.plies)
        # PGN has a fixed set of values for Termination, so the rule gets a tag of its own.
        tags["Termination"] = "unterminated" if result == "*" else "normal"
        if termination:
            tags["Ending"] = termination
        turns: Iterable[int] = count(start.ply)
        if has_long_turns(start.rules):  # Only the game tells where a turn ends.
            turns = (each.ply for each in accumulate(played.moves, Position.play, initial=start))
        moves = dialect_named(start.rules.dialect).write_moves(start.board, played.moves)
        return write_game(tags, moves, turns)

    def replay(
        self, index: int, start: Position, moves: Iterable[Move | str], outcome: Outcome
    ) -> str:
        """`write`, for moves that are not yet in SAN."""
        position, written = start, []
        is_spelt = dialect_named(start.rules.dialect).form  # Such a dialect has no SAN.
        for move in moves:
            written.append(position.uci(move) if is_spelt else position.san(move))
            position = position.play(move)
        return self.write(index, start, Played(outcome, len(written), written))

    def _tags_for(self, start: Position) -> dict[str, str]:
        is_variant = "Variant" in self._tags
        # When the Variant tag is taken, file letters in the FEN say that this is Chess960.
        dialect = dialect_named(start.rules.dialect)
        fen = dialect.write_fen(start.setup(shredder=start.chess960 and is_variant))
        tags = {"Variant": self._chess960} if start.chess960 and not is_variant else {}
        if start.chess960 and is_variant and not start.setup().castling:
            tags["Chess960"] = "true"
        if dialect is UCCI:
            tags["Format"] = "ICCS"
        if fen != _USUAL_START or start.chess960 or is_variant:
            tags.update(FEN=fen, SetUp="1")
        return tags
