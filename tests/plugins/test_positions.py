from collections import Counter
from itertools import permutations
from math import sqrt

import chess
import pytest

from anymove import Color, OptionError, Piece, Rng, Setup, load_rules, random_positions
from anymove_plugins.positions.orthodoxy import attempt_orthodox
from anymove_plugins.positions.plausible.candidates import Candidates
from anymove_plugins.positions.plausible.history import is_plausible
from anymove_plugins.positions.setups import with_colors_swapped
from tests.support.oracle import assert_share, assert_uniform
from tests.support.outside import shared

# Valid positions with White and with Black to move.
PUBLISHED = {
    "KvK": (3612, 3612),
    "KRvK": (175_168, 223_944),
    "KQvK": (144_508, 223_944),
    "KPvK": (163_328, 168_024),
}


def boards(rules, generator, count, **options):
    positions = random_positions(rules, generator, count=count, seed=1, **options)
    return [chess.Board(position.fen(), chess960=position.chess960) for position in positions]


@pytest.mark.parametrize(
    ("generator", "count", "options"),
    [
        ("scatter", 1000, {}),
        ("scatter", 1000, {"men": "2-32"}),
        ("scatter", 300, {"material": "KQQQQQQBBBNNvKRRBBNNPPPPPPPP"}),
        ("playout", 300, {}),
        ("chess960", 300, {"double": True}),
        ("tricky", 1000, {}),
        ("plausible", 60, {}),
    ],
)
def test_every_position_is_valid_and_they_vary(rules, generator, count, options):
    drawn = boards(rules, generator, count, **options)
    assert [board.fen() for board in drawn if not board.is_valid()] == []
    assert len({board.epd() for board in drawn}) >= 0.9 * count


def test_scatter_keeps_exactly_what_the_oracle_calls_valid(rules):
    rng, verdicts = Rng(1), Counter()
    for _ in range(6000):
        rng.shuffle(squares := list(range(8, 56)))
        men = dict(zip(squares, "KkQRRNNBB" + "P" * 8 * rng.below(2), strict=False))
        board = chess.Board(None)
        board.set_piece_map({at: chess.Piece.from_symbol(symbol) for at, symbol in men.items()})
        board.turn = chess.BLACK
        pieces = {at: Piece(Color(s.islower()), s.lower()) for at, s in men.items()}
        assert bool(attempt_orthodox(rules, Setup(pieces, Color.BLACK))) == board.is_valid()
        verdicts[board.status()] += 1
    assert verdicts[chess.STATUS_IMPOSSIBLE_CHECK] > 50


@pytest.mark.slow
def test_the_count_of_king_and_pawn_positions_is_the_published_one(rules):
    men = Piece(Color.WHITE, "k"), Piece(Color.BLACK, "k"), Piece(Color.WHITE, "p")
    counts = [0, 0]
    for squares in permutations(range(64), 3):
        if squares[2] % 8 < 4 and 8 <= squares[2] < 56:  # The other files mirror these.
            for turn in Color:
                setup = Setup(dict(zip(squares, men, strict=True)), turn)
                counts[turn] += 2 * bool(attempt_orthodox(rules, setup))
    assert tuple(counts) == PUBLISHED["KPvK"]


@pytest.mark.slow
@pytest.mark.parametrize("material", PUBLISHED)
def test_scatter_gives_each_side_its_published_share_of_turns(rules, material):
    white, black = PUBLISHED[material]
    drawn = random_positions(rules, "scatter", count=8000, seed=2, material=material)
    assert_share(
        sum(position.turn is Color.WHITE for position in drawn), 8000, white / (white + black)
    )


@pytest.mark.slow
def test_scatter_is_uniform_over_the_positions_of_bare_kings(rules):
    drawn = random_positions(rules, "scatter", count=40_000, seed=3, material="KvK")
    assert_uniform(Counter(drawn), sum(PUBLISHED["KvK"]))


def test_scatter_obeys_men_and_turn(rules):
    drawn = boards(rules, "scatter", 200, men="5-7", turn="b")
    assert {(len(board.piece_map()), board.turn) for board in drawn} == {
        (n, False) for n in (5, 6, 7)
    }


@pytest.mark.parametrize(
    ("plies", "distinct"), [(1, 20), (2, 400), pytest.param(3, 5362, marks=pytest.mark.slow)]
)
def test_playout_reaches_the_published_number_of_positions(rules, plies, distinct):
    drawn = random_positions(rules, count=distinct + 1, seed=1, plies=plies, unique=True)
    assert len({next(drawn).fen().rsplit(" ", 2)[0] for _ in range(distinct)}) == distinct
    with pytest.raises(OptionError, match=f"only {distinct} distinct"):
        next(drawn)


