"""Rules that short random games do not reach, and those on which pyffish is not followed."""

from functools import reduce

import pytest

from anymove import Outcome, Position, PositionError, load_rules, square_name

SHUFFLE = "g1f3 g8f6 f3g1 f6g8 "
# A silver may become a second king, so that neither is always royal.
PSEUDO_ROYAL = (
    "commoner = k; promotedPieceType = s:k; extinctionPieceTypes = k; "
    "extinctionPseudoRoyal = true; perpetualCheckIllegal = false"
)


def after(rules, moves, fen=None):
    return reduce(Position.play, moves.split(), rules.position(fen))


def moves_from(position, square):
    return sorted(str(move) for move in position.legal_moves() if str(move).startswith(square))


def test_xiangqi_has_its_published_perft_counts():
    start = load_rules("xiangqi").position()
    assert [start.perft(depth) for depth in (1, 2, 3)] == [44, 1_920, 79_666]


def test_the_palaces_are_shown():
    palace = load_rules("minixiangqi").position().decor().squares["palace"]
    assert {*map(square_name, palace)} == {file + rank for file in "cde" for rank in "123567"}


def test_the_generals_never_face_each_other_and_capture_only_nearby():
    rules = load_rules("xiangqi")
    screened = rules.position("4k4/9/9/9/9/4N4/9/9/9/4K4 w - - 0 1")
    assert moves_from(screened, "e5") == []
    alone = rules.position("3k5/9/9/9/4p4/9/9/9/9/4K4 w - - 0 1")
    assert moves_from(alone, "e1") == ["e1e2", "e1f1"]


def test_a_facing_king_may_pass_in_check_but_not_face_to_escape_it():
    rules = load_rules("janggi")
    facing = rules.position("4k4/9/9/9/9/9/9/9/r3K4/8R w - - 0 1")
    assert [str(move) for move in facing.legal_moves()] == ["e2d1", "e2f1", "e2e2", "e2d3", "e2f3"]
    apart = rules.position("4k4/9/9/9/9/9/9/9/r2K5/9 w - - 0 1")
    assert moves_from(apart, "d2") == ["d2d1", "d2d3"]


@pytest.mark.parametrize(
    ("parent", "keys", "fen", "moves", "result", "termination"),
    [
        ("chess", "nFoldValue = loss", None, SHUFFLE * 2, "0-1", "repetition"),
        ("chess", "nFoldRule = 2", None, SHUFFLE, "1/2-1/2", "repetition"),
        ("armageddon", "", None, SHUFFLE * 2, "0-1", "repetition"),
        ("armageddon", "nMoveRule = 1", None, "g1f3 g8f6", "0-1", "move-rule"),
        (
            "chess",
            "perpetualCheckIllegal = true",
            "k7/8/8/8/8/8/8/1R5K w - - 0 1",
            "b1a1 a8b8 a1b1 b8a8 " * 2,
            "0-1",
            "perpetual-check",
        ),
        ("misere", "", None, "f2f3 e7e5 g2g4 d8h4", "1-0", "self-mate"),
        ("chess", "pass = true", None, "e1e1 e8e8", "1/2-1/2", "passes"),
        ("chess", "castlingWins = K", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "1-0", "castled"),
        ("chess", "castlingWins = K", None, "e2e4 e7e5 e1e2", "0-1", "castling-lost"),
        ("shatar", "", "6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1", "g5f7", "0-1", "mate-by-knight"),
        ("shatar", "", "7k/p4K1p/8/8/8/8/8/2B5 w - - 0 1", "c1b2", "1/2-1/2", "weak-mate"),
        ("shatar", "", "7k/p5pp/8/8/8/8/8/KR6 w - - 0 1", "b1b8", "1-0", "checkmate"),
        ("spartan", "", "k6k/hh4hh/8/8/8/8/8/K3R3 w - - 0 1", "e1e8", "1-0", "checkmate"),
        ("janggi", "", "4k4/9/9/9/9/9/9/9/9/r2K5 w - - 0 1", "d1e2 e10e10", "0-1", "bikjang"),
        ("mini", "checkCounting = true", "4k/5/5/5/K4[P] w - - 0 1", "P@e4", "1-0", "check-count"),
        ("makruk", "", "7k/8/8/8/8/8/8/KRR5 w - 16 16 9", "b1b2", "1/2-1/2", "counting"),
        ("racingkings", "", "8/1k4K1/8/8/8/8/8/8 w - - 0 1", "g7g8 b7b8", "1/2-1/2", "race"),
    ],
)
def test_how_a_game_ends(section, parent, keys, fen, moves, result, termination):
    rules = section(parent, keys)
    assert not after(rules, " ".join(moves.split()[:-1]), fen).outcome()
    assert after(rules, moves, fen).outcome() == Outcome(result, termination)


