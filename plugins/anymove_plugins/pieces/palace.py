"""What the men of xiangqi and janggi do beyond Betza's notation."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import takewhile

from anymove import Color, MoveGenerator, Ray, betza, walk
from anymove_plugins.pieces.plain import DIAGONAL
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


def with_diagonals(
    generator: MoveGenerator, lines: Collection[int], slides: bool, retreats: bool, hops: bool
) -> MoveGenerator:
    def rays(square: int, color: Color) -> Iterator[Ray]:
        yield from rays_of(generator)(square, color)
        for step in DIAGONAL:
            if square in lines and (retreats or step[1] == color.forward):
                way = [*takewhile(lines.__contains__, walk(square, step))]
                yield Ray(way if slides or hops else way[:1], hop=hops)

    more = "It also follows the palace's diagonals."
    return generator._replace(rays=rays, description=f"{generator.description} {more}")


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
