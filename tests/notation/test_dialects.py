"""Shogi and xiangqi as other programs write them. ANYMOVE_GAMES=50 makes each comparison longer."""

import json
import os
import random
import warnings
from functools import cache, reduce

import pytest

from anymove import AnymoveError, AnymoveWarning, MoveError, Position, load_rules
from anymove.books.records import read_records
from anymove.notation.dialects import UCCI, USI
from anymove.web.starts import pasted_start
from tests.support.command import refusal, run
from tests.support.outside import ROOT, module, shared

INDEX = ROOT.parent / "shared/cases/notation/index.json"
CASES = json.loads(INDEX.read_text()) if INDEX.exists() else [{"name": "absent"}]
SEEDS = range(int(os.environ.get("ANYMOVE_GAMES", "1")))
SHOGI_START = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL"
SILVER = '[FEN "9/4k4/9/4S4/9/9/9/9/4K4[] w 0 1"]\n'
PAWNS = "3k5/9/4P4/2P1P4/2P1P4/9/9/9/9/5K3 w"

rules_of = cache(load_rules)


@pytest.fixture
def read(tmp_path):
    """The last position in a file."""

    def read(variant, content, name="book.txt", dialect=None):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [*read_records(rules_of(variant, dialect=dialect), path)][-1].position

    return read


def after(variant, moves, fen=None):
    return reduce(Position.play, moves.split(), rules_of(variant).position(fen))


def random_line(variant, seed, plies):
    """Each position and its move. Pawns are favoured, so that they promote and line up."""
    rng, position = random.Random(seed), rules_of(variant).position()
    while plies and not position.outcome():
        legal = position.legal_moves()
        pawns = [at for at, man in position.men(position.turn).items() if man.letter == "p"]
        move = rng.choice((rng.random() < 0.3 and legal.only(origins=pawns)) or legal)
        yield position, move
        position, plies = position.play(move), plies - 1


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_each_sample_has_its_right_reading(case):
    result = run(*case.get("args", ()), cwd=shared("cases/notation/index.json").parent)
    assert [text for text in case["has"] if text not in result.stdout] == []
    assert "legal both" not in result.stderr


@pytest.mark.parametrize("seed", SEEDS)
def test_sfen_and_usi_are_those_of_cshogi(read, seed):
    cshogi, rules, played = module("cshogi"), rules_of("shogi"), []
    board = cshogi.Board()
    for position, move in random_line("shogi", seed, 80):
        legal = {USI.write_move(rules.board, each): each for each in position.legal_moves()}
        assert legal.keys() == set(map(cshogi.move_to_usi, board.legal_moves))
        assert USI.write_fen(position.setup()) == board.sfen()
        assert rules.position(board.sfen()) == position
        played.append(USI.write_move(rules.board, move))
        assert position.parse_move(played[-1]) == move
        board.push_usi(played[-1])
    moves, end = " ".join(played), rules.position(board.sfen())
    for line in (
        moves,
        f"startpos moves {moves}",
        f"position sfen {SHOGI_START} b - 1 moves {moves}",
    ):
        assert read("shogi", line) == end


@pytest.mark.parametrize("seed", SEEDS)
def test_ucci_and_chinese_are_those_of_cchess(read, seed):
    cchess, rules = module("cchess"), rules_of("xiangqi")
    board, iccs, chinese = cchess.ChessBoard(cchess.FULL_INIT_FEN), [], []
    for position, move in random_line("xiangqi", seed, 60):
        assert rules.position(board.to_fen()).men() == position.men()
        iccs.append(UCCI.write_move(rules.board, move))
        chinese.append(board.move_iccs(iccs[-1]).to_text())
        board.next_turn()
        assert position.parse_move(chinese[-1]) == move
    simplified = " ".join(chinese)
    traditional = simplified.translate(str.maketrans("车马炮帅将进后", "車馬砲帥將進後"))
    capitals = " ".join(f"{move[:2]}-{move[2:]}".upper() for move in iccs)
    for line in simplified, traditional, capitals, " ".join(iccs):
        assert read("xiangqi", line).men() == rules.position(board.to_fen()).men()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("variant", "notation"),
    [
        ("shogi", "SAN"),
        ("xiangqi", "SAN"),
        ("xiangqi", "XIANGQI_WXF"),
        *(
            pytest.param(name, "SAN", marks=pytest.mark.slow)
            for name in ("janggi", "minishogi", "dobutsu", "yarishogi", "torishogi", "shoshogi")
        ),
        pytest.param("minixiangqi", "XIANGQI_WXF", marks=pytest.mark.slow),
    ],
)
def test_a_game_of_fairy_stockfish_is_read(read, variant, notation, seed):
    pyffish, line = module("pyffish"), [*random_line(variant, seed, 100)]
    start, moves = pyffish.start_fen(variant), [str(move) for _, move in line]
    style = getattr(pyffish, f"NOTATION_{notation}")
    words = pyffish.get_san_moves(variant, start, moves, False, style)
    end = read(variant, f'[Site "https://www.pychess.org/a"]\n{" ".join(words)} *')
    theirs = rules_of(variant).position(pyffish.get_fen(variant, start, moves))
    assert (end.men(), end.setup().pockets) == (theirs.men(), theirs.setup().pockets)


