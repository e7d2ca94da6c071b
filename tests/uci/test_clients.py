"""Whole games under real clients. They exit with 0 after an illegal move, so the PGN is read."""

import re
import shlex
import subprocess

import chess.engine
import chess.pgn
import chess.variant
import pytest

from tests.support.command import ANYMOVE, environment, run
from tests.support.outside import program

FAULTS = "illegal", "time", "stall", "disconnect", "forfeit", "false", "abandon", "unterminated"


def client(folder, *words):
    """All that it printed."""
    env = environment(HOME=folder)
    env["PATH"] += ":/usr/games"
    words = list(map(str, words))
    result = subprocess.run(words, cwd=folder, env=env, capture_output=True, text=True, timeout=240)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout + result.stderr


def assert_finished(path, count):
    with path.open() as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    assert len(games) == count
    for game in games:
        verdict = f"{game.end().comments} {game.headers.get('Termination', '')}".lower()
        assert not game.errors
        # XBoard lets a king capture in atomic, and so disputes some true stalemates.
        if game.headers.get("Variant") == "atomic" and "claim: 'stalemate'" in verdict:
            assert game.end().board().is_stalemate()
            continue
        assert not any(fault in verdict for fault in FAULTS), verdict
        assert game.end().board().result(claim_draw=True) == game.headers["Result"] != "*"


@pytest.mark.parametrize("chess960", [False, True])
@pytest.mark.parametrize("ponder", [False, True])
def test_python_chess_plays_whole_games(chess960, ponder):
    with chess.engine.SimpleEngine.popen_uci(ANYMOVE, env=environment()) as engine:
        engine.configure({"Seed": 1})
        for game in range(1 if ponder else 2):
            board = chess.Board.from_chess960_pos(game) if chess960 else chess.Board()
            while not board.is_game_over():
                move = engine.play(board, chess.engine.Limit(), game=game, ponder=ponder).move
                assert board.is_legal(move)
                board.push(move)
        assert engine.analyse(chess.Board(), chess.engine.Limit(depth=1))["nodes"] == 20


def test_python_chess_plays_each_variant_that_lichess_bot_asks_for():
    names = "Antichess,Atomic,Crazyhouse,Horde,King of the Hill,Racing Kings,Three-check,Standard"
    with chess.engine.SimpleEngine.popen_uci(ANYMOVE, env=environment()) as engine:
        engine.configure({"Seed": 1})
        for name in names.split(","):
            board = chess.variant.find_variant(name)()
            while not board.is_game_over() and board.ply() < 60:
                played = engine.play(board, chess.engine.Limit(), info=chess.engine.INFO_BASIC)
                assert played.info["nodes"] == board.legal_moves.count()
                assert board.is_legal(played.move)
                board.push(played.move)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["normal", "fischerandom", "atomic"])
def test_xboard_plays_a_match_by_the_command_that_setup_prints(tmp_path, variant):
    is_chess = variant != "atomic"
    program("polyglot" if is_chess else "uci2wb")
    (launcher := tmp_path / "my engines" / "anymove").parent.mkdir()
    launcher.symlink_to(ANYMOVE)
    printed = client(tmp_path, launcher, "setup", "--variant", "atomic")
    first = shlex.split(re.findall("  xboard (.*)", printed)[not is_chess])
    second = [re.sub("^-f", "-s", word) for word in first]
    options = "-mg 2 -tc 1 -inc 0 -matchPause 10 -sgf out.pgn -xexit -xanimate -xponder -noGUI"
    options += " -saveSettingsOnExit false"
    options += f" -variant {variant}" if is_chess else " -firstOptions Seed=1 -secondOptions Seed=2"
    xboard = program("xvfb-run"), "-a", program("xboard"), *first, *second, "-soundMove", ""
    client(tmp_path, *xboard, *options.split())
    assert_finished(tmp_path / "out.pgn", 2)
    assert (tmp_path / "out.pgn").read_text().count(f'[Variant "{variant}"]') == (
        0 if variant == "normal" else 2
    )


def cutechess(folder, settings):
    engines = "-engine", "name=a", "-engine", "name=b", "-each", f"cmd={ANYMOVE}", "proto=uci"
    command = program("cutechess-cli", optional=True), *engines, *settings.split()
    assert "Warning" not in client(folder, *command, "-rounds", 2, "-pgnout", "out.pgn")


@pytest.mark.parametrize(
    "settings",
    [
        "tc=10+0.1",
        "tc=10+0.1 -variant fischerandom",
        "tc=inf",
        "tc=10+0.1 ponder",
        pytest.param("tc=3 option.Delay=500", marks=pytest.mark.slow),
        "tc=10+0.1 option.Rook=plain-rook",
        "tc=10+0.1 -openings file=book.epd format=epd",
    ],
)
def test_cute_chess_plays_a_match(tmp_path, settings):
    run("positions", "-n", 2, "--where", "playable", "--format", "epd", "-o", tmp_path / "book.epd")
    cutechess(tmp_path, settings)
    assert_finished(tmp_path / "out.pgn", 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    "variant", ["hoppelpoppel", "newzealand", "amazon", "almost", "knightmate"]
)
def test_cute_chess_referees_a_variant(tmp_path, variant):
    cutechess(tmp_path, f"tc=10+0.1 -variant {variant}")
    text = (tmp_path / "out.pgn").read_text()
    assert len(re.findall(r"(?:mates|Draw\sby[^}]*)}", text)) == 2
    assert "[Termination " not in text


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["berolina", "crazyhouse", "shatranj", "twokings"])
def test_cute_chess_referees_a_variant_with_conditions(tmp_path, variant):
    cutechess(tmp_path, f"tc=60+1 option.Seed=1 -variant {variant}")
    text = (tmp_path / "out.pgn").read_text()
    assert len(re.findall(r'\[Result "[01]', text)) == 2
    assert "[Termination " not in text


@pytest.mark.parametrize("flags", ["crazyhouse", "3check", "racingkings", "chess --from chess960"])
def test_cute_chess_follows_our_book_and_then_adjudicates(tmp_path, flags):
    words = f"play -n 2 --seed 1 --max-plies 40 --dialect cutechess --variant {flags}".split()
    book = run(*words).stdout
    (tmp_path / "book.pgn").write_text(book)
    variant = re.search('Variant "(.*)"', book)[1]
    cutechess(tmp_path, f"tc=60+1 -variant {variant} -maxmoves 25 -openings file=book.pgn")
    played = (tmp_path / "out.pgn").read_text()
    assert ("P@" in book) == (variant == "crazyhouse")
    assert "maximal game length" in " ".join(played.split())
    cut_short = book.count("max-plies")
    assert played.count("{book}") >= 40 * cut_short > 0


def test_fastchess_finds_the_engine_compliant(tmp_path):
    fastchess = program("fastchess", optional=True)
    assert "passed all compliance checks" in client(tmp_path, fastchess, "--compliance", ANYMOVE)
    engines = [word for name in "ab" for word in ("-engine", f"cmd={ANYMOVE}", f"name={name}")]
    match = "-each tc=10+0.1 -rounds 2 -repeat -strict -pgnout file=out.pgn"
    client(tmp_path, fastchess, *engines, *match.split())
    assert (tmp_path / "out.pgn").read_text().count('[Termination "normal"]') == 4
