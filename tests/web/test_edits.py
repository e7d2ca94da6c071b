"""An edit of a file spoils only the games that it concerns, and those play on as they were."""

import re

import pytest

from anymove import NotationError, PluginError, load_rules
from anymove.web.live_catalog import REMEMBERED_VERSIONS
from tests.web.serving import serving

TINY = "[other:chess]\n\n[tiny:gardner]\nknight = n\n"
START = TINY + "startFen = rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1\n"
DUEL = """from anymove import MoveGenerator, Ray, Variant, hookimpl, walk

def rays(square, color):
    return [Ray(walk(square, (0, 1)))]

@hookimpl
def anymove_move_generators():
    return [MoveGenerator("spear", rays)]

@hookimpl
def anymove_variants():
    return [Variant("tiny", "k7/8/8/8/8/8/8/K6R w - - 0 1", {"k": "king", "r": "spear"})]
"""


@pytest.mark.parametrize(
    ("name", "good", "old", "new", "cause"),
    [
        ("a.ini", TINY, "[tiny:gardner]", "[tiny gardner]", "line 3: the name 'tiny gardner'"),
        ("a.ini", TINY, "[tiny:", "[tinny:", 'line 3: no variant "tiny"; did you mean "tinny"'),
        ("a.ini", TINY, "gardner]", "gardner", "line 3: .* lacks its closing"),
        ("a.ini", TINY, "knight", "knigth", 'line 4: there is no key "knigth"'),
        ("a.ini", START, "/5/", "/5/5/", "line 5: startFen: it has 6 ranks, but maxRank is 5"),
        ("a.ini", START, "ppppp", "ppppR", "line 5: the start position .* Black is in check"),
        ("a.ini", TINY, "knight = n", "customPiece1 = p:NC", "line 3: the"),
        ("a.py", DUEL, "k7/8", "8/8", "line 12: the start position .* Black has no kings"),
        ("a.py", DUEL, '"r": "spear"', '"r": "zzz"', r'line 12\): .* move generator "zzz"'),
        ("a.py", DUEL, '("spear"', '("speer"', r'line 8\): .* did you mean "speer"'),
        ("a.py", DUEL, "square, color", "square", "line 3.*takes 1 positional argument"),
    ],
    ids=lambda value: value[:12],
)
def test_a_typo_is_located_and_the_last_good_version_plays_on(
    tmp_path, name, good, old, new, cause
):
    (file := tmp_path / name).write_text(good)
    with serving(load_rules(plugins=[file])) as client:
        before = client.ask("start", variant="tiny")
        file.write_text(good.replace(old, new))
        after = client.ask("start", variant="tiny")
        assert after["position"] == before["position"]
        assert re.search(f"{name}, {cause}", after["outdated"])
        assert after["outdated"].count(",") < 6
        file.write_text(good + "\n")
        assert "outdated" not in client.ask("move", variant="tiny")


def test_a_broken_section_undoes_no_edit_of_another_however_often_it_is_saved(tmp_path):
    (file := tmp_path / "a.ini").write_text(TINY)
    with serving(load_rules(plugins=[file])) as client:
        for number in range(1, REMEMBERED_VERSIONS + 3):
            start = f"k7/8/8/8/8/8/8/K6R w - - 0 {number}"
            edited = f"[other:chess]\nstartFen = {start}\n[tiny:gardner]\nknigth = n"
            file.write_text(edited + "\n" * number)
            assert "knigth" in client.ask("move", variant="tiny")["outdated"]
            other = client.ask("move", variant="other", move="h1h2")
            assert (other["position"]["number"], other.get("outdated")) == (number, None)


def test_only_a_pasted_fen_gets_the_advice_to_choose_another_variant(site):
    game = {"variant": "gardner", "fen": load_rules().variant.start}
    assert "variant" not in site.post("start", **game).json["error"]
    assert "choose its variant" in site.post("start", guess960=True, **game).json["error"]


@pytest.mark.parametrize("ranks", [4, 6])
def test_a_game_on_a_board_of_another_size_is_told_so_and_opens_after_an_undo(tmp_path, ranks):
    (file := tmp_path / "a.ini").write_text(START)
    with serving(load_rules(plugins=[file])) as client:
        game = {"variant": "tiny", "fen": client.ask("start", variant="tiny")["start"]}
        file.write_text(START.replace("/5/", "/" + "5/" * (ranks - 4)) + f"maxRank = {ranks}")
        error = client.post("start", moves=["a3"], **game).json["error"]
        assert error.startswith("the board has changed size, from 5 files and 5 ranks to 5 files")
        file.write_text(START)
        assert "outdated" not in client.ask("start", moves=["a3"], **game)


def test_one_more_rank_is_the_pockets_only_where_it_can_be(tmp_path):
    def load(last):
        fen = f"startFen = 4k/5/5/5/K4/{last} w - - 0 1"
        (file := tmp_path / "a.ini").write_text(f"[tiny:gardner]\npieceDrops = true\n{fen}")
        return load_rules("tiny", plugins=[file])

    assert sorted(load("NNRnn").position().setup().pockets) == sorted("NNRnn")
    with pytest.raises(PluginError, match="it has 6 ranks"):
        load("RNBQK")
    with pytest.raises(NotationError, match="the FEN has 5 files and 6 ranks"):
        load_rules("gardner").position("rnbqk/ppppp/5/5/PPPPP/RNBQK w - - 0 1")