def test_a_promoted_man_may_be_dropped_and_turned_by_its_other_letter():
    fen = "k4/5/5/5/4K[LNP] w"
    assert after("kyotoshogi", "R@c1 Kb5 Rc2=P", fen) == after(
        "kyotoshogi", "+P@c1 a5b5 c1c2-", fen
    )
    with pytest.raises(MoveError, match="ambiguous"):
        after("kyotoshogi", "G@c1", fen)  # Both the lance and the knight become a gold.


def test_the_count_of_asean_is_that_of_fairy_stockfish():
    pyffish, fen = module("pyffish"), "8/8/8/k7/8/8/r7/R6K w - - 0 60"
    theirs = pyffish.get_fen("asean", fen, ["a1a2", "a5b5", "a2a3"])
    assert rules_of("asean").position(theirs).clocks() == {"limit": 32, "count": 2}
    assert after("asean", "a1a2 a5b5 a2a3", fen).fen() == theirs


@pytest.mark.parametrize(
    ("fen", "words", "move"),
    [
        (PAWNS, "前七平六 +7=6 17=6 前兵七平六 四兵平六", "c7d7"),
        (PAWNS, "中兵平四 二兵平四 =P.4 25=4", "e7f7"),
        (PAWNS, "后五平六 後五平六 35=6", "e6d6"),
        ("3k5/9/9/2r6/9/2r6/9/9/9/5K3 b", "前车进\uff11 前車進1 +R+1 R++1 r++1", "c5c4"),
        ("3k5/9/9/2r6/9/2r6/9/9/9/5K3 b", "后车退\uff12 -R-2 R--2", "c7c9"),
        (None, "傌八進七 H8+7 N8+7 B0-C2 B0C2 Hc3", "b1c3"),
    ],
)
def test_like_men_on_one_file_go_by_their_order(fen, words, move):
    position = rules_of("xiangqi").position(fen)
    assert {str(position.parse_move(word)) for word in words.split()} == {move}


def test_a_move_that_two_men_could_make_is_refused():
    with pytest.raises(MoveError, match="ambiguous"):
        after("xiangqi", "兵五平四", PAWNS)


@pytest.mark.parametrize(
    ("tags", "dialect", "letter"),
    [
        ('[Site "https://www.pychess.org/a"]', None, "s"),
        ("", "pychess", "s"),
        ("", "uci", "+s"),
        ('[Event "Random game"]', "pychess", "+s"),
    ],
)
def test_the_tags_or_the_flag_say_what_a_plus_means(read, tags, dialect, letter):
    end = read("shogi", f"{tags}{SILVER}1. Se7+ *", dialect=dialect)
    assert end.piece_at("e7").letter == letter


@pytest.mark.parametrize(
    ("moves", "square", "letter"),
    [
        ("Se7+ Kd9 Sd8+", "d8", "s"),  # A promoted silver would be +S.
        ("Se7+ Kd9 Kd1 Kc9 Sf8=G", "f8", "+s"),
        ("Se7+ Kd9 +Sd7", "d7", "+s"),
        ("Sf7+ Kd9 Kd1 Kc9 Kc1 Kb9 +Sf8", "f8", "+s"),
    ],
)
def test_the_rest_of_a_game_says_what_a_plus_means(read, moves, square, letter):
    assert read("shogi", f"{SILVER}{moves} *").piece_at(square).letter == letter


@pytest.mark.parametrize(
    ("move", "letter"), [("h8+", "+p"), ("Ph7-h8+", "+p"), ("h8=", "p"), ("Ph8=G", "+p")]
)
def test_a_promotion_is_read_in_any_form(read, move, letter):
    end = read("shogi", f'[FEN "4k4/9/7P1/9/9/9/9/9/4K4 b - 1"]\n1. {move} *')
    assert end.piece_at("h8").letter == letter


@pytest.mark.parametrize(
    ("variant", "game", "flag", "ours"),
    [("shogi", f"{SILVER}1. Se7+", "pychess", "e7"), ("grand", "1. e4", "ucci", "e4")],
)
def test_a_game_with_two_readings_is_ours_with_a_warning(read, variant, game, flag, ours):
    with pytest.warns(AnymoveWarning, match=f"legal both.*--dialect {flag}"):
        end = read(variant, game)
    assert end.piece_at(ours)
    assert end != read(variant, game, dialect=flag)


