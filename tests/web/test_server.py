"""The real process and its sockets."""

import os
import re
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import chess
import pytest

from anymove import PluginError, load_rules
from anymove.web import live_catalog
from anymove.web.api import Api
from anymove.web.server import Server
from anymove.web.watchdog import run_watched
from tests.support.command import refusal
from tests.web.serving import PATIENCE, OverSocket, leaper_plugin, parse, serving, watching

MEBIBYTE = 1 << 20

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and scripts")


def game(client, plies=12, **fields):
    moves = []
    for _ in range(plies):
        moves.append(client.ask("move", moves=moves, **fields)["move"]["uci"])
    return moves


def test_the_address_serves_the_page(server):
    reply = server.request("GET", "/")
    assert server.url == f"http://127.0.0.1:{server.port}/"
    assert (reply.status, reply.headers.get_content_type()) == (200, "text/html")
    assert "default-src 'self'" in reply.headers["Content-Security-Policy"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_it_listens_on_loopback_only(server):
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    listening = [row[1] for row in rows if row[3] == "0A" and row[1][-4:] == f"{server.port:04X}"]
    assert listening == [f"0100007F:{server.port:04X}"]


def test_a_port_in_use_gets_a_clear_message(server):
    assert f"port {server.port} is in use" in refusal("watch", "--port", server.port)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--port", "65536"], "--port"),
        (["--piece", "knight=camle"], "camel"),
        (["--fen", "8/8 w - -"], "8 ranks"),
    ],
)
def test_bad_options_are_refused(words, cause):
    assert cause in refusal("watch", "--no-browser", *words)


@posix
def test_ctrl_c_ends_it_quietly_even_with_a_connection_open():
    def heed_interrupts():  # A shell has its background jobs ignore them.
        signal.signal(signal.SIGINT, signal.default_int_handler)

    with watching(preexec_fn=heed_interrupts) as client, client.connect():
        client.ask("catalog")
        client.process.send_signal(signal.SIGINT)
        assert client.process.wait(60) == 130
        assert client.process.stderr.read() == b""


@posix
def test_a_browser_that_never_returns_does_not_hold_up_the_server(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "$1" >&2\nread never\n')
    browser.chmod(0o755)
    with watching(browser=True, env={"BROWSER": browser}) as client:
        assert client.process.stderr.readline().decode().strip() == client.url
        assert client.request("GET", "/").status == 200
        client.process.stdin.close()


def test_the_options_are_the_first_selection():
    seed, fen = str(2**64 - 1), "4k3/8/8/8/8/8/8/R3K3 w A - 0 1"
    rules = "--variant=almost", "--chess960", "--piece=n=camel"
    with watching(*rules, "--seed", seed, "--fen", fen) as client:
        catalog = client.ask("catalog")
    wanted = {"variant": "almost", "chess960": True, "pieces": {"knight": "camel"}, "fen": fen}
    assert catalog["selected"].items() >= (wanted | {"picker": "piece-first"}).items()
    assert catalog["seed"] == seed


def test_a_seed_gives_the_same_games_in_another_process(server, site):
    assert game(server, seed=7) == game(site, seed=7)
    assert game(server, seed=7) not in (game(server, seed=8), game(server, seed=7, index=1))


def test_games_at_the_same_time_do_not_disturb_each_other(server, site):
    tabs = [
        {"seed": seed, "pieces": {"n": name}} for seed in (1, 2) for name in ("camel", "knight")
    ]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda tab: game(server, **tab), tabs * 2))
    assert together == [game(site, **tab) for tab in tabs] * 2


def test_an_oversized_request_is_refused_before_its_body_is_sent(server):
    reply = server.request("POST", "/api/move", Content_Length=MEBIBYTE + 1)
    assert reply.status == 413
    assert "1 MiB" in reply.json["error"]


def test_a_client_that_sends_it_all_anyway_still_gets_the_refusal(server):
    assert server.request("POST", "/api/move", b" " * 8 * MEBIBYTE).status == 413


def test_a_request_at_the_limit_is_answered(server):
    reply = server.request("POST", "/api/start", b"{}".ljust(MEBIBYTE))
    assert reply.json["start"] == chess.STARTING_FEN


def test_a_stalled_connection_holds_up_no_other(server):
    request = server.spell("POST", "/api/start", b"{}")
    with server.connect(), server.connect() as stalled:
        stalled.sendall(request[:-1])
        assert server.send(request).status == 200
        stalled.sendall(request[-1:])
        assert parse(stalled.makefile("rb").read()).status == 200


