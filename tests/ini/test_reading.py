"""Files as people write them, and what is said of those that cannot be played."""

import json
import pickle
import subprocess
import sys

import pytest

from anymove import AnymoveError, Color, PluginError, load_rules
from anymove.host.rulebook.lines import rule_lines
from anymove.host.selection import load_catalog, refusals, select_rules
from tests.support.client import Client, errors
from tests.support.command import run
from tests.support.outside import program
from tests.support.plugins import write_plugin
from tests.web.serving import serving

# Each knight gains two camel's leaps.
GNUS = "[gnus:chess]\ncustomPiece1 = n:NC\n"


@pytest.mark.parametrize(
    "data",
    [
        GNUS.replace("\n", "\r\n").encode(),
        GNUS.encode("utf-8-sig"),
        GNUS.encode("utf-16"),
        f"# Caf\xe9\n{GNUS}".encode("cp1252"),
        b"Mine\n  [ gnus : Chess ] # new\n;x\n\tcustomPiece1=n:NC  # the gnu\ncastling = TRUE",
        b"[gnus:later]\n[later:chess]\ncustomPiece1 = n:NC\npocketSize = 6\npieceValueMg = n:9",
        b"[gnus:chess]\ncustomPiece1 = n:W\ncustomPiece1 = n:NC\nmaxRank =\n[bad:none]\nnonsense",
    ],
)
def test_a_file_means_the_same_however_it_is_saved(saved, data):
    assert load_rules("gnus", plugins=[saved(data, "Mine.INI")]).position().perft(1) == 24


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("promotionRank = 7", "promotionRegionWhite = *7 *8; promotionRegionBlack = *1 *2"),
        (
            "doubleStepRank = 4; doubleStepRankMin = 3",
            "doubleStepRegionWhite = *3 *4; doubleStepRegionBlack = *5 *6",
        ),
        ("whiteFlag = d4; blackFlag = e5", "flagRegionWhite = d4; flagRegionBlack = e5"),
        (
            "whiteDropRegion = *3; blackDropRegion = a*",
            "dropRegionWhite = *3; dropRegionBlack = a*",
        ),
        ("dropOnTop = true", "enclosingDrop = top"),
        ("castlingRookPiece = n", "castlingRookPieces = n"),
    ],
)
def test_an_older_key_means_what_replaced_it(saved, older, newer):
    text = f"[a:crazyhouse]; {older}; [b:crazyhouse]; {newer}; [c:crazyhouse]"
    catalog = load_catalog([saved(text)])
    games = (select_rules(catalog, name) for name in "abc")
    old, new, neither = ((rule_lines(each), each.castlings(Color.WHITE)) for each in games)
    assert old == new != neither


BAD = {
    "mustcapture = true": 'there is no key "mustcapture"; did you mean "mustCapture"?',
    "flagRegoinWhite = *8": 'did you mean "flagRegionWhite"?',
    "family = Mine": 'there is no key "family"',
    "mustCapture": '"mustCapture" is not KEY = VALUE',
    "mustCapture = yes": 'mustCapture must be true or false, not "yes"',
    "maxRank = 17": "maxRank must be a whole number from 1 to 16",
    "flagRegion = d4,e4": "flagRegion must be squares such as d4",
    "promotionPieceTypes = qz": "promotionPieceTypes must be letters of its pieces (pnbrqk)",
    "promotedPieceType = p=q": "promotedPieceType must be pairs such as p:g",
    "knight = n:NN": "knight must be a letter",
    "customPiece1 = n:mafsW": "customPiece1: the Betza notation",
    "wallingRule = duck": "wallingRule: a duck needs a commoner in place of the king",
    "blastOnCapture = true": "blastOnCapture: it needs a commoner in place of the king",
    "castlingKingsideFile = j": "castlingKingsideFile: the king must castle to files of the board",
    "startFen = k7/8/K7 w": "startFen: it has 3 ranks, but maxRank is 8",
    "startFen = k7/8/8/8/8/8/8/K8": "is not a FEN: rank 1 has 9 squares, not 8",
    "startFen = k7/8/8/8/8/8/8/K6Z": 'startFen: no key defines its piece "Z"',
    "startFen = k7/8/8/8/8/8/8/K6K": "startFen: White has 2 kings",
    "startFen = k7/8/8/8/8/8/8/K7 white": "is not a FEN",
}


