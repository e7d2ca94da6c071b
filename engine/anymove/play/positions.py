"""Batches of random positions from any position generator."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from functools import partial
from typing import NamedTuple, TypeVar

from anymove.board.errors import OptionError, quote, suggest
from anymove.board.limits import MAX_COUNT
from anymove.board.piece import COLORS
from anymove.board.rng import Rng, derive_seed
from anymove.host.contracts import POSITION_GENERATOR
from anymove.host.hooks import PositionGenerator
from anymove.host.position_generators import (
    DEFAULT_GENERATOR,
    Draw,
    has_option,
    load_generator,
    playout_parameters,
    reads_a_pipe,
)
from anymove.host.selection import catalog_of
from anymove.play.backend import Switch
from anymove.play.batches.batch import Batch, plan_batch
from anymove.play.batches.jobs import Work, spread
from anymove.play.filters import FILTERS, ends_by
from anymove.rules.internals import pack, state_of, unpack
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.rules.state.state import identity

T = TypeVar("T")
Where = str | Callable[[Position], object]

# How long to look for a position before calling the request hopeless. Once one has been found,
# the request is known to be possible, and a long run must not fail on an unlucky wait.
_PATIENCE_SECONDS = 6
_PATIENCE_AFTER_SUCCESS = 300
_DEAD_DRAWS = 2000
_LEAST_REPEATS = 200
_REPEATS_PER_POSITION = 20


class Request(NamedTuple):
    generator: str | PositionGenerator
    options: Mapping[str, object]
    where: Where | None = None
    unique: bool = False
    backend: str = "auto"


def random_positions(
    rules: Rules,
    generator: str | PositionGenerator = DEFAULT_GENERATOR,
    *,
    count: int | None = None,
    seed: int | None = None,
    start: int = 0,
    jobs: int = 1,
    where: Where | None = None,
    unique: bool = False,
    backend: str | None = None,
    **options: object,
) -> Iterator[Position]:
    """A lazy iterator over the positions of `anymove positions`, endless without a `count`.

    `where` names a kind of position, or is a function that says whether to keep one.
    `backend` is "auto", "python" or "compiled", unless the generator has an option of that name.
    Further keywords are the generator's options. Bad arguments are refused at once.

    >>> from anymove import load_rules
    >>> next(random_positions(load_rules(), "chess960", number=0)).fen()
    'bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1'
    """
    if has_option(catalog_of(rules).find(POSITION_GENERATOR, generator), "backend"):
        options["backend"], backend = backend, None
    request = Request(generator, options, where, unique, "auto" if backend is None else backend)
    batch = plan_batch(count, seed, start, jobs)
    packed = draw_batch(rules, request, batch, lambda index, position: pack(position))
    return (unpack(rules, each) for each in packed)


def draw_batch(
    rules: Rules, request: Request, batch: Batch, render: Callable[[int, Position], T]
) -> Generator[T, None, None]:
    """`render(index, position)` for each position. It runs in the workers."""
    first = batch.indexes.start
    indexes = range(first, first + MAX_COUNT) if request.unique else batch.indexes
    jobs = 1 if reads_a_pipe(rules, request.generator, request.options) else batch.jobs
    items = spread(partial(_prepare, rules, request, batch, render), indexes, jobs)
    if request.unique:
        return _without_repeats(items, len(batch.indexes))
    return (item for _, item in items)


def _prepare(
    rules: Rules, request: Request, batch: Batch, render: Callable[[int, Position], T]
) -> Work[int, tuple[object, T]]:
    offer = catalog_of(rules).find(POSITION_GENERATOR, request.generator)
    if request.backend == "compiled" and not playout_parameters(offer):
        raise OptionError(f"the compiled backend makes only playouts, and {offer.label} has none")
    switch, drawn = Switch(rules, request.backend), 0
    draw = load_generator(rules, request.generator, request.options, switch.playout)
    if request.where is not None:
        draw = _filtered(rules, draw, request.where)

    def work(indexes: Iterable[int]) -> Iterator[tuple[object, T]]:
        nonlocal drawn
        for index in indexes:
            if switch.is_due(switch.playout_plies * batch.share(drawn) / (drawn or 1)):
                switch.compile_playouts()
            position = draw(Rng(derive_seed(batch.seed, index)))
            drawn += 1
            yield identity(state_of(position)) if request.unique else None, render(index, position)

    return work


def _filtered(rules: Rules, draw: Draw, wanted: Where) -> Draw:
    if callable(wanted):
        holds, where = wanted, getattr(wanted, "__name__", "wanted")
    elif wanted in FILTERS:
        (holds, needs_king), where = FILTERS[wanted], wanted
        if needs_king and not any(map(rules.royal_letters, COLORS)):
            name = rules.variant.name
            raise OptionError(f'no position is "{where}" in {name}, which has no check')
    else:
        raise OptionError(f"no filter {quote(wanted)}; {suggest(str(wanted), FILTERS)}")
    patience = _PATIENCE_SECONDS

    def draw_until_it_holds(rng: Rng) -> Position:
        nonlocal patience
        deadline = time.process_time() + patience
        tries, all_dead = 0, True
        while not holds(position := draw(rng)):
            tries += 1
            all_dead = all_dead and ends_by("insufficient-material", position)
            if all_dead and not callable(wanted) and tries == _DEAD_DRAWS:
                raise OptionError(f'"{where}" is impossible: this material is always a draw')
            if time.process_time() > deadline:
                raise OptionError(
                    f'gave up: none of {tries} positions in {patience} seconds was "{where}", so '
                    "with these options it is impossible or too rare"
                )
        patience = _PATIENCE_AFTER_SUCCESS
        return position

    return draw_until_it_holds


def _without_repeats(
    items: Generator[tuple[object, T], None, None], count: int
) -> Generator[T, None, None]:
    seen: set[object] = set()
    repeats = 0
    with closing(items):
        while len(seen) < count:
            key, item = next(items)
            if key not in seen:
                seen.add(key)
                repeats = 0
                yield item
            # If any position were left to find, this many repeats in a row would be very unlikely.
            elif (repeats := repeats + 1) > _LEAST_REPEATS + _REPEATS_PER_POSITION * len(seen):
                raise OptionError(
                    f"gave up after {repeats} repeats in a row: these options seem to allow "
                    f"only {len(seen)} distinct position{'' if len(seen) == 1 else 's'}"
                )
