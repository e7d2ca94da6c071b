"""Where a check looks, for how long, and what it says of that."""

from itertools import count, product
from types import SimpleNamespace

import chess
import pytest

from anymove import AnymoveWarning, NotationError, Rng, load_rules
from anymove.testing import cross_validate
from anymove.testing.cases import pins
from anymove.testing.cases.drawn import drawn_sources, forcing_sources
from anymove.testing.cases.schedule import Schedule
from anymove.testing.clock import Clock
from anymove.testing.comparisons.comparison import Sight
from anymove.testing.options import Options
from anymove.testing.run import run_check
from tests.support.faulty_engine import moves_with
from tests.support.subjects import check

SOUND = moves_with("none")
PROMOTION = "8/P7/8/8/8/k7/8/K7 w - -"


@pytest.fixture
def slow_clock(monkeypatch):
    """Each look at the clock takes a tenth of a second."""
    ticks = count()
    monkeypatch.setattr(
        "anymove.testing.clock.time", SimpleNamespace(monotonic=lambda: next(ticks) / 10)
    )


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "book"
    path.write_text("".join(f"k7/8/8/8/8/8/8/K6R w - - 0 {n}\n" for n in range(1, 401)))
    return path


@pytest.mark.slow
def test_the_default_run_has_every_piece_move_from_every_square(rules):
    stops = Schedule(rules, Options()).stops(
        SimpleNamespace(sight=Sight(), plays_chess960=False, client=True, counts_deep=True)
    )
    seen = {
        (str(position.piece_at(square)), square)
        for _, position, origins, *_ in stops
        if origins > 0
        for square in [origins.bit_length() - 1]
        if position.piece_at(square).color == position.turn
    }
    assert seen == {*product("NBRQKnbrqk", range(64)), *product("Pp", range(8, 56))}


def test_every_rider_checks_and_pins_past_every_kind_of_man(rules):
    seen = set()
    # An enemy between is given a second time, since half the time it is built a move earlier.
    again = [pin for pin in pins.pins(rules) if not (pin.is_own or pin.is_beside_check)]
    for index, pin in enumerate(pins.pins(rules) + again):
        board = chess.Board(pins.build(rules, pin, Rng(index)).fen())
        king = board.king(board.turn)
        for at in chess.SquareSet(board.occupied_co[not board.turn]) if board.is_valid() else ():
            between = chess.SquareSet(chess.between(king, at) & board.occupied)
            if len(between) == 1 and board.attacks_mask(at) & between.mask:
                shield = board.piece_at(between.pop())
                kinds = board.piece_at(at).symbol().lower(), shield.symbol().lower()
                seen.add((*kinds, shield.color == board.turn, board.is_check()))
    enemies = {*product("brq", "pnk"), ("b", "r"), ("r", "b")}  # Any other would itself check.
    shields = [(*pair, True) for pair in product("brq", "pnbrq")] + [(*e, False) for e in enemies]
    assert seen >= {(*shield, check) for shield in shields for check in (False, True)}


def test_some_positions_have_en_passant_and_a_whole_army_that_can_move(rules):
    source = next(each for each in drawn_sources(rules, False) if "movers" in each.func.__name__)
    boards = (chess.Board(source(Rng(seed)).fen()) for seed in range(40))
    assert any(
        len({(m.from_square, b.is_en_passant(m)) for m in b.legal_moves}) > 16 for b in boards
    )


def test_a_default_run_is_cut_short_only_for_a_slow_subject(monkeypatch):
    now = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr("anymove.testing.clock.time", now)
    clock = Clock(Options(function=SOUND))
    now.monotonic = lambda: 25
    assert [clock.is_up(done, 4700, False) for done in (900, 2000, 3000)] == [False, True, False]