def test_a_bad_key_is_refused_with_its_line_and_the_rest_still_plays(saved):
    path = saved("".join(f"[bad{n}:chess]\n{line}\n" for n, line in enumerate(BAD)) + GNUS)
    catalog = load_catalog([path])
    assert len(refusals(catalog)) == len(BAD)
    for n, cause in enumerate(BAD.values()):
        with pytest.raises(PluginError) as refusal:
            select_rules(catalog, f"bad{n}")
        assert str(refusal.value).startswith(f"{path}, line {2 * n + 2}: ")
        assert cause in str(refusal.value)
    assert select_rules(catalog, "gnus").position().perft(1) == 24


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        ("[a:chesss]", "a", 'line 1: there is no parent "chesss"; did you mean "chess"?'),
        ("[a:b]; [b:c]; [c:b]", "a", 'line 3: the parents go in a circle: "a" > "b" > "c" > "b"'),
        ("[a:a]", "a", "go in a circle"),
        ("[a:b]; [b:chess]; blastOnCapture = true", "a", "line 3: blastOnCapture: "),
        ("[a:chess]; promotedPieceType = k:q", "a", "a king cannot promote"),
        ("[a:shouse]; dropNoDoubled = p", "a", "it cannot be combined with dropNoDoubled"),
        ("[a:seirawan]; promotedPieceType = n:q", "a", "on the back rank could also promote"),
        ("[a:chess]; gating = true; cambodianMoves = true", "a", "and castling = false"),
        ("[a:chess]; sittuyinPromotion = true", "a", "line 2: sittuyinPromotion: only a pawn"),
        ("[a:chess]; pawnTypes = pn; promotedPieceType = n:q", "a", "can leave the zone"),
        ("[a:shako]; mobilityRegionWhiteCannon = *2", "a", "line 2: mobilityRegionWhiteCannon"),
        ("[a:duck]; pieceDrops = true", "a", "line 1: wallingRule, inherited from duck: "),
        ("[a:chess]; maxFile = j", "a", "startFen, inherited from chess: rank 1 has 8 squares"),
        ("[a:chess]; [A:atomic]", "a", 'line 2: "A" is already defined on line 1'),
        ("[my game:chess]", "my game", "line 1: the name 'my game' must be one word"),
        ("[a:chess; castling = false", "a", 'line 1: "[a:chess" lacks its closing ]'),
        ("castling = false", "a", "has no section"),
        ("", "a", "is empty"),
        ("[a:chess]" + "\n" * 2**20, "a", "at most 1 MiB"),
        ("".join(f"[v{n}:v{n + 1}]\n" for n in range(200)), "v0", "100 generations"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_section_or_file_is_refused_with_its_cause(saved, text, name, cause):
    with pytest.raises(PluginError) as refusal:
        load_rules(name, plugins=[saved(text)])
    assert "mine.ini" in str(refusal.value)
    assert cause in str(refusal.value)


def test_a_section_may_replace_the_variant_that_it_inherits_from(saved):
    path = saved("[gardner:gardner]; pawn = -; immobile = p")
    assert load_rules("gardner", plugins=[path]).position().perft(1) == 2  # The knight's.


def test_a_section_takes_further_conditions_and_swaps(saved):
    more = {"conditions": ["berolina"], "pieces": {"knight": "zebra"}}
    rules = load_rules("mine", plugins=[saved("[mine:chess]; mustCapture = true")], **more)
    assert rules.position().perft(1) == load_rules(**more).position().perft(1) > 20


def test_two_loads_of_a_file_give_equal_positions(saved):
    first, second = (load_rules("gnus", plugins=[saved(GNUS)]).position() for _ in range(2))
    assert first.rules.variant == second.rules.variant
    assert pickle.loads(pickle.dumps(first)) == first
    assert load_rules("gardner").position() == load_rules("gardner").position()


def test_the_list_of_plugins_says_which_sections_are_refused(saved):
    path = saved(GNUS + "[ducks:chess]; wallingRule = duck; [giants:chess]; maxFile = j")
    listing = json.loads(run("plugins", "--json", "--plugin", path.name, cwd=path.parent).stdout)
    families = {each["name"]: each["family"] for each in listing["variants"]}
    assert (families["gnus"], families["xiangqi"]) == ("mine.ini", "Xiangqi")
    assert listing["refused"].keys() - families.keys() == {"ducks", "giants"}
    assert "line 4: wallingRule" in listing["refused"]["ducks"]


def test_uci_takes_a_file_and_does_not_play_a_refused_section(saved):
    with Client() as client:
        path = saved(GNUS + "[ducks:chess]; wallingRule = duck")
        assert client.set(UCI_Variant="gnus", VariantPath=path) == []
        assert {"gnus", "xiangqi"} <= {word for line in client.ask("uci") for word in line.split()}
        client.send("go perft 1")
        assert client.until("Nodes searched")[-1].endswith(" 24")
        assert "wallingRule" in errors(client.set(UCI_Variant="ducks"))[0]
        assert client.move() == "0000"


def test_starting_reads_no_table_of_keys():
    code = "import anymove, sys; anymove.load_rules(); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    loaded = [name.rpartition(".")[2] for name in modules.split() if "ini." in name]
    assert loaded == ["plugin"]


def test_cute_chess_is_offered_no_variant_that_it_cannot_referee(saved, tmp_path):
    run("setup", "--cutechess", tmp_path / "engines.json", "--plugin", saved(GNUS))
    (entry,) = json.loads((tmp_path / "engines.json").read_text())
    assert {"shogi", "xiangqi", "gnus"} & {*entry["variants"]} == {"shogi"}


def test_the_web_board_follows_edits_and_keeps_the_last_that_played(saved):
    with serving(load_rules("gnus", plugins=[saved(GNUS)])) as client:

        def state():
            moves = client.ask("start", variant="gnus")["position"]["moves"]
            return len(moves), client.request("GET", "/api/version").json["error"]

        assert state() == (24, None)
        saved(GNUS + "doubleStep = false")
        assert state() == (16, None)
        saved(GNUS + "dubbleStep = true")
        count, error = state()
        assert (count, "line 3: there is no key" in error) == (16, True)


def test_check_hands_the_file_to_the_other_engine(saved):
    path = saved("[cardinals:chess]; knight = -; archbishop = n; promotionPieceTypes = nq")
    words = "--plugin", path, "--variant", "cardinals", "-n", 5, "--seed", 1
    result = run("check", "--engine", program("fairy-stockfish"), *words)
    assert "Fairy-Stockfish" in result.stdout


def test_any_plugin_may_offer_to_read_a_kind_of_file(saved, tmp_path):
    plugin = write_plugin(
        tmp_path,
        """
from anymove import DeferredVariant, FileReader, Variant

def read(path, lines):
    return [Variant("kings", lines[0], {"k": "king"}), DeferredVariant("odd", lambda: 1 / 0)]

@hookimpl
def anymove_file_readers():
    return [FileReader("start", read)]
""",
    )
    plugins = [plugin, saved("k2/3/2K w - - 0 1", "small.start")]
    assert load_rules("kings", plugins=plugins).position().perft(1) == 2
    with pytest.raises(AnymoveError, match='"odd" raised ZeroDivisionError'):
        load_rules("odd", plugins=plugins)
