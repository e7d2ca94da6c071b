"""What the page may ask of the engine. Each request carries its whole game."""

import re
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from anymove.board.errors import NotationError, OptionError, PluginError, PositionError, shorten
from anymove.board.move import parse_uci
from anymove.board.outcome import Outcome
from anymove.board.rng import Rng, derive_seed, fresh_seed
from anymove.board.variant import Variant, slots_of
from anymove.host.contracts import CONDITION, MOVE_GENERATOR, PICKER, POSITION_GENERATOR, VARIANT
from anymove.host.pickers import DEFAULT_PICKER, load_picker
from anymove.host.position_generators import DEFAULT_GENERATOR
from anymove.host.selection import catalog_of, fischerandom_in
from anymove.notation.fen import parse_fen
from anymove.play.scoresheet import Scoresheet, rules_tags
from anymove.rules.rules import Rules
from anymove.web.fields import Fields, read_fields
from anymove.web.game_cache import unfinished
from anymove.web.legend import families_view, legend_view
from anymove.web.legs import is_wall, legs_of, moves_beginning
from anymove.web.live_catalog import LiveCatalog, Version
from anymove.web.starts import pasted_start, usual_start
from anymove.web.views import View, board_view, legs_view, ply_view, position_view

# It gives every man its turn, which makes a game livelier to watch than "uniform" does.
_LIVELY_PICKER = "piece-first"
_GAME_FIELDS = ("variant", "chess960", "pieces", "conditions", "fen", "seed", "index", "moves")
_UNFINISHED = Outcome("*", "")
_OTHER_SIZE = r"^the FEN has (\d+ files? and \d+ ranks?), but \S+ has (.*)"


class Route(NamedTuple):
    """One that has `fields` takes the method POST."""

    answer: Callable[[Fields, Version], View]
    fields: tuple[str, ...] = ()


