import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress

import chess
import pytest

from tests.support.command import ANYMOVE, environment, refusal, run, start
from tests.support.plugins import write_plugin

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs signals, limits or /proc")


@pytest.mark.parametrize(
    "words", ["play --fen x", "positions --book nothing", "positions --plies 2 --where x"]
)
def test_a_run_that_fails_at_once_leaves_files_as_they_were(tmp_path, words):
    (old := tmp_path / "old").write_text("precious")
    refusal(*words.split(), "-o", old)
    refusal(*words.split(), "-o", tmp_path / "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_a_run_that_fails_later_keeps_the_old_file_and_its_own_results(tmp_path):
    (old := tmp_path / "old").write_text("precious")
    message = refusal("positions", "--plies", 1, "--unique", "-n", 21, "-o", old)
    (partial,) = tmp_path.glob("*.partial")
    assert str(partial) in message
    assert (old.read_text(), len(partial.read_text().splitlines())) == ("precious", 20)


def test_a_run_that_ends_well_replaces_the_file(tmp_path):
    (old := tmp_path / "old").write_text("x" * 9999)
    assert run("positions", "--seed", 1, "-o", old).stdout == ""
    assert [path.read_text() for path in tmp_path.iterdir()] == [
        run("positions", "--seed", 1).stdout
    ]


@pytest.mark.parametrize("command", ["play", "positions"])
def test_the_output_may_not_be_the_input_under_any_name(tmp_path, command):
    (book := tmp_path / "book").write_text("1. e4")
    os.link(book, tmp_path / "alias")
    assert "is an input" in refusal(command, "--book", book, "-o", "alias", cwd=tmp_path)
    assert book.read_text() == "1. e4"


@on_linux
def test_a_full_disk_is_an_error_and_leaves_nothing_that_looks_whole(tmp_path):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    assert "No space left" in refusal("positions", "-o", "/dev/full")
    message = refusal("positions", "-n", 500, "-o", tmp_path / "out", preexec_fn=cap)
    assert "cannot write" in message
    assert [path.suffix for path in tmp_path.iterdir()] == [".partial"]


@on_linux
@pytest.mark.parametrize("words", ["positions --start 7", "play --max-plies 9 --format jsonl"])
def test_a_full_disk_names_the_options_that_give_the_rest(tmp_path, words):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    words = *words.split(), "--seed", 1, "-n", 99
    message = refusal(*words, "-o", tmp_path / "out", preexec_fn=cap)
    rest = re.search(r"go on in another file with (.*?);", message)[1].split()
    (partial,) = tmp_path.iterdir()
    assert partial.read_text() + run(*words, *rest).stdout == run(*words).stdout


INTERRUPTING = """
import itertools, signal

calls = itertools.count()

def pick(position, moves, rng):
    if next(calls) == 7:
        signal.raise_signal(signal.SIGINT)
    return moves[0]

@hookimpl
def anymove_move_pickers():
    return [MovePicker("interrupting", pick)]
"""


@pytest.mark.parametrize("words", ["compare chess atomic -n 5", "play --format summary -n 10"])
def test_figures_that_are_cut_short_say_so(tmp_path, words):
    words = *words.split(), "--max-plies", 1, "--plugin", write_plugin(tmp_path, INTERRUPTING)
    cut = *words, "--picker", "interrupting"
    assert run(*cut, status=130).stdout.startswith("UNFINISHED: only 7 of 10 games")
    assert '"finished": false' in run(*cut, "--json", status=130).stdout
    assert "finished" not in (run(*words).stdout + run(*words, "--json").stdout).lower()


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_pipe_ends_a_command_quietly(jobs):
    words = "positions", "-n", 10**9, "--seed", 1, "--backend", "python"
    with start(*words, "--jobs", jobs) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(30)) == (b"", 0)


@on_linux
@pytest.mark.parametrize(("jobs", "name"), [(1, "SIGINT"), (2, "SIGINT"), (2, "SIGHUP")])
def test_an_interrupt_leaves_whole_games_no_process_and_a_way_on(tmp_path, jobs, name):
    path = tmp_path / "games"
    words = "play", "--seed", 1, "--format", "jsonl", "--backend", "python"
    with start(*words, "-n", 10**6, "--jobs", jobs, "-o", path, start_new_session=True) as process:
        while not (path.exists() and path.stat().st_size > 20_000) and process.poll() is None:
            time.sleep(0.05)
        os.killpg(process.pid, getattr(signal, name))
        # Workers share this pipe, so it closes only when all of them are gone.
        message = process.communicate(timeout=30)[1].decode()
    assert process.returncode == 130
    done = int(re.fullmatch(r"anymove: interrupted .* --start (\d+) .*\n", message)[1])
    assert [json.loads(line)["index"] for line in path.read_text().splitlines()] == list(
        range(done)
    )


STUCK = """
import os, time

def stuck(position, moves, rng):
    os.write(2, b"%d\\n" % os.getpid())
    time.sleep(60)

@hookimpl
def anymove_move_pickers():
    return [MovePicker("stuck", stuck)]
"""


@on_linux
def test_workers_end_when_their_parent_is_killed(tmp_path):
    words = "play", "--plugin", write_plugin(tmp_path, STUCK), "--picker", "stuck", "--seed", 1
    (temporary := tmp_path / "temporary").mkdir()
    with start(*words, "-n", 9, "--jobs", 2, env={"TMPDIR": temporary}) as process:
        workers = {int(process.stderr.readline()) for _ in range(2)}
        process.kill()
        assert len(workers - {process.pid}) == 2
        process.communicate(timeout=20)  # The pipe closes only when all of them are gone.
    assert list(temporary.iterdir()) == []