@pytest.mark.parametrize("tag", ['Format "ICCS"', 'Event "Computer Chess Game"'])
def test_a_tag_says_that_ranks_count_from_zero(read, tag):
    assert read("xiangqi", f"[{tag}]\n1. Ra1 *") == after("xiangqi", "a1a2")


def test_a_bad_move_is_blamed_under_the_reading_that_gets_furthest(read):
    with pytest.raises(MoveError, match='line 2: illegal move "h0h2"'):
        read("xiangqi", "1. h2e2 h9g7\n2. h0h2 *")


@pytest.mark.parametrize(
    ("variant", "text", "moves"),
    [
        ("shogi", f"sfen {SHOGI_START} b -", ""),
        ("shogi", f"{SHOGI_START}_b_-_1", ""),
        ("shogi", '"position startpos moves 7g7f 3c3d 8h2b+"', "c3c4 g7g6 b2h8+"),
        ("shogi", "startpos moves 7g7f resign # A short game.", "c3c4"),
        ("minishogi", "rbsgk/4p/P4/5/KGSBR w - 2", "a2a3"),
        ("okisakishogi", "startpos moves 10h10g", "a3a4"),
        ("xiangqi", "position startpos moves h2e2 h9g7", "h3e3 h10g8"),
        ("minixiangqi", "rchkhcr/p1ppp1p/7/7/7/P1PPP1P/RCHKHCR r", ""),
    ],
)
def test_a_position_may_be_given_as_an_engine_gets_it(variant, text, moves):
    ours, theirs = after(variant, moves), rules_of(variant).position(text)
    assert (theirs.men(), theirs.turn) == (ours.men(), ours.turn)


@pytest.mark.parametrize(
    "suite",
    [
        f"{SHOGI_START} b - 1 ;D1 30 ;D2 900",
        f"{SHOGI_START} b - 1\t30\t900",
        f"SFEN,D2\n{SHOGI_START} b - 1,900",
        "position startpos moves 7g7f 3c3d ;D1 39",
    ],
)
def test_a_suite_may_be_in_usi(tmp_path, suite):
    (path := tmp_path / "suite").write_text(suite)
    (record,) = read_records(rules_of("shogi"), path)
    assert record.counts == {depth: record.position.perft(depth) for depth in record.counts} != {}


def test_an_error_is_in_the_terms_of_the_input():
    with pytest.raises(MoveError, match=f'"7g7e" in {SHOGI_START} b - 1$'):
        rules_of("shogi", dialect="usi").position("startpos moves 7g7e")
    with pytest.raises(AnymoveError, match="an SFEN, use --variant shogi"):
        rules_of("chess").position(f"{SHOGI_START} b - 1")


def test_a_move_typed_for_grand_chess_is_not_shifted_in_silence():
    assert "only with ranks from 0" in run("moves", "--variant", "grand", "e3").stderr


def test_an_sfen_never_drops_the_count_of_checks():
    setup = rules_of("checkshogi").position().setup()._replace(counters=((2, 3),))
    assert rules_of("checkshogi").position(USI.write_fen(setup)).setup().counters == ((2, 3),)


def test_the_web_board_takes_a_line_of_moves():
    end = pasted_start(rules_of("xiangqi"), "position startpos moves h2e2", pytest.fail)
    assert end == after("xiangqi", "h3e3")


def test_a_board_and_a_side_alone_may_be_either_fen():
    with pytest.warns(AnymoveWarning, match="SFEN needs its hands"):
        rules_of("shogi").position(f"{SHOGI_START} b")
    assert rules_of("shogi", dialect="usi").position(f"{SHOGI_START} b") == after("shogi", "")


@pytest.mark.parametrize(
    ("dialect", "fen", "problem"),
    [
        (USI, "P3k4/9/9/9/9/9/9/9/9 b - 1", "cannot stand on 9a"),
        (USI, "4k4/4G4/9/9/9/9/9/9/9 b - 1", "Gote is in check on 5a, but it is Sente's move"),
        (USI, "4k4/9/9/9/9/9/9/9/9 b +P 1", r'has its hands as in .*, not "\+P"'),
        (USI, "startpos moves P-76", "not a move in UCI, USI or SAN"),
        (UCCI, "3k5/9/9/9/9/9/9/9/9/K8 w", "cannot stand on a0"),
    ],
)
def test_a_refusal_is_in_the_dialect(dialect, fen, problem):
    with pytest.raises(AnymoveError, match=problem):
        rules_of(dialect.game, dialect=dialect.name).position(fen)


@pytest.mark.parametrize(("dialect", "before"), [("ucci", ""), (None, "e0f0 d9d8")])
def test_the_advice_for_an_ambiguous_move_counts_ranks_as_the_game_does(read, dialect, before):
    with pytest.raises(MoveError, match="write R3a4 or Ra6"):
        read("xiangqi", f'[FEN "3k5/9/9/9/R8/9/R8/9/9/4K4 w"]\n{before} R9+1', dialect=dialect)


