import pytest

import anymove
from anymove import OptionError, PositionGenerator, Rng, load_rules, random_playout
from tests.support.command import run
from tests.support.plugins import write_plugin

pytest.importorskip("numba", reason="the [fast] extra is not installed")

# Each king has two squares, and nothing else can move.
CAGE = "k1b5/1p1p4/1P1P4/8/8/4p1p1/4P1P1/5B1K w - - 0 1"


def assert_same_positions(rules, *generator, **options):
    python, compiled = (
        list(anymove.random_positions(rules, *generator, seed=1, backend=backend, **options))
        for backend in ("python", "compiled")
    )
    assert python == compiled
    return python


@pytest.fixture
def compiled_plies(monkeypatch):
    from anymove.kernel.bitboard.playouts import CompiledPlayouts

    asked, play = [], CompiledPlayouts.play

    def noted(self, position, plies, rng):
        asked.append(plies)
        return play(self, position, plies, rng)

    monkeypatch.setattr(CompiledPlayouts, "play", noted)
    return asked


@pytest.mark.parametrize(
    "options",
    [
        {"count": 300, "plies": "0-30"},
        {"count": 10, "plies": "300-400"},
        {"count": 10, "where": "check"},
        {"count": 20, "plies": 1, "unique": True},
    ],
)
def test_the_positions_are_pythons(rules, options):
    assert_same_positions(rules, **options)


def test_a_playout_may_be_longer_than_one_call(monkeypatch):
    monkeypatch.setattr("anymove.kernel.bitboard.playouts.PLIES_A_CALL", 7)
    assert_same_positions(load_rules("knightmate"), count=20)


def test_an_en_passant_right_survives(rules, tmp_path):
    (book := tmp_path / "book.fen").write_text("4k3/1p1p4/8/P1P5/4p1p1/8/5P1P/4K3 w - - 0 1\n")
    positions = assert_same_positions(rules, count=60, plies="1-2", book=book)
    assert {position.turn for position in positions if position.en_passant} == set(anymove.Color)


def test_a_playout_remembers_its_repetitions(rules):
    from anymove.kernel.bitboard.playouts import CompiledPlayouts

    play, cage = CompiledPlayouts(rules).play, rules.position(CAGE)
    assert play(cage, 7, Rng(1)).claim() is None
    assert play(cage, 8, Rng(1)).claim() == "threefold-repetition"
    assert play(cage, 16, Rng(1)).outcome().termination == "fivefold-repetition"
    assert play(cage, 17, Rng(1)) is None
    assert play(play(cage, 9, Rng(1)), 8, Rng(1)) is None


def test_any_generator_may_ask_for_playouts(rules, compiled_plies):
    def twice(rules, onward=random_playout):
        return lambda rng: onward(rules.position(), 3, rng) and onward(rules.position(), 5, rng)

    assert_same_positions(rules, PositionGenerator("twice", twice), count=9)
    assert compiled_plies[-18:] == [3, 5] * 9


@pytest.mark.parametrize(("count", "compiles"), [(100, False), (None, False), (100_000, True)])
def test_auto_compiles_only_for_a_long_batch(rules, compiled_plies, count, compiles):
    positions = anymove.random_positions(rules, count=count, seed=1)
    assert next(positions) != next(positions)
    assert bool(compiled_plies) == compiles


def test_games_from_playouts_are_the_same(rules):
    options = {"count": 5, "seed": 1, "generator": "playout", "max_plies": 9}
    python = list(anymove.random_games(rules, backend="python", **options))
    assert list(anymove.random_games(rules, backend="compiled", **options)) == python


def test_the_command_takes_a_backend():
    command = "positions", "-n", 20, "--seed", 1, "--backend"
    assert run(*command, "compiled").stdout == run(*command, "python").stdout


@pytest.mark.parametrize(
    ("variant", "generator", "backend", "message"),
    [
        ("chess", "scatter", "compiled", 'only playouts, and .*"scatter" has none'),
        ("rifle", "playout", "compiled", "has the function promotes"),
        ("chess", "playout", "compield", 'did you mean "compiled"'),
    ],
)
def test_a_backend_that_cannot_serve_says_why(variant, generator, backend, message):
    with pytest.raises(OptionError, match=message):
        anymove.random_positions(load_rules(variant), generator, backend=backend)


def test_a_generator_keeps_its_own_option_named_backend(tmp_path):
    plugin = write_plugin(
        tmp_path,
        """
        def opening(rules, backend="d4"):
            return lambda rng: rules.position().play(backend)

        @hookimpl
        def anymove_position_generators():
            return [PositionGenerator("opening", opening)]
        """,
    )
    rules = load_rules(plugins=[plugin])
    d4, e4 = map(rules.position().play, ("d4", "e4"))
    assert next(anymove.random_positions(rules, "opening")) == d4
    assert next(anymove.random_positions(rules, "opening", backend="e4")) == e4
    result = run("positions", "opening", "-n", 1, "--plugin", plugin, "--backend", "e4")
    assert result.stdout == e4.fen() + "\n"
