"""Moves that are barred, moves that are forced, and the pass."""

from collections.abc import Iterator

from anymove import Color, Condition, Move, Moves, Position, file_of, rank_of
from anymove_plugins.conditions.captures.forced_capture import captures_first
from anymove_plugins.conditions.goals.racing_kings import without_checks
from anymove_plugins.variant_files.army import Army


def _no_drop_checks(position: Position, moves: Moves) -> Moves:
    if not (held := position.pocket(position.turn)):
        return moves
    return moves.without(position.checks().only(drops=held))


def _king_stays(position: Position, moves: Moves) -> Moves:
    if not (checkers := position.checkers()):
        return moves
    own = moves.only(origins=position.royal_squares(position.turn))
    return moves.without(own.without(own.only(destinations=checkers if len(checkers) == 1 else ())))


def checks(army: Army) -> Iterator[Condition]:
    game = army.game
    if not any(army.royal):
        return
    if not game["checking"]:
        yield Condition("checks", description="No move may give check.", restrict=without_checks)
    elif not game["dropChecks"]:
        yield Condition("checks", description="No drop may give check.", restrict=_no_drop_checks)
    if game["makpongRule"]:
        description = "A king in check may move only to take the one man that checks it."
        yield Condition("king-stays", description=description, restrict=_king_stays)


def duties(army: Army) -> Iterator[Condition]:
    game = army.game
    forced = set(army.letters(game["mustDropType"]))

    def drops_first(position: Position, moves: Moves) -> Moves:
        if forced.isdisjoint(position.pocket(position.turn)):
            return moves
        return moves.only(drops=forced) or moves.without(moves.only(drops=army.kinds))

    if game["mustCapture"]:
        description = "A side that can capture must."
        yield Condition("forced-capture", description=description, restrict=captures_first)
    if game["mustDrop"]:
        description = f"A side that can drop any {army.names(game['mustDropType'])} must."
        yield Condition("forced-drop", description=description, restrict=drops_first)


def passers(army: Army) -> list[Color]:
    return [c for c in Color if army.game["pass", c] or army.game["passOnStalemate", c]]


def passes(army: Army) -> Iterator[Condition]:
    """A pass is spelt as a move to its own square by the king, or else by the first man."""
    game, colors = army.game, passers(army)

    def the_pass(position: Position) -> list[Move]:
        color = position.turn
        men = position.royal_squares(color) if "king" in army.kinds.values() else ()
        first = sorted(men or position.men(color), key=lambda at: (rank_of(at), file_of(at)))
        return [Move(at, at) for at in first[:1] if color in colors]

    def last_resort(position: Position, moves: Moves) -> Moves:
        if not game["passOnStalemate", position.turn]:
            return moves
        return moves.without(the_pass(position)) or moves

    if colors:
        who = "A side" if len(colors) > 1 else str(colors[0])
        when = " that has no other move" * all(game["passOnStalemate", color] for color in colors)
        description = f"{who}{when} may pass."
        yield Condition("passes", description=description, adds=the_pass, restrict=last_resort)
