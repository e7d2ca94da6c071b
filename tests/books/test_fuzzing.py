"""Whatever the input, only an `AnymoveError` may come out."""

import warnings

from hypothesis import given, settings
from hypothesis import strategies as st

from anymove import AnymoveError, Book

FEN = "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1"
WORDS = (
    *FEN.split(),
    *[
        "/",
        ";",
        '"',
        "#",
        "hmvc",
        "fmvn",
        "D1",
        "epd",
        "id",
        "perft",
        "HAha",
        "-",
        "[",
        "]",
        '[FEN"',
        '[Variant"',
        "{",
        "}",
        "(",
        ")",
        "$1",
        "1.",
        "1...",
        "*",
        "1-0",
    ],
    *[
        "e4",
        "exd6",
        "O-O",
        "0-0-0",
        "b8=Q",
        "Ra2+",
        "e1g1",
        "٣",
        "²",
        "�",
        "\x00",
        "\x1a",
        "\ufeff",
    ],
    *(" ", " ", "\n", "\r", FEN, "9" * 5000),
)
fragments = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=12).map("".join)
spans = st.tuples(st.integers(0, len(FEN)), st.integers(0, 3))
texts = fragments | st.builds(lambda at, new: FEN[: at[0]] + new + FEN[sum(at) :], spans, fragments)


def assert_brief(error):
    assert len(str(error)) < 500
    assert "\n" not in str(error)


@settings(max_examples=300)
@given(texts)
def test_a_fen_is_refused_or_comes_back_the_same(rules, text):
    try:
        position = rules.position(text, warn=assert_brief)
    except AnymoveError as error:
        assert_brief(error)
    else:
        assert rules.position(position.fen(shredder=position.chess960)).fen() == position.fen()


@settings(max_examples=400)
@given(fragments)
def test_a_move_is_refused_or_legal(rules, text):
    position = rules.position(FEN)
    try:
        assert position.parse_move(text) in position.legal_moves()
    except AnymoveError as error:
        assert_brief(error)


@settings(max_examples=400)
@given(st.binary(max_size=30) | texts.map(lambda text: text.encode("utf-8", "surrogateescape")))
def test_a_file_is_refused_or_holds_positions(rules, tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "fuzzed"
    path.write_bytes(content)
    try:
        with warnings.catch_warnings(action="ignore"):
            assert len(Book(rules, path)) > 0
    except AnymoveError as error:
        assert_brief(error)
