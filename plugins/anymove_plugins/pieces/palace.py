"""What the men of xiangqi and janggi do beyond Betza's notation."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import takewhile

from anymove import Color, MoveGenerator, Position, Ray, betza, walk
from anymove_plugins.pieces.plain import DIAGONAL, STRAIGHT
from anymove_plugins.squares import own_rank

Rays = Callable[[int, Color], Iterable[Ray]]


def rays_of(generator: MoveGenerator) -> Rays:
    assert generator.rays
    return generator.rays


def late_sidestep(soldier: MoveGenerator, rank: int) -> MoveGenerator:
    early, late = rays_of(betza("fW")), rays_of(soldier)

    def rays(square: int, color: Color) -> Iterable[Ray]:
        return (late if own_rank(square, color) >= rank else early)(square, color)

    more = f"It goes sideways only from its side's rank {rank + 1} on."
    return soldier._replace(rays=rays, description=f"{soldier.description} {more}")


def _diagonals(lines: Collection[int], square: int) -> Iterator[tuple[int, list[int]]]:
    """The palace's lines from a square, each with its step in ranks."""
    for step in DIAGONAL if square in lines else ():
        yield step[1], [*takewhile(lines.__contains__, walk(square, step))]


def with_diagonals(
    generator: MoveGenerator, lines: Collection[int], *, slides: bool, retreats: bool
) -> MoveGenerator:
    def rays(square: int, color: Color) -> Iterator[Ray]:
        yield from rays_of(generator)(square, color)
        for ranks, way in _diagonals(lines, square):
            if retreats or ranks == color.forward:
                yield Ray(way if slides else way[:1])

    more = "It also follows the palace's diagonals."
    return generator._replace(rays=rays, description=f"{generator.description} {more}")


def janggi_cannon(plain: MoveGenerator, lines: Collection[int], own: list[str]) -> MoveGenerator:
    def targets(position: Position, square: int) -> Iterator[int]:
        diagonals = (way for _, way in _diagonals(lines, square))
        for way in (*(walk(square, step) for step in STRAIGHT), *diagonals):
            has_hopped = False
            for target in way:
                man = position.piece_at(target)
                if man and man.letter in own:
                    break
                if has_hopped and not (man and man.color is position.turn):
                    yield target
                if man and has_hopped:
                    break
                has_hopped |= bool(man)

    description = f"{plain.description} It neither hops over nor takes its own kind."
    return MoveGenerator(plain.name, targets=targets, description=description)


def confined(generator: MoveGenerator, regions: list[frozenset[int]]) -> MoveGenerator:
    """The same rays, which may cross squares outside a side's region but not stop on them."""

    def rays(square: int, color: Color) -> Iterator[Ray]:
        for ray in rays_of(generator)(square, color):
            if regions[color].issuperset(squares := [*ray.squares]):
                yield ray
                continue
            for n, at in enumerate(squares):
                if at in regions[color]:
                    yield ray._replace(squares=[at], gate=[*ray.gate, *squares[:n]])

    return generator._replace(rays=rays)