def test_only_a_move_that_cannot_be_taken_back_restarts_the_move_rule():
    rules = load_rules("pawnsideways")
    assert after(rules, "e2e4 g8f6 e4d4").halfmove_clock == 2
    assert after(rules, "e2e4 g8f6 e4e5").halfmove_clock == 0


def test_a_side_may_not_castle_on_the_wing_where_the_other_has(section):
    fen = "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1"
    moves = moves_from(after(section("chess", "oppositeCastling = true"), "e1g1", fen), "e8")
    assert moves == ["e8c8", "e8d8", "e8f8"]


def test_a_capture_in_passing_does_not_promote(section):
    position = after(section("chess", "promotionRank = 6"), "e2e4 a7a5 e4e5 d7d5")
    assert moves_from(position, "e5") == ["e5d6", "e5e6b", "e5e6n", "e5e6q", "e5e6r"]


def test_a_man_that_may_promote_gives_no_check_outside_its_region(section):
    keys = "promotedPieceType = r:q; mobilityRegionWhiteRook = *1 *2; startFen = "
    rules = section("gardner", keys + "k4/5/5/5/1R2K")
    assert moves_from(rules.position(), "b1") == ["b1a1", "b1b2", "b1c1", "b1d1"]
    assert moves_from(after(rules, "e1e2"), "a5") == ["a5a4", "a5b4", "a5b5"]


def test_a_pawn_may_start_or_be_dropped_where_it_would_promote(section):
    start = section("gardner", "promotionRegionWhite = a*; promotionPieceTypes = q").position()
    assert moves_from(start, "a2") == ["a2a3q"]
    rules = section("gardner", "pieceDrops = true; promotionZonePawnDrops = true")
    dropped = after(rules, "P@e5", "k4/5/5/5/K4[P] w - - 0 1")
    assert rules.position(dropped.fen()) == dropped


def test_a_general_stands_only_in_its_palace():
    with pytest.raises(PositionError, match='"k" cannot stand on c7'):
        load_rules("xiangqi").position("9/9/9/2k6/9/9/9/9/9/4K4 w")


def test_a_pass_keeps_the_right_to_castle(section):
    fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
    assert "e1g1" in after(section("atomic", "pass = true"), "e1e1 e8d8", fen).legal_moves()


def test_the_last_king_is_guarded_like_any_other_and_its_checks_are_marked():
    pinned = load_rules("spartan").position("k7/8/c7/8/8/8/8/R3K2R b - - 0 1")
    assert moves_from(pinned, "a6") == ["a6a4", "a6a5", "a6a7"]
    position = pinned.play("a6a7")
    assert [position.san(move) for move in ("h1h8", "h1h7")] == ["Rh8+", "Rh7"]
    assert position.parse_move("Rh8") == position.parse_move("Rh8+")


@pytest.mark.parametrize("keys", ["", PSEUDO_ROYAL])
def test_no_pawn_is_dropped_to_mate(section, keys):
    position = section("minishogi", keys).position("3rk/3b1/4G/5/1K3[P] w - - 0 1")
    assert ("P@e4" in position.legal_moves(), "P@e2" in position.legal_moves()) == (False, True)


def test_a_drop_checks_a_pseudo_royal_man_too(section):
    rules = section("atomic", "pieceDrops = true; dropChecks = false")
    moves = rules.position("4k3/8/8/8/8/8/8/4K3[N] w - - 0 1").legal_moves()
    assert ("N@f6" in moves, "N@f5" in moves) == (False, True)


