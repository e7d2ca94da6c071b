from urllib.parse import quote, quote_plus

import chess
import pytest

from anymove import AnymoveError, AnymoveWarning, load_rules
from anymove.notation.pasted_fen import read_fen
from tests.support.command import run
from tests.web.serving import serving

pytestmark = pytest.mark.filterwarnings("error::anymove.AnymoveWarning")

BOARD = "r3k2r/8/8/8/8/8/8/R3K2R"
FEN = f"{BOARD} b Kq - 3 9"


def pasted_forms(fen, variant="standard"):
    joined = fen.replace(" ", "_")
    return [
        joined,
        quote(fen),
        quote(fen, safe=""),
        quote_plus(fen),
        f"https://lichess.org/analysis/{joined}",
        f"https://lichess.org/analysis/{variant}/{joined}?color=black#0",
        f"lichess.org/analysis/{variant}/{quote(fen)}",
        f"https://www.pychess.org/editor/{variant}?fen={joined.replace('+', '.')}",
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
    ("variant", "fen"),
    [
        ("crazyhouse", "r3k2r/8/8/8/8/8/8/1Q~2K2R[Qn] b Kq - 3 9"),
        ("3check", f"{BOARD} b Kq - 3+2 3 9"),
        ("capablanca", "r4k3r/10/10/10/10/10/10/R4K3R b Kq - 3 9"),
        ("minishogi", "+b+r2k/5/5/4+P/K4[Gs] b - 9"),
        ("makruk", "4k3/8/8/8/8/8/8/R2K4 b - 32 3 9"),
        ("gustav3", "4k5/*8*/*8*/*8*/*8*/*8*/*8*/5K3A b - - 3 9"),
    ],
)
def test_a_variants_fen_may_be_pasted_in_every_form(read, variant, fen):
    rules, forms = load_rules(variant), [fen, *pasted_forms(fen, variant)]
    assert [rules.position(text).fen() for text in forms] == [fen] * len(forms)
    assert [read(f"A title\n{text}", rules=rules) for text in forms[:2]] == [[fen]] * 2


@pytest.mark.parametrize(
    ("variant", "written", "clean"),
    [
        *(
            ("crazyhouse", f"{BOARD}{rest}", f"{BOARD}[Qn] b Kq - 3 9")
            for rest in (
                "/Qn b Kq - 3 9",
                " b Kq - 3 9 Qn",
                "[] b Kq - 3 9 [Qn]",
                " b Kq - 3 9;Qn;",
                " b Kq - Qn; hmvc 3; fmvn 9;",
            )
        ),
        ("crazyhouse", f"{BOARD}/QBNPqbnp b Kq - 3 9", f"{BOARD}[QBNPqbnp] b Kq - 3 9"),
        ("koedem", f"{BOARD}/K b Kq - 3 9", f"{BOARD}[K] b Kq - 3 9"),
        ("koedem", f"{FEN} KQBNqbnp", f"{BOARD}[KQBNqbnp] b Kq - 3 9"),
        ("crazyhouse", f"{FEN} noop;", f"{BOARD}[] b Kq - 3 9"),
        ("crazyhouse", f'{FEN} bm Rh1; nr 12; bb "x";', f"{BOARD}[] b Kq - 3 9"),
        ("chess", f"{FEN}; RR", FEN),
        ("chess", f"{FEN} KRRKRR;", FEN),
        ("3check", f"{FEN} +0+1", f"{BOARD} b Kq - 3+2 3 9"),
        ("3check", f"{BOARD} b Kq - 3.2 3 9", f"{BOARD} b Kq - 3+2 3 9"),
        ("shatranj", f"{BOARD} b 3 9", f"{BOARD} b - - 3 9"),
        ("racingkings", "8/8/8/8/8/8/k6K/8 b 3 9", "8/8/8/8/8/8/k6K/8 b - - 3 9"),
        ("atomic", FEN.replace("R3", "R~3"), FEN),
    ],
)
def test_a_variants_fields_are_read_as_sites_write_them(variant, written, clean):
    assert load_rules(variant).position(written).fen() == clean


@pytest.mark.parametrize(
    ("variant", "text", "cause"),
    [
        ("chess", f"{FEN} Qn;", "use --variant crazyhouse"),
        ("crazyhouse", f"{BOARD}[Q] b Kq - 3 9 n;", "pockets twice"),
        ("crazyhouse", f"{FEN} Qn bm Rh1;", "may be the pockets"),
        ("crazyhouse", f"{FEN} ;D1 5; Qn;", "may be the pockets"),
        ("koedem", "4k3/8/8/8/8/8/8/8/RNBQKBNR w - - 0 1", "one rank more than koedem"),
        ("placement", "4k3/8/8/8/8/8/8/8/RNBQKBNR w - - 0 1", '"RNBQKBNR" is the pockets'),
        ("dobutsu", "gle/1c1/3/1C1/ELG w - 1", "one rank more"),
        ("tictactoe", "3/3/3/PpP b - - 0 2", "one rank more"),
        ("3check", f"{BOARD} b Kq - 3+3 3 9 +1+0", "counters twice"),
        ("minishogi", "4k/5/5/5/K4[-] w - 1; id k4/5/5/5/4K[P] b - 1;", "a second position"),
        ("chess", f"{BOARD} b 3 9", "the castling field"),
        ("chess", f"{FEN};variant atomic", 'variant is "atomic", but chess'),
        ("chess", f"lichess.org/analysis/atomic/{BOARD}_w", 'variant is "atomic", but chess'),
        ("atomic", f"https://a.org/analysis/horde?fen={BOARD}_w", 'variant is "horde", but atomic'),
        ("chess", f"https://a.org/board?variant=horde&fen={BOARD}_w", 'variant is "horde"'),
        ("chess", f"https://a.org/analysis?fen={BOARD}_w&moveList=mC", "would not be played"),
    ],
)
def test_nothing_that_could_change_the_position_is_thrown_away(variant, text, cause):
    with pytest.raises(AnymoveError, match=cause):
        load_rules(variant).position(text)


def test_an_address_may_say_chess960_and_one_for_chess_may_set_up_a_variant(rules):
    assert rules.position("lichess.org/analysis/chess960/4k3/8/8/8/8/8/8/1K3R2_w_K_-").chess960
    with pytest.warns(AnymoveWarning, match="is for standard, and its position is read as atomic"):
        load_rules("atomic").position(f"lichess.org/analysis/standard/{BOARD}_w")


def test_startpos_and_a_board_with_its_side_need_no_warning(read):
    assert read(f"startpos\n{BOARD} b") == [chess.STARTING_FEN, chess.Board(f"{BOARD} b").fen()]


def test_a_board_alone_is_white_to_move_with_a_warning(read):
    with pytest.warns(AnymoveWarning, match="line 1: .* White"):
        assert read(BOARD) == [chess.Board(BOARD).fen()]


def test_an_operand_keeps_its_underscores_and_percent_signs(rules):
    line = f'{FEN} id "a_b%20";'
    assert read_fen(line.replace(" ", "_", 5), rules, pytest.fail)[1] == [("id", '"a_b%20"')]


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