def test_a_default_run_limits_its_shrinking_but_not_that_of_a_long_book(monkeypatch):
    now = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr("anymove.testing.clock.time", now)
    clock = Clock(Options(function=SOUND))
    now.monotonic = lambda: 100
    assert not clock.may_shrink()
    assert not clock.is_up(900, 4700, is_due=True)
    assert clock.may_shrink()


def test_a_command_that_outlasts_its_time_is_given_up(mutant, monkeypatch):
    monkeypatch.setattr("anymove.testing.clock._COMMAND_SECONDS", 0.01 - Options().timeout)
    report = cross_validate(load_rules(), engine=mutant("four-queens"), fen=PROMOTION)
    assert [found.command for found in report.differences] == [""]
    assert "in time" in report.notes[-1]


def test_a_position_with_a_wrong_perft_waits_for_no_search(check_mutant, monkeypatch):
    monkeypatch.delattr("anymove.testing.run.GameComparison")
    assert check_mutant("four-queens", fen=PROMOTION).differences


def test_one_of_a_kind_is_counted_in_the_singular(check_here):
    report = check_here(function=SOUND, fen="k7/7P/8/8/8/8/8/4K2R w K -")
    assert "1 position, 1 castling, 0 en passants, 1 promotion, 0 checks." in str(report)


def test_a_clean_run_says_what_it_covered():
    report = check("-n", 100, status=0)
    assert (report["positions"], report["seed"], report["differences"]) == (100, 1, [])
    assert all(report["covered"][k] for k in ("castlings", "en_passants", "promotions", "checks"))


@pytest.mark.usefixtures("slow_clock")
@pytest.mark.parametrize(("options", "positions"), [({"time": 12}, 121), ({}, 601)])
def test_a_run_that_is_out_of_time_has_seen_every_kind(check_here, options, positions):
    report = check_here(function=SOUND, **options)
    assert report.positions == positions
    assert all(report.covered[k] for k in ("castlings", "en_passants", "promotions", "checks"))
    assert f"stopped after {positions} of 4700" in str(report)


@pytest.mark.usefixtures("slow_clock")
def test_the_whole_book_is_checked_however_long_it_takes(check_here, book):
    report = check_here(function=SOUND, book=book)
    assert report.book == {"entries": 400, "checked": 400}
    assert "all the book's 400 positions" in str(report)


def test_a_count_goes_to_the_book_and_the_report_says_what_is_left(check_here, book):
    fens = set()
    report = check_here(function=lambda fen: fens.add(fen) or SOUND(fen), book=book, count=128)
    assert len(fens.intersection(book.read_text().splitlines())) == 128
    assert "only 128 of the book's 400 positions" in str(report)


def test_a_bad_record_is_refused_or_skipped(check_here, book):
    book.write_text("k7/8/8/8/8/8/8/K6R w - -\nk7/9 w - -")
    with pytest.raises(NotationError, match="line 2"):
        check_here(book=book, count=1)
    with pytest.warns(AnymoveWarning, match="skipped"):
        assert check_here(book=book, count=1, skip_bad=True).book["entries"] == 1


def test_an_interrupted_check_does_not_say_that_all_is_well(rules):
    def interrupt(amount):
        raise KeyboardInterrupt

    reports = []
    with pytest.raises(KeyboardInterrupt):
        run_check(rules, Options(), Schedule(rules, Options(count=9)), interrupt, reports.append)
    assert not reports[0].finished
    assert str(reports[0]).endswith("Cut short, with 0 differences so far.")


def test_an_engine_with_no_perft_gets_positions_that_leave_it_no_choice():
    forced = set()
    for source, seed in product(forcing_sources(load_rules(), False)[:2], range(10)):
        case = source(Rng(seed))
        board = chess.Board(case.fen())
        for move in case.moves:
            board.push_uci(move)
        kinds = {(board.is_en_passant(move), bool(move.promotion)) for move in board.legal_moves}
        forced |= kinds if len(kinds) == 1 else set()
    assert forced >= {(True, False), (False, True)}
