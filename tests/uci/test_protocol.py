import os
import re
import subprocess
import sys

import chess
import chess.variant
import pytest

from anymove.uci.go import parse_go, pause_ms
from tests.support.client import Client, bestmoves, errors
from tests.support.command import ANYMOVE, environment, run

CASTLE = "fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1"


def shown(client, *lines):
    return next(line for line in client.ask(*lines, "d") if line.startswith("Fen: "))[5:]


def test_go_gets_a_score_and_one_legal_move_even_with_no_position(client):
    *_, info, best = client.ask("go")
    move = best.removeprefix("bestmove ")
    assert re.fullmatch(rf"info depth 1 multipv 1 score cp 0 time \d+ nodes 20 pv {move}", info)
    assert chess.Board().parse_uci(move)


def test_with_no_legal_move_the_move_is_0000_and_a_loss_is_mate_0(client):
    for variant, fen, score in [
        ("chess", "7k/5Q2/6K1/8/8/8/8/8 b - -", "cp 0"),
        ("chess", "7k/6Q1/6K1/8/8/8/8/8 b - -", "mate 0"),
        ("chess", "7K/6q1/6k1/8/8/8/8/8 w - -", "mate 0"),
        ("kingofthehill", "7k/8/8/8/4K3/8/8/8 b - -", "mate 0"),
        ("antichess", "8/8/8/8/4K3/8/8/8 b - -", "cp 0"),  # Black has won.
    ]:
        client.set(UCI_Variant=variant)
        info, best = client.ask(f"position fen {fen} 0 1", "go")
        assert info.startswith(f"info depth 1 multipv 1 score {score} ")
        assert best == "bestmove 0000"


def test_drops_are_read_and_written(client):
    board = chess.variant.CrazyhouseBoard("4k3/8/8/8/8/8/8/4K3[NPp] w - - 0 1")
    position = f"fen {board.fen()} moves N@e4"
    board.push_uci("N@e4")
    client.set(UCI_Variant="crazyhouse")
    assert shown(client, f"position {position}") == board.fen()
    assert client.move(position, "searchmoves N@a3 P@a1 P@e2") == "P@e2"
    client.send("go perft 1")
    rows = client.until("Nodes searched")[:-2]
    assert sorted(rows) == sorted(f"{move}: 1" for move in board.legal_moves)
    assert "N@a3" in errors(client.ask(f"position {position} N@a3"))[0]
    assert '"moves" is missing' in errors(client.ask("position startpos N@a3"))[0]


@pytest.mark.parametrize(
    "go",
    [
        "wtime -5 searchmoves e2e4 btime 0",
        "searchmoves 0000 e2e5 e2e4 depth 3",
        "movetime nonsense nodes searchmoves e2e4 mate 2 d2d4",
        f"wtime {'9' * 5000} searchmoves e2e4",
    ],
    ids=range(4),
)
def test_go_takes_its_arguments_in_any_order(client, go):
    client.set(Delay=1)
    assert client.move(go=go) == "e2e4"


def test_searchmoves_with_no_legal_move_still_gets_one(client):
    assert chess.Board().parse_uci(client.move(go="searchmoves 0000"))


@pytest.mark.parametrize(
    ("go", "end"),
    [
        ("infinite", "stop"),
        ("ponder", "stop"),
        ("ponder wtime 9", "ponderhit"),
        ("infinite", "go ponder"),
    ],
)
def test_a_wait_answers_isready_and_ends_with_one_move(client, go, end):
    assert bestmoves(client.ask(f"go {go}")) == []
    assert len(bestmoves(client.ask(end))) == 1


@pytest.mark.parametrize("end", ["stop", "ponderhit"])
def test_in_usi_the_end_of_pondering_may_overtake_its_start(end):
    with Client() as client:
        client.ask("usi")
        assert len(bestmoves(client.ask("position startpos", end, "go ponder"))) == 1
        assert bestmoves(client.ask(end, "position startpos", "go ponder")) == []
        assert len(bestmoves(client.ask("position startpos", end, "go ponder"))) == 1


def test_stop_with_nothing_to_stop_prints_nothing(client):
    assert client.ask("stop", "ponderhit", "debug on") == []


def test_go_infinite_moves_in_a_game_but_not_in_analysis(client):
    client.set(UCI_Opponent="none none human Someone")
    assert len(bestmoves(client.ask("go infinite"))) == 1
    client.set(UCI_AnalyseMode="true")
    assert bestmoves(client.ask("go infinite")) == []


def test_go_infinite_shows_its_move_at_once(client):
    *_, info = client.ask("go infinite")
    assert re.fullmatch(r"info depth 1 multipv 1 score cp 0 time \d+ nodes 20 pv \w+", info)
    assert bestmoves(client.ask("stop")) == [info.split()[-1]]


