import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from tests.support.command import ANYMOVE, refusal, run, start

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
    with open("/dev/full", "w") as full:
        result = subprocess.run([ANYMOVE, "perft", "1"], stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr.count(b"\n")) == (2, 1)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_pipe_ends_a_command_quietly(jobs):
    with start("positions", "-n", 10**9, "--seed", 1, "--jobs", jobs) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(30)) == (b"", 0)


@on_linux
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_leaves_whole_games_no_process_and_a_way_on(tmp_path, jobs):
    path = tmp_path / "games"
    words = "play", "--seed", 1, "--format", "jsonl", "--backend", "python"
    with start(*words, "-n", 10**6, "--jobs", jobs, "-o", path, start_new_session=True) as process:
        while not (path.exists() and path.stat().st_size > 20_000) and process.poll() is None:
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        # Workers share this pipe, so it closes only when all of them are gone.
        message = process.communicate(timeout=30)[1].decode()
    assert process.returncode == 130
    done = int(re.fullmatch(r"anymove: interrupted .* --start (\d+) .*\n", message)[1])
    assert [json.loads(line)["index"] for line in path.read_text().splitlines()] == list(
        range(done)
    )


@on_linux
def test_workers_end_when_their_parent_is_killed():
    with start("perft", 12, "--jobs", 2, "--backend", "python") as process:
        time.sleep(2)
        process.kill()
        assert process.communicate(timeout=30) == (b"", b"")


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
