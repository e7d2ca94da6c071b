"""Plugins made on the spot."""

import textwrap
from contextlib import suppress
from functools import cache
from itertools import dropwhile, takewhile
from types import ModuleType

from hypothesis import assume
from hypothesis import strategies as st

import anymove
from anymove import MoveGenerator, Ray, walk

SLOTS = "pawn", "knight", "bishop", "rook", "queen", "king"
TWINS = {slot: f"plain-{slot}" for slot in SLOTS}
HOOKS = {
    MoveGenerator: "anymove_move_generators",
    anymove.PositionGenerator: "anymove_position_generators",
    anymove.MovePicker: "anymove_move_pickers",
    anymove.Variant: "anymove_variants",
    anymove.Condition: "anymove_conditions",
}


def offering(*items):
    """A plugin module with these offers."""
    module = ModuleType("offering")
    for kind, hook in HOOKS.items():
        offers = [item for item in items if isinstance(item, kind)]
        setattr(module, hook, anymove.hookimpl(lambda offers=offers: offers))
    return module


def swapped(variant="chess", **generators):
    plugin = offering(*generators.values())
    pieces = {slot: generator.name for slot, generator in generators.items()}
    return anymove.load_rules(variant, pieces=pieces, plugins=[plugin])


def write_plugin(folder, body, name="mine"):
    """A plugin file. Its first line imports the public API, so `body` starts on line 2."""
    path = folder / f"{name}.py"
    path.write_text("from anymove import *\n" + textwrap.dedent(body).lstrip("\n"))
    return path


def install(folder, body, name="third"):
    """Lay a package out in `folder` as pip would, with an entry point."""
    write_plugin(folder, body, name)
    metadata = folder / f"{name}-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(f"[anymove]\n{name} = {name}\n")


def as_function(generator):
    """The function-form twin of a generator with rays, written from what a `Ray` means."""

    def targets(position, square):
        for ray in generator.rays(square, position.turn):
            if any(map(position.piece_at, ray.gate)):
                continue
            squares = list(dict.fromkeys(takewhile(square.__ne__, ray.squares)))
            if ray.hop:
                squares = list(dropwhile(lambda at: not position.piece_at(at), squares))
                squares = squares[1:][: ray.beyond]
            for target in squares:
                piece = position.piece_at(target)
                is_pawn = position.piece_at(square).letter == "p"
                if piece is None:
                    if ray.quiet or (
                        is_pawn
                        and ray.capture
                        and target == position.en_passant
                        and target not in ray.gate
                    ):
                        yield target
                    continue
                if ray.capture and piece.color != position.turn:
                    yield target
                break

    return MoveGenerator(f"{generator.name}-twin", targets=targets)


_steps = st.tuples(st.integers(-3, 3), st.integers(-3, 3)).filter(any)
_short_steps = st.tuples(st.integers(-1, 1), st.integers(-1, 1)).filter(any)
_paths = st.tuples(
    st.lists(_steps | _short_steps, min_size=1, max_size=3),  # Taken in turn, so a path may bend.
    st.sampled_from([1, 1, 2, 3, 7, 20]),
    st.sampled_from([(True, True), (True, True), (True, False), (False, True)]),
    st.sampled_from([(0, 1), (0, 1), (0, 1), (0,), (1,)]),
    st.sampled_from([{}, {}, {}, {"hop": True}, {"hop": True, "beyond": 1}]),
    st.lists(_short_steps, max_size=2) | st.just([]),  # To the squares of its gate.
)


# What a made pawn has besides, so that double steps and en passant come in every combination.
_PUSH = (0, 1), 2, True, False
_LUNGE = (0, 2), 1, True, True
_TAKES = [((side, 1), 1, False, True) for side in (-1, 1)]
_pushes = st.sampled_from([[_PUSH], [_PUSH, *_TAKES], [_LUNGE, *_TAKES], [_PUSH, _LUNGE, *_TAKES]])


def _piece(name, paths, pushes):
    def rays(square, color):
        for step, limit, quiet, capture in pushes:
            yield Ray(walk(square, (step[0], step[1] * color.forward), limit), quiet, capture)
        for steps, length, (quiet, capture), colors, hop, gate in paths:
            for mirror in (1, -1) if color in colors else ():
                squares = [square]
                for files, ranks in (steps * length)[:length]:
                    if not (step := walk(squares[-1], (mirror * files, ranks * color.forward), 1)):
                        break
                    squares += step
                closed_by = [at for step in gate for at in walk(square, step, 1)]
                del squares[13 if hop else 64 :]  # The kernel takes no longer hop.
                yield Ray(squares[1:], quiet, capture, gate=closed_by, **hop)

    return MoveGenerator(name, rays=rays)


@st.composite
def armies(draw):
    """Randomly made pieces for some of the slots."""
    slots = draw(st.lists(st.sampled_from(SLOTS), min_size=1, max_size=4, unique=True))
    paths = st.lists(_paths, min_size=1, max_size=5)
    return {
        slot: _piece(f"made-{slot}", draw(paths), draw(_pushes) if slot == "pawn" else ())
        for slot in slots
    }


@cache
def _chess960():
    return anymove.load_rules(chess960=True)


def starts(rules, seed):
    """Some positions that these rules accept, with castling and en passant where they can."""
    chess = _chess960()
    drawn = [
        *anymove.random_positions(chess, "tricky", count=8, seed=seed),
        *anymove.random_positions(chess, "scatter", count=2, seed=seed, men="4-14"),
        *anymove.random_positions(chess, "playout", count=2, seed=seed),
    ]
    fens = [
        "r3k2r/pp4pp/8/2P2p2/2p2P2/8/PP4PP/R3K2R w KQkq - 0 1",
        "k7/8/2p1p3/1p3p2/2P4P/4P1P1/8/K7 b - - 0 1",
    ]
    accepted = []
    for source in fens + [position.setup() for position in drawn]:
        with suppress(anymove.PositionError):
            accepted.append(rules.position(source, warn=lambda message: None))
    # Such an army does not count as an example, and Hypothesis fails if all are like that.
    assume(len(accepted) >= 3)
    return accepted