def test_stop_cuts_a_delay_short(client):
    client.set(Delay=3_600_000)
    assert bestmoves(client.ask("go")) == []
    assert len(bestmoves(client.ask("stop", "stop"))) == 1
    assert chess.Board().parse_uci(client.move(go="wtime 50"))


@pytest.mark.parametrize("increment", [0, 10, 2000])
@pytest.mark.parametrize("clock", [1000, 5000, 60_000])
def test_a_delay_never_loses_on_time(clock, increment):
    for _ in range(450):
        go = parse_go(f"wtime 999999 btime {int(clock)} binc {increment}")
        clock -= pause_ms(go, "btime binc", unit=1, delay=10_000, overhead=100) + 2
        assert clock > 0
        clock += increment


def test_a_delay_is_kept_in_full_when_there_is_time():
    assert pause_ms(parse_go("wtime 60000"), "wtime winc", 1, delay=500, overhead=100) == 500
    assert pause_ms(parse_go("movetime 300"), "wtime winc", 1, delay=500, overhead=100) == 200


def test_take_backs_and_changed_lines_are_followed(client):
    for line in (
        "e2e4 e7e5",
        "e2e4 e7e5 g1f3",
        "e2e4",
        "e2e4 c7c5",
        "d2d4",
        "e2e4 e7e5 g1f3 b8c6",
        "",
    ):
        board = chess.Board()
        for move in line.split():
            board.push_uci(move)
        assert shown(client, f"position startpos moves {line}") == board.fen()


def test_a_longer_last_word_is_not_a_new_move(client):
    start = "position fen 8/P7/8/8/8/k7/8/K7 w - - 0 1 moves"
    assert not errors(client.ask(f"{start} a1b1"))
    assert errors(client.ask(f"{start} a1b1a3a4"))


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("startpos moves e2e4 e2e4", 'illegal move "e2e4"'),
        ("startpos moves e4", "not a move in UCI"),
        ("startpos e2e4", '"moves" is missing'),
        ("fen 8/8/8/8/8/8/8/8 w - - 0 1", "no kings"),
        ("", "startpos"),
        ("startpos moves " + "g1f3 g8f6 f3g1 f6g8 " * 60_000, "limit of 1 MiB"),
    ],
    ids=range(6),
)
def test_a_refused_position_never_leaves_a_stale_one(client, position, cause):
    said = client.ask("position startpos moves e2e4", f"position {position}", "go", "go")
    (error,) = errors(said)
    assert cause in error
    assert len(error) < 200
    assert bestmoves(said) == ["0000", "0000"]
    assert chess.Board().parse_uci(client.move())


@pytest.mark.slow
def test_a_line_just_under_the_limit_is_played(client):
    assert chess.Board().parse_uci(client.move("startpos moves " + "g1f3 g8f6 f3g1 f6g8 " * 52_000))


def test_unknown_words_and_strange_bytes_do_no_harm(client):
    assert client.ask("hello", "", b"\xff\xfe\0") == []
    assert (
        shown(client, b"\xef\xbb\xbfjoho \xff position\tstartpos  moves\te2e4\r").split()[1] == "b"
    )
    assert "\\xe9" in errors(client.ask("setoption name caf\u00e9"))[0]


@pytest.mark.parametrize(("chess960", "move"), [("false", "e1g1"), ("true", "e1h1")])
@pytest.mark.parametrize("rights", "KH")
def test_castling_is_spelt_as_the_option_says_whenever_it_came(client, chess960, move, rights):
    client.send("ucinewgame", f"position {CASTLE.replace(' K ', f' {rights} ')}")
    client.set(uci_chess960=chess960)
    assert bestmoves(client.ask("go searchmoves e1g1")) == [move]


def test_perft_prints_what_stockfish_does_and_scripts_finish():
    lines = run(stdin=f"go perft 4\nposition {CASTLE}\ngo perft 1\ngo infinite\nquit\ngo\n").stdout
    assert "e2e4: 13160\n" in lines
    assert re.findall(r"\n\nNodes searched: (\d+)", lines) == ["197281", "15"]
    assert len(bestmoves(lines.splitlines())) == 1


def test_a_perft_answers_isready_and_stop_ends_it(client):
    assert client.ask("go perft 30", "go perft 30") == []
    said = client.ask("go", "stop")
    assert len(bestmoves(said)) == 1
    assert not any("Nodes" in line for line in said)
    assert "from 0 to 64" in errors(client.ask("go perft 65"))[0]


def test_the_end_of_input_ends_a_wait():
    assert (
        len(bestmoves(run(stdin="setoption name Delay value 999999\ngo").stdout.splitlines())) == 1
    )


