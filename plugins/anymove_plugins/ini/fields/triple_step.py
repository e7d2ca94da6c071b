"""A pawn's step of three squares, and its capture in passing on either square that it skips."""

from collections.abc import Iterator

from anymove import Color, Condition, Move, Position, walk
from anymove_plugins.ini.roster import Roster

PASSED = "passed"


def triple_step(roster: Roster, pawn: str) -> Condition:
    settings = roster.settings
    zones = settings.zones("tripleStepRegion")
    special = {*settings.zone(("promotionRegion", Color.WHITE))}
    special |= settings.zone(("promotionRegion", Color.BLACK))
    for zone in settings.zones("enPassantRegion").values():
        special |= roster.squares - zone

    def ahead(square: int, color: Color) -> tuple[int, ...]:
        return walk(square, (0, color.forward), 3)

    def fit(*_: object) -> None:
        if any(special & {*ahead(at, c)} for c in Color for at in zones[c] & roster.squares):
            problem = "it must stay within enPassantRegion, and out of promotionRegion"
            raise settings.refusal("tripleStepRegionWhite", problem)

    def captors(position: Position, square: int) -> list[int]:
        own = position.turn, pawn
        return [at for at in position.attackers(square, own[0]) if position.piece_at(at) == own]

    def adds(position: Position) -> Iterator[Move]:
        closed, color = {*position.men(), *position.walls()}, position.turn
        for at, man in position.men(color).items():
            path = ahead(at, color) if man.letter == pawn and at in zones[color] else ()
            if len(path) == 3 and closed.isdisjoint(path):
                yield Move(at, path[-1])
        for square in {*position.marked(PASSED)} - closed:
            yield from (Move(at, square) for at in captors(position, square))

    def takes(position: Position, move: Move) -> list[int]:
        if move.destination not in position.marked(PASSED):
            return []
        other = position.turn.other
        men = [
            at for at in ahead(move.destination, other) if position.piece_at(at) == (other, pawn)
        ]
        return men[:1] if move.origin in captors(position, move.destination) else []

    def mark(before: Position, move: Move, after: Position) -> dict[str, list[int]]:
        is_pawn = before.piece_at(move.origin) == (before.turn, pawn)
        path = ahead(move.origin, before.turn) if is_pawn else ()
        skipped = path[:2] if path[2:] == (move.destination,) else ()
        return {PASSED: [at for at in skipped if captors(after, at)]}

    return Condition(
        "triple-step",
        description="A pawn may also step three squares, and be taken on either that it passes.",
        marks=[PASSED],
        fit=fit,
        adds=adds,
        takes=takes,
        mark=mark,
    )