@on_linux
@pytest.mark.parametrize(("number", "times"), [(signal.SIGTERM, 1), (signal.SIGINT, 500)])
def test_an_interrupted_run_keeps_the_old_file_and_names_its_own(tmp_path, number, times):
    (old := tmp_path / "old").write_text("precious")
    with start("play", "-n", 10**6, "--format", "jsonl", "--backend", "python", "-o", old) as job:
        while job.poll() is None and not any(p.stat().st_size for p in tmp_path.glob("old.*")):
            time.sleep(0.02)
        for _ in range(times):
            job.send_signal(number)
            time.sleep(0.0001)
        message = job.communicate(timeout=30)[1].decode()
    (partial,) = set(tmp_path.iterdir()) - {old}
    assert (old.read_text(), partial.suffix) == ("precious", ".partial")
    assert str(partial) in message
    assert json.loads(partial.read_text().splitlines()[-1])["moves"]


def shell(script, folder):
    script = f'set -o pipefail; anymove() {{ "{ANYMOVE}" "$@"; }}; {script}'
    options = {"capture_output": True, "text": True, "timeout": 60, "env": environment()}
    return subprocess.run(["bash", "-c", script], cwd=folder, **options)


@on_linux
def test_results_sent_to_standard_error_join_its_log(tmp_path):
    (log := tmp_path / "log").write_text("earlier\n")
    shell("anymove positions --plies 0 --seed 1 -o /dev/stderr 2>>log", tmp_path)
    assert log.read_text().splitlines() == ["earlier", chess.STARTING_FEN]


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("perft 1 --suite -", 0),
        ("perft 2 --suite -", 1),
        ("check -n 1 --piece knight=camel --engine ENGINE", 1),
    ],
)
def test_a_check_keeps_its_verdict_when_nobody_reads_it(words, status):
    words = [f'"{ANYMOVE}" uci' if word == "ENGINE" else word for word in words.split()]
    if words[0] == "check":
        words += "--fen", chess.STARTING_FEN
    reader, writer = os.pipe()
    os.close(reader)
    with start(*words, stdout=writer) as process:
        os.close(writer)
        suite = f"{chess.STARTING_FEN} ;D1 20 ;D2 401\n".encode()
        assert b"Traceback" not in process.communicate(suite, timeout=60)[1]  # Its status is 1 too.
    assert process.returncode == status


@on_linux
@pytest.mark.parametrize("ending", [">&-", ">/dev/full"])
@pytest.mark.parametrize("words", ["play --seed 1", "<<< uci"])
def test_output_that_is_lost_is_an_error(tmp_path, words, ending):
    result = shell(f"anymove {words} {ending}", tmp_path)
    assert result.returncode == 2
    assert re.fullmatch("anymove: error: cannot write standard output: .*\n", result.stderr)


@on_linux
@pytest.mark.parametrize("ending", ["2>/dev/full", "2>&- --jobs 2"])
def test_a_job_outlives_its_standard_error(tmp_path, ending):
    result = shell(f"anymove positions -n 3 {ending}", tmp_path)
    assert (result.returncode, len(result.stdout.splitlines())) == (0, 3)


@on_linux
@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("positions -o out", 2, "cannot write out"),
        ("moves --plugin mine.py", 2, "the working directory no longer exists"),
        ("perft 2 --jobs 2", 0, "Nodes searched: 400"),
    ],
)
def test_a_deleted_working_directory(tmp_path, words, status, said):
    result = shell(f"mkdir gone; cd gone; rmdir ../gone; anymove {words} 2>&1", tmp_path)
    assert result.returncode == status
    assert said in result.stdout


@on_linux
@pytest.mark.skipif(sys.version_info < (3, 14), reason="argparse has no colours")
def test_help_that_goes_to_a_file_has_no_colours():
    screen, terminal = os.openpty()
    with start("play", "--help", stderr=terminal, env={"TERM": "xterm", "NO_COLOR": ""}) as process:
        assert process.stdout.read().startswith(b"usage: anymove play")
    os.close(terminal)
    os.close(screen)


@on_linux
def test_progress_shows_on_a_terminal():
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    shown = b""
    with start(
        "play", "-n", 10**6, "--format", "summary", "--backend", "python", stderr=terminal
    ) as process:
        os.close(terminal)
        with suppress(OSError):
            while b"games/s" not in shown:
                shown += os.read(screen, 999)
        process.kill()
    os.close(screen)
    assert b"/1000000" in shown


@on_linux
def test_a_huge_line_in_a_file_is_refused_in_bounded_memory():
    script = (
        f"ulimit -v 400000; head -c 500000000 /dev/zero | tr '\\0' x | '{ANYMOVE}' play --book -"
    )
    result = subprocess.run(["bash", "-c", script], capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert result.stderr.endswith("line 1: the line is longer than the limit of 1 MiB\n")


NOISY = """
from anymove import Variant

@hookimpl
def anymove_variants():
    words = {"description": "a\\x1b[2Jb\\r", "family": "c\\x1b[2J\\nd"}
    return [Variant("noisy", "k7/8/8/8/8/8/8/K7 w - - 0 1", {"k": "king"}, **words)]
"""


@on_linux
def test_plugins_shows_control_characters_as_escapes(tmp_path):
    (folder := tmp_path / "e\x1b[2J").mkdir()
    (broken := folder / "broken.py").write_text("raise ValueError('f\\x07')")
    words = "plugins", "--plugin", write_plugin(folder, NOISY)
    results = run(*words), run(*words, "noisy"), run(*words, "--plugin", broken, status=2)
    shown = "".join(result.stdout + result.stderr for result in results)
    assert shown.replace("\n", "").isprintable()
    assert all(each in shown for each in (r"a\x1b[2Jb\r", r"c\x1b[2J\nd", r"e\x1b[2J", r"f\x07"))
