from urllib.parse import quote, quote_plus

import chess
import pytest

from anymove import AnymoveError, AnymoveWarning
from anymove.notation.pasted_fen import tidy_fen
from tests.support.command import run
from tests.web.serving import serving

pytestmark = pytest.mark.filterwarnings("error::anymove.AnymoveWarning")

BOARD = "r3k2r/8/8/8/8/8/8/R3K2R"
FEN = f"{BOARD} b Kq - 3 9"


def pasted_forms(fen):
    joined = fen.replace(" ", "_")
    return [
        joined,
        quote(fen),
        quote(fen, safe=""),
        quote_plus(fen),
        f"https://lichess.org/analysis/{joined}",
        f"https://lichess.org/analysis/standard/{joined}?color=black#0",
        f"lichess.org/analysis/crazyhouse/{quote(fen)}",
        f"<https://lichess.org/editor/{joined}>",
        f"https://www.chess.com/analysis?tab=a&fen={quote_plus(fen)}&flip=true",
        f"`{fen}`",
        f"```\n{fen}\n```".replace("\n", " "),
        f'"{joined}"',
        f'[FEN "{fen}"]',
        f'`[fen "{fen}"]`',
        f"FEN: {fen}",
        fen.replace("-", "\u2013"),
        f"position fen {fen}",
    ]


@pytest.mark.parametrize("text", pasted_forms(FEN))
def test_a_pasted_fen_is_the_clean_one(rules, read, text):
    assert read(text) == [rules.position(text).fen()] == [FEN]


@pytest.mark.parametrize(
    "fen",
    [
        "r3k2r/8/8/8/8/8/8/Q~3K2R[Qn] b Kq - 3 9",
        f"{BOARD}/Qn b Kq - 3 9",
        f"{BOARD} b Kq - 3+2 3 9",
        f"{FEN} +0+1",
    ],
)
def test_pockets_and_check_counters_pass_through(fen):
    assert {tidy_fen(text, "", pytest.fail) for text in [fen, *pasted_forms(fen)]} == {fen}


def test_startpos_and_a_board_with_its_side_need_no_warning(read):
    assert read(f"startpos\n{BOARD} b") == [chess.STARTING_FEN, chess.Board(f"{BOARD} b").fen()]


def test_a_board_alone_is_white_to_move_with_a_warning(read):
    with pytest.warns(AnymoveWarning, match="line 1: .* White"):
        assert read(BOARD) == [chess.Board(BOARD).fen()]


def test_an_operand_keeps_its_underscores_and_percent_signs():
    line = f'{FEN} id "a_b%20";'
    assert tidy_fen(line.replace(" ", "_", 5), "", pytest.fail) == line


@pytest.mark.parametrize("path", ["abcdEFGH", "analysis", "analysis/pgn/e4_e5"])
def test_an_address_without_a_fen_is_named_as_such(read, path):
    with pytest.raises(AnymoveError, match="holds no FEN"):
        read(f"https://lichess.org/{path}")


def test_a_pasted_fen_works_over_uci():
    forms = pasted_forms(FEN)
    commands = "".join(f"position startpos\nposition fen {text}\nd\n" for text in forms)
    assert run(stdin=commands).stdout.count(FEN) == len(forms)


def test_a_pasted_fen_works_on_the_web_board(rules):
    with serving(rules) as site:
        for text in pasted_forms(FEN):
            assert site.ask("start", fen=text)["position"]["fen"] == FEN
        assert "White" in site.ask("start", fen=BOARD)["warnings"][0]
