"""What a game is called, what its men are called, and how its rules are told."""

import re

import pytest

from anymove import (
    Color,
    Condition,
    Look,
    OptionError,
    Piece,
    PluginError,
    Variant,
    betza,
    load_rules,
    square_name,
)
from anymove.host.rulebook.lines import look_of, reason_for, rule_lines
from anymove.host.rulebook.men import describe_man
from tests.support.command import run


@pytest.mark.parametrize(
    ("variant", "names"),
    [
        ("chess", {"k": "king", "p": "pawn"}),
        ("seirawan", {"h": "hawk", "e": "elephant"}),
        ("shouse", {"h": "hawk", "e": "elephant"}),
        ("dobutsu", {"l": "lion", "+c": "hen"}),
        ("xiangqi", {"k": "general", "a": "adviser", "b": "elephant", "n": "horse"}),
        ("janggi", {"a": "guard", "c": "cannon", "r": "chariot"}),
        ("checkshogi", {"+p": "tokin", "+s": "promoted silver", "n": "knight"}),
        ("knightmate", {"k": "king", "m": "commoner"}),
        ("duck", {"k": "king"}),
        ("capablanca", {"a": "archbishop"}),
    ],
)
def test_men_have_the_names_of_their_game(variant, names):
    rules = load_rules(variant)
    assert {letter: rules.name_of(letter) for letter in names} == names


def test_a_swapped_or_unnamed_man_has_a_name_that_no_other_has():
    swaps = {"n": "camel", "b": "rook", "r": "plain-rook", "q": "betza:WAD", "k": "mao"}
    rules = load_rules(pieces=swaps | {"white.p": "zebra"})
    names = [rules.name_of(letter) for letter in "nbrqkp"]
    assert names == ["camel", "bishop", "rook", "queen", "king", "pawn"]
    assert rules.name_of("p", Color.WHITE) == "zebra"
    odd = Variant("odd", "k7/8/8/8/8/8/8/K6W w - - 0 1", {"k": "king", "w": "betza:WA"})
    assert load_rules(odd).name_of("w") == "piece W"
    with pytest.raises(OptionError, match="no man of the letter 'x'"):
        rules.name_of("x")


def test_a_section_inherits_its_parent_s_look_and_names_but_not_its_title(tmp_path):
    (file := tmp_path / "mine.ini").write_text(
        "[mine:xiangqi]\nqueen = a\npieceNames = c:siege engine r:tower\n"
        "[small:dobutsu]\ntitle = Small, Smaller\n[bad:chess]\npieceLook = cubes"
    )
    rules, small = (load_rules(name, plugins=[file]) for name in ("mine", "small"))
    names = [rules.name_of(letter) for letter in "kacr"]
    assert (names, rules.variant.titles) == (["general", "queen", "siege engine", "tower"], ())
    look = rules.variant.look
    assert (look.board, look.characters["K"], look.characters.get("A")) == ("river", "帥", None)
    assert (small.name_of("l"), small.variant.look.men) == ("lion", "wedges")
    assert small.variant.titles == ("Small", "Smaller")
    with pytest.raises(PluginError, match="line 7: pieceLook must be figures"):
        load_rules("bad", plugins=[file])


def test_a_bad_look_or_bad_names_are_refused():
    with pytest.raises(OptionError, match="board to be one of"):
        Look(board="round")
    chess = load_rules().variant._replace(name="mine")
    for field in {"titles": "Mine"}, {"names": ["hawk"]}, {"look": "discs"}:
        with pytest.raises(PluginError, match=f"its {next(iter(field))}"):
            load_rules(chess._replace(**field))


@pytest.mark.parametrize(
    ("variant", "goal", "has", "lacks"),
    [
        ("spartan", "checkmating", "hoplite must promote on rank 1", "castling"),
        ("spartan", "checkmating", "While it has more, one may be captured", "check too"),
        ("gryphon", "checkmating", "more than 4 knights, 4 bishops, 4 rooks or 2 queens", "15"),
        ("checkers", "no move loses", "Crowning ends the move", "fifty"),
        ("checkers", "no move loses", "75 moves with no capture or checker move", "drop"),
        ("xiangqi", "checkmating", "75 moves with no capture.", "stood 5"),
        ("amazons", "no move loses", "wall", "drawn"),
        ("shogi", "checkmating", "A rook or bishop counts 5", "no capture"),
        ("dobutsu", "no lion left", "out of attack, or is still there", "rank and is still"),
        ("flipersi", "more discs", "are filled first", "no capture"),
        ("ataxx", "more stones at the end wins", "may pass", "draw|has no move"),
        ("antichess", "wins once it has no man left", "can capture must", "checkmat"),
        ("racingkings", "reaches rank 8", "No move may give check", "checkmat"),
        ("xiangqi", "the other's general", "elephant stays on ranks 1 to 5", r"\bking|castling"),
        ("flipello", "more discs", "take turns to drop a disc", "progress|has stood|first"),
        ("kyotoshogi", "checkmating", "must turn over as it moves", "promote|turn back"),
        ("fischerandom", "checkmating", "back rank is shuffled", "no castling"),
        ("shatranj", "checkmating", "no double step", "queen"),
        ("bughouse", "checkmating", "one of two boards", "goes to the captor"),
    ],
)
def test_the_rules_say_what_the_game_s_own_do(variant, goal, has, lacks):
    first, *rest = rule_lines(load_rules(variant))
    assert goal in first
    assert any(has in line for line in rest)
    assert not re.search(lacks, " ".join([first, *rest]))