def test_a_stone_slides_in_from_any_side(section):
    keys = "maxRank = 3; maxFile = 4; startFen = 4/1p2/4[P]; enclosingDrop = anyside"
    drops = {str(move)[2:] for move in section("flipersi", keys).position().legal_moves()}
    assert drops == {"a1", "a2", "a3", "b1", "b3", "c1", "c2", "c3", "d1", "d3"}


def test_a_wall_is_not_enclosed(section):
    keys = "maxRank = 2; maxFile = 3; startFen = P*1/Pp1[P]"
    assert [str(move) for move in section("flipersi", keys).position().legal_moves()] == ["P@c1"]


def test_a_chain_may_turn_back(section):
    keys = (
        "maxRank = 3; maxFile = 3; startFen = PPP/P2/P2 b; connectDiagonal = false; "
        "connectRegion1White = c3; connectRegion2White = a1"
    )
    assert section("flipersi", keys).position().outcome() == Outcome("1-0", "row")


def test_an_heir_may_bring_back_the_double_step(section):
    assert "a2a4" in section("raazuvaa", "doubleStep = true").position().legal_moves()


def test_on_two_boards_a_capture_fills_no_pocket_and_a_promotion_is_marked():
    position = after(load_rules("bughouse"), "b7a8q", "r7/1P6/7k/8/8/8/8/K7[n] w - - 0 1")
    assert position.fen().startswith("Q~7/8/7k/8/8/8/8/K7[n] b")


def test_a_sergeant_is_taken_in_passing_but_only_steps_past():
    position = after(load_rules("wolf"), "d2d4", "7k/8/8/8/8/8/2s1p3/8/3S4/K7 w - - 0 1")
    assert (position.is_capture("e4d3"), position.is_capture("c4d3")) == (True, False)


def test_a_gate_waits_for_a_capture_and_lets_in_no_pawn():
    fen = "k7/8/8/8/8/2pn4/1P6/1N1R3K[] w BD - 0 1"
    position = after(load_rules("shouse"), "b2c3 a8a7 d1d3 a7a8", fen)
    assert moves_from(position, "b1a3") == ["b1a3", "b1a3n"]


def test_a_rook_that_aims_at_the_king_ends_its_leap_only_in_an_heir(section):
    fen = "r3k3/8/8/8/8/3P4/8/3K4 b D - 0 1"
    assert "d1b2" in after(load_rules("cambodian"), "a8d8", fen).legal_moves()
    assert "d1b2" in after(section("cambodian", ""), "a8c8", fen).legal_moves()
    assert "d1b2" not in after(section("cambodian", ""), "a8d8", fen).legal_moves()


def test_the_generals_leap_does_not_capture_in_an_heir(section):
    fen = "4k3/8/8/8/8/4p3/8/K3M3 w E - 0 1"
    assert "e1e3" in load_rules("cambodian").position(fen).legal_moves()
    assert "e1e3" not in section("cambodian", "").position(fen).legal_moves()


def test_an_heir_of_sittuyin_has_its_own_zone_and_limit(section):
    rules = section("sittuyin", "promotionRegionWhite = a4; promotionLimit = f:2")
    moves = rules.position("7k/8/8/3P4/P7/8/8/K6F[] w - - 0 1").legal_moves()
    assert [str(move) for move in moves if move.promotion] == ["a4b3f", "a4a4f", "a4b5f"]


def test_a_soldier_may_have_two_promotions(section):
    keys = "pawnTypes = p; promotionRegionWhite = *7; promotionPieceTypes = n"
    rules = section("minixiangqi", f"{keys}; promotedPieceType = p:r")
    assert moves_from(rules.position("4k2/P6/7/7/7/7/2K4 w"), "a6a7") == ["a6a7+", "a6a7n"]


def test_a_board_may_have_one_rank(section):
    rules = section("chess", "maxRank = 1; customPiece1 = n:D; startFen = KNR2rnk w")
    assert rules.position(after(rules, "b1d1").fen()).fen() == "K1RN1rnk b - - 1 1"
