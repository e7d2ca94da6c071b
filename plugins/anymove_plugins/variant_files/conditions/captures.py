"""Captures that explode, and men that cannot take each other."""

from collections.abc import Iterator
from typing import Any

from anymove import Condition, Move, Moves, Position, Setup, Variant
from anymove_plugins.conditions.captures import atomic
from anymove_plugins.squares import around
from anymove_plugins.variant_files.army import Army


def explosions(army: Army) -> Iterator[Condition]:
    game = army.game
    if not game["blastOnCapture"]:
        return
    if "king" in army.kinds.values():
        raise game.refusal("blastOnCapture", "it needs a commoner in place of the king")
    if game["blastImmuneTypes"] and game["extinctionPseudoRoyal"]:
        raise game.refusal("blastImmuneTypes", "it cannot be combined with royal men")
    immune, pawns = army.letters(game["blastImmuneTypes"]), army.letters(["pawn"])

    def explode(before: Position, move: Move, after: Position) -> dict[int, None]:
        return {
            at: None
            for at in (move.destination, *around(move.destination))
            if (man := after.piece_at(at)) and man.letter not in immune
            if at == move.destination or man.letter not in pawns
        }

    def fit(variant: Variant, start: Setup) -> dict[str, Any]:
        return {"gives_check": atomic.fit(variant, start)["gives_check"], "royal_count": (0, 1)}

    description = "A capture blows up the captor, and every man beside it"
    description += f" but {army.names(['pawn'])}." if pawns else "."
    description += f" {army.names(game['blastImmuneTypes'])} never blows up." * bool(immune)
    yield Condition(
        "explosions",
        description=description,
        after_capture=explode,
        fit=fit if any(army.royal) else None,
    )


def immunity(army: Army) -> Iterator[Condition]:
    kinds = army.game["mutuallyImmuneTypes"]
    if not army.letters(kinds):
        return
    if any(army.royal) or army.guarded:
        raise army.game.refusal("mutuallyImmuneTypes", "it cannot be combined with royal men")
    each_kind = {army.kinds[letter] for letter in army.letters(kinds)}

    def restrict(position: Position, moves: Moves) -> Moves:
        for kind in each_kind:
            ours = army.squares_of(position, position.turn, (kind,))
            theirs = army.squares_of(position, position.turn.other, (kind,))
            moves = moves.without(moves.only(origins=ours, destinations=theirs))
        return moves

    description = f"No {army.names(kinds)} may take one of its own kind."
    yield Condition("immunity", description=description, restrict=restrict)