def test_added_conditions_are_told_even_without_a_description():
    mute = Condition("mute", restrict=lambda position, moves: moves)
    lines = rule_lines(load_rules(conditions=["3check", "circe", mute]))
    assert lines[1] == "A side wins by giving check 3 times."
    assert "reborn" in lines[-2]
    assert '"mute"' in lines[-1]


@pytest.mark.parametrize(
    ("variant", "fen", "move", "reason"),
    [
        ("breakthrough", "8/P7/8/8/8/8/7p/8 w - -", "a7a8", "reaching the goal with a pawn"),
        ("dobutsu", "3/1l1/1C1/L2[] w - 1", "b2b3", "taking the last lion"),
        (
            "ataxx",
            "pppPPPP/" + "PPPPPPP/" * 5 + "P1PPPPP w - -",
            "P@b1",
            "having more stones at the end",
        ),
        ("ataxx", "7/7/7/7/7/2p4/P6 w - -", "P@b1", "the other side having no stone left"),
        (
            "flipello",
            "8/8/8/3PP3/3Pp3/8/8/8[Pp] w - -",
            "P@f4",
            "the other side having no disc left",
        ),
        ("clobber", "5/5/5/5/5/Pp2p w - -", "a1b1", "leaving the other side no move"),
        ("armageddon", "7k/8/6K1/8/8/8/8/5Q2 w - -", "f1f7", "holding a draw (stalemate)"),
        ("chess", "7k/8/6K1/8/8/8/8/5Q2 w - -", "f1f8", None),
    ],
)
def test_a_result_has_its_true_reason(variant, fen, move, reason):
    position = load_rules(variant).position(fen).play(move)
    assert reason_for(position.rules, position.outcome()) == reason


def test_clauses_say_what_falls_and_what_a_wall_is():
    assert look_of(load_rules("tictactoe", conditions=["gravity"])).falls
    assert not look_of(load_rules("flipello")).falls
    assert [look_of(load_rules(name)).wall for name in ("duck", "amazons")] == ["duck", "wall"]


def test_only_the_winning_row_is_decisive():
    six = "15/" * 12 + "PPPPPP9/15/PPPP11[Pp] w - -"
    position = load_rules("gomoku").position(six)
    assert position.decor().decisive == ()
    marked = position.play("P@e1").decor().decisive
    assert [*map(square_name, marked)] == ["a1", "b1", "c1", "d1", "e1"]


def test_plugins_prints_the_rules_and_the_men_of_a_variant_or_its_title():
    lines = run("plugins", "Chinese chess").stdout.splitlines()
    assert [line[2:] for line in lines if line[:2] == "- "] == rule_lines(load_rules("xiangqi"))
    assert " R chariot: Slides along files and ranks." in lines
    assert "back rank is shuffled" in run("plugins", "fischer random").stdout


def test_plugins_tells_a_variant_once_and_with_the_men_that_arise_in_it():
    gryphon = run("plugins", "gryphon").stdout
    assert " K king: " in gryphon
    assert gryphon.count("A man that moves changes") == 1
    assert "piece L" not in run("plugins", "dobutsu", "--json").stdout


def test_compare_calls_the_men_as_their_variant_does():
    table = run("compare", "seirawan", "xiangqi", "-n", "1", "--backend", "python").stdout
    assert {"hawk", "cannon", "rook/chariot"} <= {*re.findall(r"^  (\S+)  ", table, re.MULTILINE)}


@pytest.mark.parametrize("name", ["rook", "wazir"])
def test_a_generator_that_no_hook_offers_tells_how_its_man_moves(name):
    pieces = {"r": betza("W", name, description="Steps one square straight.")}
    for chosen in {"pieces": pieces}, {"conditions": [Condition("short-rooks", pieces=pieces)]}:
        told = describe_man(load_rules(**chosen), Piece(Color.WHITE, "r"))
        assert told == "Steps one square straight."