def test_wxf_is_not_taken_for_a_number_or_a_flag(read):
    fen = "r3k4/9/2P6/2P6/2P6/9/9/9/9/3K4R w"
    end = after("xiangqi", "c7d7 a10a9 c6b6", fen)
    assert read("xiangqi", f'[FEN "{fen}"]\n1. 27.6 R1+1 2.27.8') == end
    typed = run("moves", "--variant=xiangqi", "--fen", fen, "27.6", "R1+1", "-P.8")
    assert end.fen() in typed.stdout


@pytest.mark.parametrize(
    ("moves", "capture", "ours", "from_zero"),
    [("e3e5 a8a7 e5e6 d8d6", "e6d7", "d7", "d6"), ("a3a4 e8e6 a4a5 e6e5 d3d5", "e5d4", "d4", "d3")],
)
def test_the_en_passant_field_may_count_from_either_rank(moves, capture, ours, from_zero):
    fen, rules = after("grand", moves).fen(), rules_of("grand", dialect="ucci")
    for field in ours, from_zero:
        assert capture in rules.position(fen.replace(f" {ours} ", f" {field} ")).legal_moves()


def test_a_mating_problem_needs_one_king():
    assert not rules_of("torishogi").position("3k3/7/7/7/7/7/7 b F 1").is_possible()
    with pytest.raises(AnymoveError, match="no kings"):
        rules_of("shogi").position("9/9/4P4/9/9/9/9/9/9 b G 1")


def test_a_null_move_is_the_pass_of_rules_that_have_one(read):
    assert read("janggi", "1. -- 0000").outcome() == after("janggi", "e2e2 e9e9").outcome()
    assert after("janggi", "0000 0000").outcome()
    with pytest.raises(MoveError):
        after("xiangqi", "0000")


def test_an_ini_may_start_with_horses_and_elephants(tmp_path):
    start = "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR w - - 0 1"
    (path := tmp_path / "my.ini").write_text(f"[mine:xiangqi]\nstartFen = {start}")
    assert load_rules("mine", plugins=[path]).position().perft(2) == 1920


@pytest.mark.parametrize(
    ("kind", "name", "content"),
    [
        ("KIF", "a.txt", "手合割:平手\n手数----指手----\n1 7六歩(77)\n".encode("cp932")),
        ("KIF", "a.KIFU", "1 7六歩(77)\n"),
        ("KI2", "a.txt", "先手:a\n▲7六歩 △3四歩\n"),
        ("CSA", "a.txt", "V2.2\nPI\n+\n+7776FU\n"),
        ("XQF", "a.bin", b"XQ\x0a" + bytes(1021)),
    ],
)
def test_other_kinds_of_file_are_refused_by_name(read, kind, name, content):
    with pytest.raises(AnymoveError, match=f"is {kind}, .* save it as"):
        read("shogi", content, name)


@pytest.mark.parametrize("encoding", ["gbk", "big5"])
@pytest.mark.parametrize("head", ['[Game "Chinese Chess"]\n1. ', ""])
def test_chinese_in_another_encoding_is_told_how_to_be_saved(read, encoding, head):
    with pytest.raises(AnymoveError, match="save it as UTF-8"):
        read("xiangqi", f"{head}炮二平五 馬8進7".encode(encoding))


def test_moves_and_perft_are_spelt_in_the_dialect():
    facts = json.loads(run("moves", "--json", "--dialect", "usi", "7g7f", "3c3d", "8h2b+").stdout)
    assert facts["fen"] == "lnsgkgsnl/1r5+B1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL w B 4"
    assert "3a2b" in facts["moves"]
    assert "\n0 R N B A K A B N R\n" in run("moves", "--dialect", "ucci").stdout
    assert "\nh2e2: 45\n" in run("perft", 2, "--divide", "--dialect", "ucci").stdout
    assert "is not written in usi" in refusal("moves", "--variant", "chess", "--dialect", "usi")


@pytest.mark.parametrize(
    ("command", "variant", "dialect"),
    [
        ("play --max-plies 40", "shogi", "usi"),
        ("positions --format epd", "shogi", "usi"),
        ("play --max-plies 40", "xiangqi", "ucci"),
        ("play --max-plies 40 --format jsonl", "xiangqi", "ucci"),
    ],
)
def test_what_is_written_in_a_dialect_is_read_back_without_a_flag(read, command, variant, dialect):
    words = *command.split(), "--seed", 3, "--variant", variant
    usual, spelt = run(*words).stdout, run(*words, "--dialect", dialect).stdout
    assert spelt != usual
    with warnings.catch_warnings(action="error"):
        assert read(variant, spelt) == read(variant, usual, dialect=dialect)