def test_playout_starts_from_a_book_and_redraws_short_games(rules, tmp_path):
    (book := tmp_path / "book").write_text(f"k7/8/8/8/8/8/8/K7 w - -\n{chess.STARTING_FEN}")
    assert {
        len(board.piece_map()) for board in boards(rules, "playout", 30, plies=1, book=book)
    } == {32}


@pytest.mark.slow
def test_chess960_has_the_standard_numbering(rules):
    ranks = {}
    for number in range(960):
        (board,) = boards(rules, "chess960", 1, number=number)
        assert board.fen() == chess.Board.from_chess960_pos(number).fen()
        ranks[number] = board.board_fen()[-8:]
    assert (ranks[0], ranks[518], ranks[959]) == ("BBQNNRKR", "RNBQKBNR", "RKRNNQBB")


def test_chess960_is_uniform(rules):
    assert_uniform(Counter(random_positions(rules, "chess960", count=6000, seed=1)), 960)


def white_to_move(position):
    setup = position.setup()
    return with_colors_swapped(setup) if position.turn is Color.BLACK else setup


def test_no_position_that_is_proven_reachable_is_implausible(rules):
    for fen in shared("suites/reachable.fen").read_text().splitlines():
        assert is_plausible(rules, white_to_move(rules.position(fen))), fen


def test_no_position_of_a_game_is_implausible(rules):
    for position in random_positions(rules, count=500, seed=1, plies="1-200"):
        assert is_plausible(rules, white_to_move(position)), position.fen()


@pytest.mark.parametrize(
    ("fen", "plausible"),
    [
        ("2kr4/8/8/8/8/8/8/3K4 w - -", True),
        ("5rk1/5ppp/8/8/8/8/8/3K4 w - -", True),
        ("k7/8/8/8/8/8/5PPP/r5KR w - -", True),
        ("k7/8/8/8/8/P7/PP6/7K w - -", False),
        ("rnbqkbnr/pppppppp/8/8/8/P7/P1PPPPPP/RNBQKBNR w - -", False),
        ("rnbqkbnr/pppppppp/8/8/Q7/8/1PPPPPPP/RNBQKBNR w - -", False),
        ("k7/1p6/K7/8/8/8/8/8 w - -", False),
        ("k7/8/8/8/8/r7/8/K1r5 w - -", False),
    ],
)
def test_pawn_files_promotions_and_the_last_move(rules, fen, plausible):
    assert is_plausible(rules, rules.position(fen).setup()) == plausible


@pytest.mark.slow
def test_there_are_somewhat_more_plausible_positions_than_reachable_ones(rules):
    candidates, rng = Candidates(), Rng(1)
    kept = sum(bool((s := candidates.draw(rng)) and is_plausible(rules, s)) for _ in range(25_000))
    estimate = 2 * candidates.tickets * kept / 25_000
    margin = 3 * estimate / sqrt(kept)
    assert 4.82e44 - margin < estimate < 1.5 * 4.82e44 + margin


@pytest.mark.parametrize("generator", ["scatter", "playout", "chess960"])
def test_some_generators_follow_a_variant(generator):
    drawn = random_positions(load_rules("amazon"), generator, count=20, seed=1)
    letters = {piece.letter for position in drawn for piece in position.setup().men.values()}
    assert letters == set("pnbrak")


@pytest.mark.parametrize("generator", ["tricky", "plausible"])
def test_the_others_say_that_they_cannot(generator):
    with pytest.raises(OptionError, match="only orthodox chess, not knight=camel"):
        random_positions(load_rules(pieces={"knight": "camel"}), generator)


@pytest.mark.parametrize(
    ("generator", "options", "cause"),
    [
        ("scatter", {"material": "KPPPPPPPPPvK"}, "impossible"),
        ("scatter", {"material": "QvK"}, "exactly one king"),
        ("scatter", {"material": "KXvK"}, "has X"),
        ("scatter", {"material": "KRK"}, "look like KRPvKR"),
        ("scatter", {"material": "KvK", "men": 3}, "not both"),
        ("scatter", {"men": "33"}, "from 2 to 32"),
        ("scatter", {"turn": "x"}, "--turn"),
        ("scatter", {"materal": "KvK"}, 'did you mean "material"'),
        ("playout", {"plies": "9-3"}, "MIN-MAX"),
        ("playout", {"where": "nice"}, "no filter"),
        ("chess960", {"number": 960}, "from 0 to 959"),
        ("chess960", {"number": "5"}, "must be int"),
        ("tricky", {"motif": "fork"}, "no motif"),
    ],
)
def test_an_impossible_request_is_refused_at_once(rules, generator, options, cause):
    with pytest.raises(OptionError, match=cause):
        random_positions(rules, generator, **options)
