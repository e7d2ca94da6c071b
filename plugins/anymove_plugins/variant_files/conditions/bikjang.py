"""Janggi's facing kings: the side to move must part them, or pass and so end the game."""

from collections.abc import Iterator

from anymove import Color, Condition, Move, Moves, Outcome, Piece, Position, walk
from anymove_plugins.pieces.plain import STRAIGHT
from anymove_plugins.variant_files.army import Army
from anymove_plugins.variant_files.conditions.draws import tiebreak


def _screens(position: Position) -> list[int] | None:
    """The men between the kings, or None if those are not on one line."""
    (white,), (black,) = map(position.royal_squares, Color)
    for way in (walk(white, step) for step in STRAIGHT):
        if black in way:
            return [at for at in way[: way.index(black)] if position.piece_at(at)]
    return None


def _are_facing(position: Position) -> bool:
    return _screens(position) == []


def _gives_check(position: Position, attacker: int, royal: int) -> bool:
    """So that the pass is open even in check. `_restrict` bars what else this would allow."""
    return not _are_facing(position)


def _restrict(position: Position, moves: Moves) -> Moves:
    color, screens = position.turn, _screens(position)

    def is_barred(move: Move) -> bool:
        after = position.play(move)
        if not _are_facing(after):
            return False
        if screens == []:
            return bool(move.drop) or move.origin != move.destination
        return bool(after.attackers(after.royal_squares(color)[0], color.other))

    origins = [*position.royal_squares(color), *(screens or ())]
    doubtful = moves if screens == [] else moves.only(origins=origins)
    return moves.without(filter(is_barred, doubtful))


def bikjang(army: Army) -> Iterator[Condition]:
    game = army.game
    if not game["bikjangRule"]:
        return
    men = army.start.men.values()
    is_fit = all(Piece(c, army.royal[c]) in men and game["pass", c] for c in Color)
    if not is_fit or game["flyingGeneral"] or game["blastOnCapture"]:
        raise game.refusal("bikjangRule", "it needs pass = true, and two kings as in janggi")

    def outcome(position: Position) -> Outcome | None:
        is_accepted = position.clocks()["passes"] and _are_facing(position)
        return tiebreak(army, position, "bikjang") if is_accepted else None

    yield Condition(
        "bikjang",
        description="When the kings face each other along an open line, the side to move must "
        "part them or pass, even in check, and that pass draws.",
        gives_check=_gives_check,
        restrict=_restrict,
        outcome=outcome,
    )
