"""Games of stones: where one may be put, which it turns over, and the shapes that win."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import takewhile

from anymove import (
    Color,
    Condition,
    Move,
    Moves,
    Outcome,
    Piece,
    Position,
    file_of,
    rank_of,
    walk,
)
from anymove_plugins.pieces.plain import STRAIGHT
from anymove_plugins.squares import KING_STEPS, around
from anymove_plugins.variant_files.army import Army
from anymove_plugins.variant_files.values import MOST_FILES
from anymove_plugins.variant_files.wording import VERBS, by_side, result, where

Men = dict[int, Piece]
Cells = set[tuple[int, int]]


def _enclosed(ours: Men, theirs: Men, square: int) -> Iterator[int]:
    for way in (walk(square, step) for step in KING_STEPS):
        run = [*takewhile(theirs.__contains__, way)]
        if 0 < len(run) < len(way) and way[len(run)] in ours:
            yield from run


def _beside_own(ours: Men, theirs: Men, square: int) -> bool:
    return not around(square).isdisjoint(ours)


def _apart(ours: Men, theirs: Men, square: int) -> bool:
    return not any(at in theirs for step in STRAIGHT for at in walk(square, step, 1))


def _rests(ours: Men, theirs: Men, square: int, step: tuple[int, int] = (0, -1)) -> bool:
    return all(at in ours or at in theirs for at in walk(square, step, 1))


def _slides_in(ours: Men, theirs: Men, square: int) -> bool:
    return any(
        _rests(ours, theirs, square, (x, y))
        and not any(at in ours or at in theirs for at in walk(square, (-x, -y)))
        for x, y in STRAIGHT
    )


_PLACES: dict[str, tuple[Callable[[Men, Men, int], object], str]] = {
    "reversi": (
        lambda ours, theirs, square: [*_enclosed(ours, theirs, square)],
        "where it encloses a line of enemies against one of its own side",
    ),
    "ataxx": (_beside_own, "beside one of its own side"),
    "quadwrangle": (_beside_own, "beside one of its own side"),
    "snort": (_apart, "where it shares no edge with an enemy"),
    "top": (_rests, "on the first rank, or just above another"),
    "anyside": (_slides_in, "where it would come to rest if slid in from an edge"),
}


def enclosing(army: Army) -> Iterator[Condition]:
    if not (army.game["enclosingDrop"] and army.game["pieceDrops"]):
        return
    allows, place = _PLACES[army.game["enclosingDrop"]]
    first = army.game.zone("enclosingDropStart") & army.squares

    def restrict(position: Position, moves: Moves) -> Moves:
        ours, theirs = position.men(position.turn), position.men(position.turn.other)
        empty = army.squares - ours.keys() - theirs.keys()
        closed = empty - (first & empty or {at for at in empty if allows(ours, theirs, at)})
        return moves.without(moves.only(drops=army.kinds, destinations=closed))

    description = f"A man is dropped only {place}."
    description += f" But {where(army, first)} are filled first." * bool(first - {*army.start.men})
    yield Condition("enclosing", description=description, restrict=restrict)


def flips(army: Army) -> Iterator[Condition]:
    if not (rule := army.game["flipEnclosedPieces"]):
        return
    if any(army.royal) or army.guarded:
        raise army.game.refusal("flipEnclosedPieces", "it cannot be combined with royal men")

    def flip(before: Position, move: Move, after: Position) -> Men:
        color, square = before.turn, move.destination
        ours, theirs = before.men(color), after.men(color.other)
        if move.origin == square and not move.drop:
            return {}
        if rule == "quadwrangle" and move.drop and not _beside_own(ours, theirs, square):
            return {}
        turned = _enclosed(ours, theirs, square) if rule == "reversi" else around(square)
        return {at: Piece(color, theirs[at].letter) for at in turned if at in theirs}

    description = {
        "reversi": "The enemies that a man encloses as it lands change sides.",
        "ataxx": "The enemies beside which a man lands change sides.",
        "quadwrangle": "The enemies beside which a man lands change sides, unless it is dropped "
        "with no friend beside it.",
    }[rule]
    yield Condition("flips", description=description, after_move=flip)


def _joins(cells: Cells, lines: list[tuple[int, int]], one: Cells, other: Cells) -> bool:
    reached = edge = cells & one
    while edge:
        near = {(x + n * dx, y + n * dy) for x, y in edge for dx, dy in lines for n in (1, -1)}
        edge = near & cells - reached
        reached = reached | edge
    return not reached.isdisjoint(other)


def connections(army: Army) -> Iterator[Condition]:
    game = army.game
    ways = {
        "rank": [(1, 0)] * game["connectHorizontal"],
        "file": [(0, 1)] * game["connectVertical"],
        "diagonal": [(1, 1), (1, -1)] * game["connectDiagonal"],
    }
    lines = [step for steps in ways.values() for step in steps]
    row, block, spread = game["connectN"], game["connectNxN"], game["collinearN"]
    shapes = [[(n * x, n * y) for n in range(row)] for x, y in lines if 0 < row <= MOST_FILES]
    if 0 < block <= game.files:
        shapes.append([(x, y) for x in range(block) for y in range(block)])

    def is_connected(cells: Cells, color: Color) -> bool:
        for shape in shapes:
            corners = cells
            for dx, dy in shape:
                corners = {(x, y) for x, y in corners if (x + dx, y + dy) in cells}
            if corners:
                return True
        for dx, dy in lines if spread else ():
            if max(Counter(x * dy - y * dx for x, y in cells).values(), default=0) >= spread:
                return True
        return _joins(cells, lines, game["connectRegion1", color], game["connectRegion2", color])

    def outcome(position: Position) -> Outcome | None:
        color = position.turn.other
        squares = army.squares_of(position, color, game["connectPieceTypes"])
        if is_connected({(file_of(at), rank_of(at)) for at in squares}, color):
            return result(game["connectValue"], color, "row")
        return None

    line = " or ".join(name for name, steps in ways.items() if steps)
    regions = "connectRegion1", "connectRegion2"
    ends = by_side(lambda color: " to ".join(where(army, game.zone((k, color))) for k in regions))
    has_ends = any(game["connectRegion1", color] for color in Color)
    aims = [f"{row} in a row on a {line}"] * bool(row) + [f"{block} by {block}"] * bool(block)
    aims += [f"{spread} anywhere on one {line}"] * bool(spread)
    aims += [f"a chain from {ends}"] * has_ends
    if aims:
        men = army.names(game["connectPieceTypes"]).replace("man", "men")
        verb = VERBS[game["connectValue"]]
        description = f"A side {verb} once its {men} make {', or '.join(aims)}."
        yield Condition("connections", description=description, outcome=outcome)
