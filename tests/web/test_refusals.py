"""Whatever bytes arrive, the answer is a result or a 4xx that names the cause."""

import json

import chess
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st


def check_refusal(reply, status, cause):
    assert reply.status == status
    assert cause in reply.json["error"]
    # Only the list of known names may be long: never what was sent.
    assert len(reply.json["error"].partition("; choose from")[0]) < 500


def short(value):
    return ascii(value)[:30]


@pytest.mark.parametrize(
    ("headers", "status", "cause"),
    [
        ({"Host": None}, 400, "no Host"),
        ({"Host": "example.test:PORT"}, 403, "Host"),
        ({"Host": "127.0.0.1.example.test:PORT"}, 403, "Host"),
        ({"Host": "127.0.0.1:1"}, 403, "Host"),
        ({"host": "example.test"}, 403, "Host"),
        ({"Origin": "http://example.test"}, 403, "Origin"),
        ({"Origin": "http://localhost:1"}, 403, "Origin"),
        ({"Origin": "null"}, 403, "Origin"),
        ({"Content_Length": "-1"}, 400, "Content-Length"),
        ({"Content_Length": "\u0662"}, 400, "Content-Length"),
        ({"Content_Length": "3"}, 400, "Content-Length"),
        ({"content_length": "1"}, 400, "Content-Length"),
        ({"Content_Length": "9" * 5000}, 413, "1 MiB"),
        ({"Transfer_Encoding": "chunked"}, 411, "Content-Length"),
        ({"Cookie": "x" * 70_000}, 431, "64 KiB"),
        ({"Cookie": "x" * 40_000, "Referer": "x" * 40_000}, 431, "64 KiB"),
        ({"Two words": "x"}, 400, "not a header"),
    ],
    ids=short,
)
def test_bad_headers(site, headers, status, cause):
    headers = {name: v and v.replace("PORT", str(site.port)) for name, v in headers.items()}
    check_refusal(site.request("POST", "/api/start", b"{}", **headers), status, cause)


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_the_page_s_own_host_and_origin_are_welcome(site, name):
    host = f"{name}:{site.port}"
    reply = site.request("POST", "/api/start", b"{}", Host=host, Origin=f"http://{host}")
    assert reply.json["start"] == chess.STARTING_FEN


@pytest.mark.parametrize("request_", [b"hello\r\n", b"GET /\r\n\r\n", b"GET / HTTP/2.0\r\n\r\n"])
def test_what_is_not_http(site, request_):
    check_refusal(site.send(request_), 400, "request")


@pytest.mark.parametrize(
    "path", ["/../api.py", "/%2e%2e/api.py", "/..\\api.py", "/api.py", "/api/"]
)
def test_only_the_page_s_own_files_are_served(site, path):
    check_refusal(site.request("GET", path), 404, "nothing at")


@pytest.mark.parametrize(
    ("method", "path", "allowed"),
    [("BREW", "/", "GET, HEAD"), ("GET", "/api/move", "POST"), ("OPTIONS", "/api/pgn", "POST")],
)
def test_wrong_methods(site, method, path, allowed):
    reply = site.request(method, path)
    check_refusal(reply, 405, method)
    assert reply.headers["Allow"] == allowed


def test_head_gives_the_length_without_the_body(site):
    head, get = site.request("HEAD", "/main.js"), site.request("GET", "/main.js?v=1")
    assert (head.body, head.headers["Content-Length"]) == (b"", str(len(get.body)))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "not JSON"),
        (b"\xff", "not UTF-8"),
        (b"[]", "must be an object"),
        (b"[" * 500_000, "nested too deeply"),
        (b'{"seed": %s}' % (b"9" * 500_000), "too many digits"),
        (b'{"seed": NaN}', '"seed" must be a whole number'),
    ],
    ids=short,
)
def test_bad_json(site, body, cause):
    check_refusal(site.request("POST", "/api/move", body), 400, cause)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"mvoes": []}, 'did you mean "moves"'),
        ({"seed": 2**64}, '"seed"'),
        ({"seed": "\u0663"}, '"seed"'),
        ({"seed": True}, '"seed"'),
        ({"index": -1}, '"index"'),
        ({"chess960": "yes"}, '"chess960" must be true or false'),
        ({"moves": "e2e4"}, '"moves" must be an array'),
        ({"moves": [["e2e4"]]}, 'each of "moves"'),
        ({"pieces": {"rook": 1}}, 'each of "pieces"'),
        ({"pieces": {"tower": "rook"}}, "no slot"),
        ({"pieces": {"rook": "camle"}}, 'did you mean "camel"'),
        ({"variant": "\ud800"}, "no variant"),
        ({"picker": "x" * 500_000}, "no picker"),
        ({"fen": ""}, "FEN"),
        ({"fen": "8/8/8/8/8/8/8/8 w - - 0 1"}, "kings"),
        ({"move": "e2e5"}, "illegal move"),
        ({"moves": ["e2e4", "e2e4"]}, "illegal move"),
        ({"moves": ["Nf3", "Nf6", "Ng1", "Ng8"] * 30_000}, "the game is over"),
    ],
    ids=short,
)
def test_bad_fields(site, fields, cause):
    check_refusal(site.post("move", **fields), 400, cause)


def test_a_game_has_one_start(site):
    check_refusal(site.post("start", fen=chess.STARTING_FEN, generator="playout"), 400, "only one")


def check_answer(reply):
    assert reply.status == 200 or (400 <= reply.status < 500 and reply.json["error"])


def spliced(whole, inserts):
    def splice(at, cut, insert):
        return whole[:at] + insert + whole[at + cut :]

    return st.builds(splice, st.integers(0, len(whole)), st.integers(0, 4), inserts)


TEXT = st.text(st.characters(exclude_categories=()), max_size=4)
ANY = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=4,
)
MOVE = st.sampled_from(["e2e4", "e5", "Nf3", "O-O", "a7a8q", "0000"])
GAME = {
    "variant": st.sampled_from(["chess", "geometric"]),
    "pieces": st.sampled_from([{}, {"king": "grasshopper"}]),
    "fen": spliced("r3k2r/P7/8/3pP3/8/8/4P3/R3K2R w KQkq d6 0 1", st.text("KkPp18 -", max_size=2)),
    "seed": st.integers(0, 2**64),
}
ROUTES = {
    "start": GAME | {"generator": st.just("playout")},
    "move": GAME
    | {"moves": st.lists(MOVE, max_size=2), "move": MOVE, "picker": st.just("uniform")},
    "pgn": GAME | {"moves": st.lists(MOVE, max_size=2), "white": TEXT},
}


@pytest.mark.parametrize("route", ROUTES)
@settings(max_examples=40)
@given(data=st.data())
def test_any_fields_get_an_answer(site, route, data):
    fields = data.draw(st.fixed_dictionaries({}, optional=ROUTES[route]))
    fields |= data.draw(st.dictionaries(st.sampled_from(list(ROUTES[route])), ANY, max_size=1))
    check_answer(site.post(route, **fields))


@settings(max_examples=120)
@given(data=st.data())
def test_any_damaged_request_gets_an_answer(site, data):
    request = site.spell("POST", "/api/move", json.dumps({"moves": ["e4"], "seed": 1}).encode())
    damaged = data.draw(spliced(request, st.binary(max_size=4)))
    assume(damaged.split(b"\n")[0].decode("latin-1").strip())  # A blank line is no request.
    check_answer(site.send(damaged))
