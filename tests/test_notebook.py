"""The library as a notebook uses it: objects in place of names, and no file or hook."""

import subprocess
import sys
from xml.etree import ElementTree

import chess
import pytest

import anymove
from anymove import MovePicker, OptionError, Variant, betza, load_rules
from anymove.host.contracts import CONDITION, MOVE_GENERATOR
from anymove.host.selection import load_catalog
from tests.support.command import environment, refusal, run


def test_a_variant_may_hold_generators_and_conditions_themselves():
    hasty = anymove.Condition("hasty", restrict=lambda position, moves: moves[-1:])
    pieces = {"k": "king", "w": betza("W", "wazir"), "f": "betza:F"}
    rules = load_rules(Variant("duel", "kf6/8/8/8/8/8/8/KW6 w - -", pieces, "", conditions=[hasty]))
    assert (rules.pieces["w"], rules.conditions, rules.swaps) == ("wazir", ("hasty",), {})
    assert rules.position().legal_moves() == [(chess.B1, chess.B2, None)]


def test_each_side_may_have_its_own_picker(rules):
    first = MovePicker("first", lambda position, moves, rng: moves[0])
    games = anymove.random_games(
        rules, picker=first, black_picker=lambda position, moves, rng: moves[-1], max_plies=2
    )
    game = next(games)
    assert list(map(str, game.moves)) == ["b1a3", "g8h6"]
    assert '[BlackPicker "function"]' in game.pgn()
    words = "play", "--seed", 1, "--format", "jsonl", "--black-picker"
    assert run(*words, "piece-first").stdout != run(*words, "uniform").stdout


def test_where_may_be_a_function(rules):
    drawn = anymove.random_positions(rules, count=3, seed=1, where=lambda p: p.piece_at("e4"))
    assert all(chess.Board(position.fen()).piece_at(chess.E4) for position in drawn)


def test_what_a_script_made_for_itself_reaches_several_jobs():
    script = """if True:
    from anymove import *
    def wazir(square, color):
        return [Ray(walk(square, step, 1)) for step in ((0, 1), (1, 0), (0, -1), (-1, 0))]
    pieces = {"white.knight": MoveGenerator("wazir", wazir), "bishop": "betza:FA"}
    rules = load_rules(pieces=pieces, conditions=Condition("any", restrict=lambda p, moves: moves))
    one, two = (list(random_games(rules, count=4, seed=1, jobs=jobs)) for jobs in (1, 2))
    assert one == two and len(one) == 4
    """
    subprocess.run([sys.executable, "-c", script], env=environment(), check=True)


def test_a_bare_function_is_no_generator():
    with pytest.raises(OptionError, match="is a name or a MoveGenerator"):
        load_rules(pieces={"knight": print})


def test_text_is_among_the_legal_moves_if_it_can_be_played(rules):
    moves = rules.position("k7/4P3/8/8/8/8/8/4K2R w K -").legal_moves()
    assert all(text in moves for text in ("e1e2", "Rh5", "O-O", "e1g1", "e7e8q"))
    assert not any(text in moves for text in ("e1e3", "e7e8", "e8", "nonsense", "N@e4"))


def test_a_position_draws_itself(rules):
    picture = ElementTree.fromstring(rules.position()._repr_svg_())
    texts = [element.text for element in picture.findall("{*}text")]
    assert (len(picture.findall("{*}rect")), texts.count("♞"), len(texts)) == (64, 4, 32 + 16)


def test_all_that_is_built_in_describes_itself():
    catalog = load_catalog()
    for kind in MOVE_GENERATOR, CONDITION:  # A variant is told by its list of rules.
        assert [o.item.name for o in catalog.offers(kind) if not catalog.describe(o.item)] == []


def test_a_piece_shows_its_moves_and_captures():
    shown = run("plugins", "knibis").stdout
    assert "Moves as a knight, and captures as a bishop." in shown
    assert "6 . x o E o X . .\n5 . o x . x o . .\n4 . . F @ . . E .\n" in shown
    assert 'did you mean "camel"' in refusal("plugins", "camle")