def test_a_stalled_request_times_out_and_a_silent_connection_is_closed(rules):
    with Server(Api(rules), 0, patience=0.3) as impatient:
        client = OverSocket(impatient.url)
        with client.connect() as silent, client.connect() as stalled:
            stalled.sendall(b"GET / HT")
            threading.Thread(target=impatient.serve_forever, args=[0.05], daemon=True).start()
            assert parse(stalled.makefile("rb").read()).status == 408
            assert silent.recv(1) == b""
        impatient.shutdown()


@pytest.mark.parametrize(
    ("route", "fields"), [("start", {"pieces": {"rook": "lame"}}), ("move", {"picker": "clumsy"})]
)
def test_a_faulty_plugin_gets_the_blame(server, route, fields):
    reply = server.post(route, **fields)
    assert reply.status == 422
    assert "faulty.py, line 5" in reply.json["error"]
    assert "out of order" in reply.json["error"]


def test_an_edit_that_breaks_a_piece_in_use_is_reported_and_not_taken_up(tmp_path):
    plugin, good = tmp_path / "mine.py", leaper_plugin("mine", (0, 2))
    plugin.write_text(good)
    with serving(load_rules(plugins=[plugin])) as client:

        def state():
            moves = client.ask("start", pieces={"knight": "mine"})["position"]["moves"]
            reply = client.request("GET", "/api/version").json
            return "b1b3" in moves, reply["version"], reply["error"]

        assert state()[::2] == (True, None)
        for edit, cause in [
            (lambda: plugin.write_text(good.replace("% 8", "% 0")), "mine.py, line 5"),
            (plugin.unlink, "no plugin file"),
        ]:
            edit()
            plays_on, version, error = state()
            assert (plays_on, cause in error) == (True, True)
        plugin.write_text(leaper_plugin("mine", (0, 3), (1, 3)))
        plays_on, later, error = state()
        assert (plays_on, later == version, error) == (False, False, None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("def rays", "while True: pass\ndef rays", r"line 3\) was stopped"),
        ("    for files", "    while True: pass\n    for files", r"line [34]\) was stopped"),
        (
            "    for files",
            "    import time; time.sleep(5)\n    for files",
            r"line 4\) was stopped",
        ),
        ("generators()", "generators(rules)", r"line \d+\): the hook \w+ must take no arguments"),
        ("return [", "[", r"line \d+\): offers nothing"),
    ],
)
def test_an_edit_that_hangs_or_spoils_a_hook_is_located_and_can_be_mended(
    tmp_path, monkeypatch, old, new, cause
):
    plugin, good = tmp_path / "mine.py", leaper_plugin("mine", (0, 2))
    plugin.write_text(good)
    with serving(load_rules(plugins=[plugin])) as client:
        client.ask("start", pieces={"knight": "mine"})
        monkeypatch.setattr(live_catalog, "CALL_SECONDS", 0.25)
        plugin.write_text(good.replace(old, new))
        assert "b1b3" in client.ask("start", pieces={"knight": "mine"})["position"]["moves"]
        assert re.search(f"mine.py, {cause}", client.request("GET", "/api/version").json["error"])
        monkeypatch.undo()
        plugin.write_text(leaper_plugin("mine", (0, 3), (1, 3)))
        assert "b1b4" in client.ask("start", pieces={"knight": "mine"})["position"]["moves"]
        assert client.request("GET", "/api/version").json["error"] is None


def test_an_endless_loop_is_ended_and_not_left_to_spin():
    ended = threading.Event()

    def spin():
        try:
            while True:
                with suppress(Exception):
                    sum(range(100))
        finally:
            ended.set()

    with pytest.raises(PluginError, match="endless loop"):
        run_watched(spin, lambda: 0)
    assert ended.wait(PATIENCE)


def test_a_request_cannot_load_a_plugin(server, tmp_path):
    plugin, trace = tmp_path / "intruder.py", tmp_path / "loaded"
    plugin.write_text(f"open({str(trace)!r}, 'w').close()")
    path = str(plugin)
    attempts = [{name: path} for name in ("plugin", "variant", "generator", "book")]
    attempts += [{"plugins": [path]}, {"pieces": {"rook": path}}, {"options": {"book": path}}]
    assert {server.post("start", **fields).status for fields in attempts} == {400}
    assert not trace.exists()
