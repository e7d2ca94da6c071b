import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import anymove
from anymove import Color, NotationError, Piece, Rng, Setup, betza, load_rules, square_name
from anymove.host.selection import catalog_of, select_rules
from tests.support.outside import module

# What Fairy-Stockfish implements. To other riders, hoppers and lame leapers it gives no move.
ATOMS = """W F D N A H C Z G L J K R B Q WW FF NN KK W2 F3 N2 R4 B2 Q3 K2 nN nA nD nZ
pR pB pQ pW pR3 gR gB gQ gW gK gR1 gB4""".split()  # noqa: SIM905
directions = st.text("fblrsvh", max_size=3)
terms = st.tuples(st.sampled_from(["", "", "m", "c", "mc"]), directions, st.sampled_from(ATOMS))


def moves_from(position, square):
    return {str(move) for move in position.legal_moves() if move.origin == square}


@pytest.mark.slow
@settings(max_examples=40)
@given(st.lists(terms, min_size=1, max_size=3, unique_by=lambda term: term[0] == "m"))
def test_a_string_means_what_it_means_in_fairy_stockfish(rules, parts):
    pyffish, chess = module("pyffish"), rules
    # It keeps one range for each direction, so a later term would overwrite an earlier one's.
    assume(len(parts) == 1 or {part[0] for part in parts} == {"m", "c"})
    text = "".join(map("".join, parts))
    try:
        rules = select_rules(catalog_of(chess), "geometric", pieces={"knight": f"betza:{text}"})
    except NotationError as error:
        assume("goes in no direction" not in str(error))
        raise
    name = f"made{len(pyffish.variants())}"
    pyffish.load_variant_config(f"[{name}:chess]\ncustomPiece1 = n:{text}\nking = -\n")
    rng, squares = Rng(0), list(range(64))
    for crowd in 2, 9, 9, 18, 18, 30:
        rng.shuffle(squares)
        turn, origin = rng.choice(list(Color)), squares[0]
        men = {square: Piece(rng.choice(list(Color)), "r") for square in squares[:crowd]}
        position = rules.position(Setup(men | {origin: Piece(turn, "n")}, turn))
        theirs = pyffish.legal_moves(name, position.fen(), [])
        assert moves_from(position, origin) == {m for m in theirs if m[:2] == square_name(origin)}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("nN", "mao"),
        ("mRcpR", "cannon"),
        ("gQ", "grasshopper"),
        ("NN", "nightrider"),
        ("QN", "amazon"),
        ("mNcB", "knibis"),
        ("C", "camel"),
    ],
)
def test_the_built_in_pieces_are_what_their_notation_says(text, name):
    fen = "r5k1/pp2pn1p/2n3P1/8/1N1p4/8/PP2N2P/4K2R w - -"
    written, built = (load_rules(pieces={"n": each}).position(fen) for each in (betza(text), name))
    assert written.perft(3) == built.perft(3)


def test_any_leaper_rides_when_it_is_doubled():
    position = load_rules(pieces={"n": "betza:DD"}).position("7k/8/8/8/8/8/8/N3r2K w - -")
    assert moves_from(position, 0) == {"a1e1"}  # It is check, and c1 is leapt over.


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("WX", 'the letter "X"'),
        ("tW", 'the letter "t"'),
        ("wad", 'the letter "w"'),
        ("W N", 'the letter " "'),
        ("Wf", 'ends in "f"'),
        ("R12", 'a stray "2"'),
        ("nNN", '"n" goes with a single leap'),
        ("hW", "goes in no direction"),
        ("", "needs 1 to 200 letters"),
    ],
)
def test_anything_else_is_refused_by_its_letter(text, cause):
    with pytest.raises(NotationError, match=cause):
        load_rules(pieces={"knight": f"betza:{text}"})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A", "Leaps two squares diagonally."),
        ("K", "Steps one square in any direction."),
        ("R4", "Slides up to four squares straight."),
        ("fsW", "Steps one square straight forward or sideways."),
        ("NN", "Leaps two squares one way and one across, and on in the same line."),
        ("D2", "Leaps two squares straight, up to two times in a line."),
        ("nZ", "Leaps three squares one way and two across, if nothing is in its way."),
        (
            "ffN",
            "Leaps two squares one way and one across (to 2 forward 1 left or 2 forward 1 right).",
        ),
        ("gQ", "Slides in any direction, only to the square just beyond a man that it hops over."),
        (
            "mRcpR",
            "Slides straight, without capturing. "
            "Slides straight, only beyond a man that it hops over, only to capture.",
        ),
    ],
)
def test_a_piece_describes_itself_in_words(text, words):
    assert anymove.betza(text).description == words