class Api:
    """A new page begins with `rules`, and from `fen`. Without a `seed`, each gets a fresh one."""

    def __init__(self, rules: Rules, seed: int | None = None, fen: str | None = None) -> None:
        catalog = catalog_of(rules)
        self._seed = seed
        self._plugins = LiveCatalog(catalog)
        self._picker = _LIVELY_PICKER if catalog.get(PICKER, _LIVELY_PICKER) else DEFAULT_PICKER
        self._selected = {
            "variant": rules.variant.name,
            "chess960": rules.chess960 and not rules.variant.chess960,
            "pieces": rules.swaps,
            "conditions": rules.added_conditions,
            "picker": self._picker,
            "generator": DEFAULT_GENERATOR,
            "fen": fen,
            "seed": None if seed is None else str(seed),
        }
        # Neither the lazy tables of `Rules` nor plugins are safe in several threads.
        self._lock = threading.Lock()
        self.routes = {
            "/api/catalog": Route(self._list),
            "/api/version": Route(self._version),
            "/api/start": Route(self._start, (*_GAME_FIELDS, "generator", "guess960")),
            "/api/move": Route(self._move, (*_GAME_FIELDS, "move", "picker")),
            "/api/legs": Route(self._legs, (*_GAME_FIELDS, "move")),
            "/api/pgn": Route(self._pgn, (*_GAME_FIELDS, "white", "black", "picker")),
        }

    def answer(self, route: Route, body: bytes) -> View:
        fields = read_fields(body, route.fields) if route.fields else Fields()
        choice = fields.choice if route.fields else None
        try:
            with self._lock:
                view, failure = self._plugins.run(partial(route.answer, fields), choice)
        except (NotationError, PositionError) as error:
            raise type(error)(_for_the_page(str(error), fields)) from None
        return view | {"outdated": failure} if failure and choice else view

    def _version(self, fields: Fields, plugins: Version) -> View:
        return {
            "version": plugins.token,
            "error": self._plugins.error,
            "saves": self._plugins.saves,
        }

    def _list(self, fields: Fields, plugins: Version) -> View:
        catalog = plugins.catalog
        variants = [offer.item for offer in (*catalog.offers(VARIANT), fischerandom_in(catalog))]
        return {
            "variants": {game.name: _own_pieces(game) for game in variants},
            "families": families_view(catalog),
            "pieces": catalog.names(MOVE_GENERATOR),
            "conditions": {
                o.item.name: catalog.describe(o.item) for o in catalog.offers(CONDITION)
            },
            "pickers": catalog.names(PICKER),
            "generators": catalog.names(POSITION_GENERATOR),
            "selected": self._selected,
            "version": plugins.token,
            "saves": self._plugins.saves,
            "seed": str(fresh_seed() if self._seed is None else self._seed),
            "warnings": [str(failure) for failure in catalog.failures],
        }

    def _start(self, fields: Fields, plugins: Version) -> View:
        games = plugins.games(fields.choice)
        rules, rng = games.rules, Rng(derive_seed(fields.seed, fields.index))
        fen, generator = fields.fen, fields.generator
        if fen is not None and generator is not None:
            raise OptionError("a game starts from a FEN or a generator: give only one")
        warnings = list(games.warnings)
        if generator is not None:
            name = plugins.catalog.find(POSITION_GENERATOR, generator).item.name
            position = games.generator(name)(rng)
        elif fen is None:
            position = usual_start(games, rng, warnings.append)
        elif fields.guess960:
            position = pasted_start(rules, fen, warnings.append)
        else:
            position = rules.position(fen, warn=warnings.append)
        # Castling rights as file letters are read as Chess960 even when the rules are orthodox.
        start = position.fen(shredder=position.chess960)
        line = list(games.replay(start, fields.moves))
        return {
            "start": start,
            "declared": rules.variant.start,
            "usual": position.men() == parse_fen(rules.variant.start, rules.board).men,
            **legend_view(rules, _unswapped(fields, plugins), line[0]),
            "board": board_view(rules),
            "position": position_view(line[0]),
            "plies": [
                ply_view(before, before.parse_move(move), after)
                for before, move, after in zip(line, fields.moves, line[1:], strict=False)
            ],
            "warnings": [_for_the_page(warning, fields) for warning in warnings],
        }

    def _legs(self, fields: Fields, plugins: Version) -> View:
        """`_move` for legs that a person has chosen, unless there is more to choose."""
        games = plugins.games(fields.choice)
        if fields.move is None:
            raise OptionError('give the legs so far as "move", such as "e2e4"')
        before = unfinished(games.reach(fields.fen, fields.moves))
        games.remember(fields.fen, fields.moves, before)
        legs = legs_of(begun) if (begun := parse_uci(fields.move)) else []
        ways = list(moves_beginning(before, legs)) if begun else []
        if ways in ([], [begun]):
            return self._move(fields, plugins)
        # A wall that has only one place, as in joust, is not asked for.
        if len(ways) == 1 and is_wall(before, ways[0], len(legs)):
            return self._move(replace(fields, move=str(ways[0])), plugins)
        return legs_view(before, legs)

    def _move(self, fields: Fields, plugins: Version) -> View:
        games = plugins.games(fields.choice)
        pick = load_picker(games.rules, self._picker if fields.picker is None else fields.picker)
        before = unfinished(games.reach(fields.fen, fields.moves))
        if fields.move is None:
            # Each ply seeds its own random source, since the server keeps none between requests.
            seed = derive_seed(derive_seed(fields.seed, fields.index), len(fields.moves))
            move = pick(before, before.legal_moves(), Rng(seed))
        else:
            move = before.parse_move(fields.move)
        after = before.play(move)
        games.remember(fields.fen, [*fields.moves, str(move)], after)
        return ply_view(before, move, after)

    def _pgn(self, fields: Fields, plugins: Version) -> View:
        games = plugins.games(fields.choice)
        names = {"White": fields.white, "Black": fields.black, "Picker": fields.picker}
        tags = rules_tags(games.rules) | {tag: shorten(name) for tag, name in names.items() if name}
        if fields.picker:
            # The site tells these from the games that `anymove play` makes of the same seed.
            tags.update(Site="anymove watch", Seed=str(fields.seed))
        line = list(games.replay(fields.fen, fields.moves))
        outcome = line[-1].outcome() or _UNFINISHED
        return {"pgn": Scoresheet(tags).replay(fields.index, line[0], fields.moves, outcome)}


def _for_the_page(message: str, fields: Fields) -> str:
    """Name the page's control in place of the command line's flag.

    Only a pasted FEN can be of another variant. A game's own no longer fits because of an edit.
    """
    if not fields.guess960:
        message = re.sub(r"; [^;]*--variant.*", "", message)
        message = re.sub(_OTHER_SIZE, r"the board has changed size, from \1 to \2", message)
    message = re.sub(r"use --variant (\S+)", r"choose \1 under “Variant” first", message)
    message = message.replace("see --variant", "choose its variant first")
    return message.replace("use --chess960", "tick Chess960 first")


def _unswapped(fields: Fields, plugins: Version) -> Rules:
    try:
        return plugins.games(fields.choice._replace(pieces=())).rules
    except PluginError:  # A swap may stand in for a generator that is broken or not installed.
        return plugins.games(fields.choice).rules


def _own_pieces(variant: Variant) -> dict[str, str]:
    generators = {slot: variant.pieces[letter] for slot, letter in slots_of(variant).items()}
    return {slot: getattr(each, "name", each) for slot, each in generators.items()}