def test_a_seed_replays_its_game_and_later_games_report_their_own(client):
    client.set(Seed=42)
    client.send("ucinewgame")
    first = client.game()
    client.send("ucinewgame")
    seed = int(client.ask("go")[0].removeprefix("info string seed "))
    second = client.game()
    assert first != second
    assert 0 < seed < 2**31
    with Client() as other:
        other.set(Seed=42, Ponder="true")
        other.ask("position startpos moves a2a3", "go ponder", "stop")
        assert [other.move(f"startpos moves {' '.join(first[:n])}") for n in range(30)] == first
        other.set(Seed=seed)
        other.game()
        assert other.game() == second


def test_with_ponder_on_the_engine_names_a_legal_reply(client):
    client.set(Ponder="true")
    _, move, _, reply = client.ask("go")[-1].split()
    board = chess.Board()
    board.push_uci(move)
    assert board.parse_uci(reply)


@pytest.mark.parametrize("seed", [0, 2**64 - 1])
def test_genfens_is_an_argument_and_a_command(client, seed):
    lines = run(f"genfens 5 seed {seed} book None", "quit").stdout.splitlines()
    boards = [chess.Board(line.removeprefix("info string genfens ")) for line in lines]
    assert [board.is_valid() and not board.is_game_over() for board in boards] == [True] * 5
    client.send(f"genfens 5 seed {seed} book None")
    assert [client.until("info")[0] for _ in lines] == lines


def test_genfens_reads_a_book_and_refuses_a_missing_one(tmp_path):
    (book := tmp_path / "my book.epd").write_text("4k3/pp6/8/8/8/8/PP6/4K3 w - -")
    line = run(f"genfens 1 seed 1 book {book} more words", "quit").stdout
    assert len(chess.Board(line.removeprefix("info string genfens ")).piece_map()) <= 6
    assert "no such file" in run("genfens 1 seed 1 book nothing", "quit", status=2).stdout


def test_genfens_skips_bad_records_only_when_told(client, tmp_path):
    (book := tmp_path / "my book.epd").write_text("4k3/pp6/8/8/8/8/PP6/4K3 w - -\n8/8/9 w - -")
    client.send(f"genfens 1 seed 1 book {book}")
    assert "line 2" in errors(client.until("info"))[0]
    client.send(f"genfens 1 seed 1 book {book} --skip-bad")
    fen = client.until("info")[0].removeprefix("info string genfens ")
    assert len(chess.Board(fen).piece_map()) <= 6


def test_stop_interrupts_the_loading_of_a_book(client, tmp_path):
    # Had it been read to the end, the last record would be an error.
    (book := tmp_path / "book.epd").write_text(f"{chess.STARTING_FEN}\n" * 100_000 + "8/8/9 w - -")
    client.send(f"genfens 1 seed 1 book {book}", "stop")
    assert client.until("info") == ["info string stopped"]
    assert chess.Board().parse_uci(client.move())


@pytest.mark.skipif(sys.platform != "linux", reason="needs a memory cap and a terminal")
class TestOnLinux:
    def test_a_huge_line_is_refused_in_bounded_memory(self):
        script = (
            f"ulimit -v 400000; (head -c 500000000 /dev/zero; echo; echo isready) | '{ANYMOVE}'"
        )
        result = subprocess.run(["bash", "-c", script], capture_output=True, text=True, timeout=120)
        assert (
            result.stdout
            == "info string error the line is longer than the limit of 1 MiB\nreadyok\n"
        )

    def test_a_person_at_a_terminal_is_told_what_it_waits_for(self):
        keyboard, terminal = os.openpty()
        os.write(keyboard, b"quit\n")
        result = subprocess.run([ANYMOVE], stdin=terminal, capture_output=True, env=environment())
        os.close(keyboard)
        os.close(terminal)
        assert (result.returncode, result.stdout, result.stderr.count(b"\n")) == (0, b"", 1)
        assert b"--help" in result.stderr


@pytest.mark.parametrize(
    ("variant", "moves", "reply", "board"),
    [
        ("grand", "j3j5 a8a6 j1j4", "a10a7", "r8r/1nbqkcabn1/1ppppppppp/10/p9/9P/9R/"),
        ("shogi", "c3c4 g7g6 b2h8+", "g9h8", "lnsgkgsnl/1r5+B1/"),
        ("seirawan", "b1c3h", "g8f6e", "/2N5/PPPPPPPP/RHBQKBNR["),
    ],
)
def test_other_boards_and_other_suffixes_are_read_and_written(client, variant, moves, reply, board):
    client.set(UCI_Variant=variant)
    assert board in shown(client, f"position startpos moves {moves}")
    assert client.move(f"startpos moves {moves}", f"searchmoves {reply}") == reply
