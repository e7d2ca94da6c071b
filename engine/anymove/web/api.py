"""What the page may ask of the engine. Each request carries its whole game."""

import threading
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from anymove.board.errors import OptionError, shorten
from anymove.board.limits import MAX_COUNT, MAX_SEED
from anymove.board.rng import Rng, derive_seed, fresh_seed
from anymove.board.variant import slots_of
from anymove.host.catalog import Catalog
from anymove.host.contracts import MOVE_GENERATOR, PICKER, POSITION_GENERATOR, VARIANT
from anymove.host.pickers import DEFAULT_PICKER, load_picker
from anymove.host.position_generators import DEFAULT_GENERATOR
from anymove.host.selection import DEFAULT_VARIANT, select_rules
from anymove.play.scoresheet import Scoresheet, rules_tags
from anymove.rules.outcome import Outcome
from anymove.rules.rules import Rules
from anymove.web.fields import Fields
from anymove.web.game_cache import GameCache, unfinished
from anymove.web.views import View, legend_view, move_view, position_view

REMEMBERED_RULES = 16

# It gives every man its turn, which makes a game livelier to watch than "uniform" does.
_LIVELY_PICKER = "piece-first"
_CHESS960_STARTS = "chess960"
_GAME_FIELDS = ("variant", "chess960", "pieces", "fen", "seed", "index")
_UNFINISHED = Outcome("*", "")


class Route(NamedTuple):
    method: str
    answer: Callable[[Fields], View]
    fields: tuple[str, ...] = ()


class Api:
    """`rules` are the page's first selection. Without a `seed`, each page gets a fresh one."""

    def __init__(self, rules: Rules, catalog: Catalog, seed: int | None = None) -> None:
        self._first = rules
        self._seed = seed
        self._catalog = catalog
        self._picker = (
            _LIVELY_PICKER if self._catalog.get(PICKER, _LIVELY_PICKER) else DEFAULT_PICKER
        )
        self._select = lru_cache(REMEMBERED_RULES)(self._new_games)
        # Neither the lazy tables of `Rules` nor plugins are safe in several threads.
        self._lock = threading.Lock()
        self.routes = {
            "/api/catalog": Route("GET", self._list),
            "/api/start": Route("POST", self._start, (*_GAME_FIELDS, "generator")),
            "/api/move": Route("POST", self._move, (*_GAME_FIELDS, "moves", "move", "picker")),
            "/api/pgn": Route("POST", self._pgn, (*_GAME_FIELDS, "moves", "white", "black")),
        }

    def answer(self, route: Route, body: bytes) -> View:
        fields = Fields(body if route.fields else b"{}", route.fields)
        with self._lock:
            return route.answer(fields)

    def _list(self, fields: Fields) -> View:
        catalog = self._catalog
        variants = [offer.item for offer in catalog.offers(VARIANT)]
        return {
            "variants": {
                game.name: {slot: game.pieces[letter] for slot, letter in slots_of(game).items()}
                for game in variants
            },
            "pieces": catalog.names(MOVE_GENERATOR),
            "pickers": catalog.names(PICKER),
            "generators": catalog.names(POSITION_GENERATOR),
            "selected": {
                "variant": self._first.variant.name,
                "chess960": self._first.chess960,
                "pieces": self._first.swaps,
                "picker": self._picker,
                "generator": DEFAULT_GENERATOR,
            },
            "seed": str(fresh_seed() if self._seed is None else self._seed),
            "warnings": [str(failure) for failure in catalog.failures],
        }

    def _start(self, fields: Fields) -> View:
        games = self._games(fields)
        rules, rng = games.rules, Rng(_game_seed(fields))
        fen, generator = fields.text("fen"), fields.text("generator")
        if fen is not None and generator is not None:
            raise OptionError("a game starts from a FEN or a generator: give only one")
        if fen is None and generator is None and rules.chess960:
            generator = _CHESS960_STARTS
        warnings: list[str] = []
        if generator is None:
            position = rules.position(fen, warn=warnings.append)
        else:
            name = self._catalog.find(POSITION_GENERATOR, generator).item.name
            position = games.generator(name)(rng)
        # Castling rights as file letters are read as Chess960 even when the rules are orthodox.
        start = position.fen(shredder=position.chess960)
        return {
            "start": start,
            "legend": legend_view(rules),
            "position": position_view(games.start(start)),
            "warnings": warnings,
        }

    def _move(self, fields: Fields) -> View:
        games = self._games(fields)
        fen, moves, given = fields.text("fen"), fields.texts("moves"), fields.text("move")
        picker = fields.text("picker")
        pick = load_picker(games.rules, self._picker if picker is None else picker)
        # Each ply seeds its own random source, since the server keeps none between requests.
        rng = Rng(derive_seed(_game_seed(fields), len(moves)))
        before = unfinished(games.reach(fen, moves))
        move = (
            pick(before, before.legal_moves(), rng) if given is None else before.parse_move(given)
        )
        after = before.play(move)
        games.remember(fen, [*moves, str(move)], after)
        return {"move": move_view(before, move, after), "position": position_view(after)}

    def _pgn(self, fields: Fields) -> View:
        games = self._games(fields)
        tags = rules_tags(games.rules)
        for side in "white", "black":
            if name := fields.text(side):
                tags[side.title()] = shorten(name)
        moves = fields.texts("moves")
        start, *later = games.replay(fields.text("fen"), moves)
        outcome = (later[-1] if later else start).outcome() or _UNFINISHED
        index = fields.number("index", MAX_COUNT)
        return {"pgn": Scoresheet(tags).replay(index, start, moves, outcome)}

    def _games(self, fields: Fields) -> GameCache:
        variant = fields.text("variant")
        variant = DEFAULT_VARIANT if variant is None else variant
        return self._select(variant, fields.flag("chess960"), fields.pairs("pieces"))

    def _new_games(
        self, variant: str, chess960: bool, pieces: tuple[tuple[str, str], ...]
    ) -> GameCache:
        return GameCache(
            select_rules(self._catalog, variant, chess960=chess960, pieces=dict(pieces))
        )


def _game_seed(fields: Fields) -> int:
    return derive_seed(fields.number("seed", MAX_SEED), fields.number("index", MAX_COUNT))
