"""A game put together as a variant and its conditions."""

import warnings
from dataclasses import replace
from typing import Any

from anymove import AnymoveWarning, Condition, Setup, Variant
from anymove_plugins.variant_files.army import Army
from anymove_plugins.variant_files.conditions import (
    bikjang,
    captures,
    castling,
    draws,
    drops,
    goals,
    limits,
    pawns,
    promotion,
    royalty,
    stones,
)
from anymove_plugins.variant_files.game import Game
from anymove_plugins.variant_files.generators import generator_of
from anymove_plugins.variant_files.keys import LEFT_OUT, UNSUPPORTED
from anymove_plugins.variants.orthodox import PIECES

# In this order: moves are barred before any is forced, and an earlier ending outranks a later.
PARTS = (
    royalty.kings,
    royalty.palaces,
    royalty.facing_kings,
    promotion.promotion,
    pawns.pawns,
    castling.castling,
    captures.explosions,
    captures.immunity,
    drops.pockets,
    drops.gating,
    drops.doubled_men,
    drops.bishops,
    drops.mating_pawns,
    stones.enclosing,
    stones.flips,
    royalty.last_men,
    limits.checks,
    limits.duties,
    limits.passes,
    bikjang.bikjang,
    goals.extinction,
    goals.flag,
    castling.goal,
    goals.check_count,
    stones.connections,
    draws.standstill,
    goals.no_move,
    draws.move_rule,
    draws.repetition,
    draws.counting,
)

SLOTS = {kind: letter for letter, kind in PIECES.items()}


def variant_of(game: Game) -> Variant:
    for key, feature in UNSUPPORTED.items():
        if game[key]:
            raise game.refusal(key, f"anymove does not support {feature}")
    army, name = Army(game), game.section.name
    pieces: dict[str, Any] = {letter: generator_of(army, letter) for letter in army.kinds}
    parts = [each for part in PARTS for each in part(army)]
    left_out = {key: words for key, words in LEFT_OUT.items() if game[key]}
    if game["perpetualCheckIllegal"] and army.guarded:
        men = army.names(army.guarded)
        left_out["perpetualCheckIllegal"] = f"Perpetual check of {men} is a plain repetition."

    def warn(variant: Variant, start: Setup) -> None:
        for key in () if game.section.is_ours else left_out:
            message = f"{game.place(key)}: this is left out. {left_out[key]}"
            warnings.warn(message, AnymoveWarning, stacklevel=1)

    sentences = [
        f"The board has {game.files} files and {game.ranks} ranks.",
        *(f"{k.upper()}: A {v}." for k, v in pieces.items() if v in SLOTS and SLOTS[v] != k),
        *(f"{k.upper()}: {v.description}" for k, v in pieces.items() if not isinstance(v, str)),
        *(each.description for each in parts),
        *left_out.values(),
    ]
    description = " ".join(filter(None, sentences))
    needs = [replace(each, name=f"{name[:40]}-{each.name}") for each in parts]
    rules = Condition(
        f"{name[:40]}-rules",
        description=description,
        needs=needs,
        fit=warn,
        write_setup=_without_clocks if any(each.clocks for each in parts) else None,
    )
    royal = royalty.variant_royal(army)
    letters = army.letters(game["promotionPieceTypesWhite"])
    promotions = "".join(each for each in letters if each not in ("p", royal) and not each[1:])
    return Variant(
        name,
        _start_fen(army),
        pieces,
        promotions,
        royal,
        conditions=[rules],
        description=description,
        chess960=game["chess960"],
    )


def _without_clocks(position: object, setup: Setup) -> Setup:
    """Fairy-Stockfish's FEN has no place for them."""
    return setup._replace(clocks={})


def _start_fen(army: Army) -> str:
    game, start = army.game, army.start
    pockets = f"[{start.pockets}]" * (army.has_pockets and not game["freeDrops"])
    rights = start.rights if game["seirawanGating"] else castling.rights(army)
    checks = [start.checks] * game["checkCounting"]
    fields = start.board + pockets, start.turn, rights or "-", start.skipped
    return " ".join([*fields, *checks, *start.numbers])
