"""The classics of fairy chess, and rare cases of other variants, by their published rules."""

import pytest

import anymove
from anymove import Color, Condition, Outcome, load_rules


def position_in(names, fen):
    """`names` is a variant, and then conditions."""
    variant, *conditions = names.split()
    return load_rules(variant, conditions=conditions).position(fen)


def after(names, fen, moves):
    position = position_in(names, fen)
    for move in moves.split():
        position = position.play(move)
    return position


@pytest.mark.parametrize(
    ("names", "fen", "moves", "expected"),
    [
        # A rook taken on a light square is reborn on the light corner, and may castle there.
        ("chess circe", "4k3/8/8/8/R3b3/8/8/4K3 b - - unmoved=e1", "Bc6 Kd1 Bxa4", "3K3R w - -"),
        ("chess circe", "4k3/8/2b5/8/R7/8/8/4K3 b - - unmoved=e1", "Bxa4", "4K2R w K -"),
        ("chess circe", "4k3/8/2b5/8/8/8/8/R3K3 w Q -", "Ra4 Bxa4 O-O", "b7/8/8/5RK1 b - -"),
        ("chess circe", "4k3/8/2b5/8/R7/8/8/4K2N b - -", "Bxa4", "b7/8/8/4K2N w - -"),
        ("chess circe", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", "4k3/3p4/3P4/8/8/8/8/4K3"),
        ("amazon circe", "4k3/8/8/a7/8/8/8/R6K w - -", "Rxa5", "3ak3/8/8/R7"),
        ("antichess circe", "8/8/8/k7/8/8/7p/R7 w - -", "Rxa5", "8/8/8/R7/8/8/7p/8"),
        ("chess anticirce", "4k3/8/8/3p4/8/2N5/8/4K3 w - -", "Nxd5", "4k3/8/8/8/8/8/8/1N2K3"),
        ("chess anticirce", "r6k/1P6/8/8/8/8/8/4K3 w - -", "bxa8=R", "7k/8/8/8/8/8/8/4K2R"),
        ("chess anticirce", "6k1/8/8/8/8/1p6/K7/7R w - - unmoved=h1", "Kxb3", "4K2R b K -"),
        ("chess einstein", "4k3/8/8/8/8/8/8/R3K2R w KQ -", "O-O", "R4BK1 b"),
        ("chess einstein", "4k3/8/8/3r4/4P3/8/8/4K3 w - -", "exd5", "4k3/8/8/3N4"),
        ("chess einstein", "4k3/P7/8/8/8/8/8/4K3 w - -", "a8", "P3k3/8"),
        ("chess einstein", "4k3/8/8/8/1p6/8/8/P3K3 w - -", "a4 b4a3", "4k3/8/8/8/8/n7/8/4K3"),
        ("chess einstein", "4k3/8/8/8/8/1p6/8/P3K3 w - -", "a4 b3a2", "4k3/8/8/8/8/8/n7/4K3"),
        ("chess annan", "k7/8/8/8/8/8/4P3/K3N3 w - -", "e2f4", "k7/8/8/8/5P2/8/8/K3N3"),
        ("chess cylinder", "k7/8/8/7p/P7/8/8/4K3 w - -", "axh5", "k7/8/8/7P/8/8/8/4K3"),
        ("seirawan", "4k3/8/8/8/8/8/8/4K2R[H] w K -", "h1e1h", "5RKH[-] b - -"),
        ("seirawan", "4k3/8/8/8/8/8/8/4K2R[H] w K -", "O-O/He1", "4HRK1[-] b - -"),
        ("sittuyin", "k7/8/8/3P4/8/P7/8/K7[-] w - 0 0 1", "d5d5f", "k7/8/8/3F4"),
        ("placement", "r3k3/8/8/8/8/8/8/R2K3R[r] b - -", "R@h8", "[-] w kq -"),
        ("grand", "k9/10/10/P9/10/10/10/10/10/K9 w - -", "a8", "k9/10/P9"),
    ],
)
def test_where_moves_lead(names, fen, moves, expected):
    assert expected in after(names, fen, moves).fen()


@pytest.mark.parametrize(
    ("names", "fen", "legal", "illegal"),
    [
        # The reborn queen would check from d8.
        ("chess circe", "7k/8/8/8/q7/8/8/R2K4 w - -", "Ke1", "Rxa4"),
        ("chess anticirce", "4k3/8/8/3p4/8/2N5/8/1B2K3 w - -", "Ne4", "Nxd5"),
        ("chess anticirce", "r3k2n/8/8/8/8/8/8/1K6 w - -", "Ka1", "Ka2"),
        ("chess madrasi", "r3k3/8/8/8/8/8/8/R3K3 w - -", "Kd1", "Rb1 Rxa8"),
        ("chess madrasi", "4r3/k7/8/8/8/8/7R/4K3 w - -", "Rh8 Re2", "Rg2"),
        ("chess patrol", "4k3/8/8/3p3p/8/2N5/7R/6K1 w - -", "Rxh5", "Nxd5"),
        ("chess patrol", "r6k/8/8/8/8/8/8/1K6 w - -", "Ka1", ""),
        ("chess monochrome", "4k3/8/8/8/8/8/1N5P/R3K2R w KQ -", "O-O h4 Ra3 Kd2", "O-O-O h3 Nc4"),
        ("chess maximummer", "r3k3/8/8/8/p7/8/8/4K3 b q -", "O-O-O", "Ra5 Rd8"),
        ("chess maximummer", "b3k2r/8/8/8/8/8/8/K7 b - -", "Bh1", "Rh1"),
        ("chess annan", "k7/8/8/8/8/8/4Q3/K3P3 w - -", "Qe3 Qe4", "Qe5 Qd3"),
        ("chess annan", "k2n4/3r4/8/8/8/8/8/2K5 w - -", "Kd1", ""),
        ("chess annan", "k7/8/8/3n4/3p4/8/8/3K4 w - -", "Kd2", "Kc2 Ke2"),
        ("chess cylinder", "4k3/8/8/8/8/8/8/B3K2N w - -", "Bh2 Nb2 Bb8", "Ba2"),
        ("chess relay", "4k3/8/8/3n4/8/2P5/8/1N2K3 w - -", "c3b5 c3e4", "c3d5 c3d1 Nxd5"),
        ("chess relay", "4k3/8/8/8/5p2/3n4/8/7K w - -", "Kg1", "Kg2"),
        ("shogi", "k1G6/9/1S7/9/9/9/9/9/8K[P] w - 1", "P@a7", "P@a8 P@e9"),
        ("shogi", "k8/9/9/9/9/9/4P4/9/8K[PN] w - 1", "P@d5 N@e7", "P@e5 N@e8"),
        ("shogi", "k8/4P4/8S/9/9/9/9/9/8K[-] w - 1", "e8e9+ i7h6+ i7h6", "e8e9"),
        ("grand", "9k/P9/10/10/10/10/10/10/10/KQ8 w - -", "a10=R", "a10=Q a9a10"),
        ("cambodian", "4k3/8/8/8/8/8/8/3KM3 w DE 0 0 1", "Kb2 Kf2 Me3", "Kc3"),
        ("cambodian", "3rk3/8/8/8/8/8/8/3KM3 w DE 0 0 1", "Kc2", "Kb2"),
        ("seirawan", "4k3/8/8/8/8/8/8/rN2K3[H] w B -", "Kd2", "b1c3h"),
        ("sittuyin", "k7/8/2n5/3P4/8/P7/8/K7[-] w - 0 0 1", "d5e4f", "d5d5f a3a3f"),
        ("chess grid", "k7/8/8/8/8/8/8/5KR1 w G -", "O-O", ""),
        ("chess grid", "k7/8/8/8/8/8/8/4RK2 w E -", "O-O-O", ""),
        # The king would stay in its cell, and then the rook.
        ("chess grid", "7k/8/8/8/8/8/8/R2K4 w A -", "", "O-O-O"),
        ("chess grid", "k7/8/8/8/8/8/8/3KR3 w E -", "", "O-O"),
    ],
)
def test_which_moves_are_legal(names, fen, legal, illegal):
    moves = position_in(names, fen).legal_moves()
    assert [move for move in f"{legal} {illegal}".split() if move in moves] == legal.split()


def test_a_cylinder_takes_a_swapped_piece_round_too():
    for queen in "camel", "plain-knight":
        rules = load_rules(conditions=["cylinder"], pieces={"queen": queen})
        assert len(rules.position("4k3/8/8/8/Q7/8/8/4K3 w - -").reach("a4")) == 8


SHUFFLE = "e1e2 a5a4 e2e1 a4a5 " * 3
CHASE = "e1a1 a5b5 a1b1 b5a5 " + "b1a1 a5b5 a1b1 b5a5 " * 3


@pytest.mark.parametrize(
    ("names", "fen", "moves", "outcome"),
    [
        ("minishogi", "k4/5/5/5/4K[-] w - 1", SHUFFLE, ("0-1", "repetition")),
        ("judkins", "6/k5/6/6/6/4K1[-] w - 1", SHUFFLE, ("1/2-1/2", "repetition")),
        ("judkins", "6/k5/6/6/5K/4R1[-] w - 1", CHASE, ("0-1", "perpetual-check")),
        ("shogi", "KRRBBGGGG/SSS6/9/9/9/9/9/9/8k[P] w - 1", "", ("1-0", "impasse")),
        ("shogi", "KRRBBGGGG/SSS6/9/9/9/9/9/9/8k[-] w - 1", "", None),
        ("dobutsu", "2l/L2/3/3[-] w - 1", "a3a4", ("1-0", "race")),
        ("dobutsu", "1gl/L2/3/3[-] w - 1", "a3a4", None),
        ("makruk", "k7/8/8/8/8/8/8/KRR5 w - 16 15 9", "Kb2", ("1/2-1/2", "counting")),
        ("gomoku", "15/" * 14 + "PPP1PP9[Pp] w - -", "P@d1", None),
        ("gomokufreestyle", "15/" * 14 + "PPP1PP9[Pp] w - -", "P@d1", ("1-0", "row")),
        ("horde", "8/8/8/8/8/8/p7/1K6 w - -", "Kxa2", ("1-0", "horde-destroyed")),
        ("horde", "8/8/8/8/8/1q6/3q4/K7 b - -", "Qbb2", ("0-1", "checkmate")),
    ],
)
def test_how_games_end(names, fen, moves, outcome):
    assert after(names, fen, moves).outcome() == outcome


def test_black_may_be_the_horde():
    fen = "pppppppp/pppppppp/pppppppp/pppppppp/1pp2pp1/8/PPPPPPPP/RNBQKBNR b KQ - 0 1"
    mirrored = load_rules("horde").position()
    assert position_in("horde", fen).perft(3) == mirrored.perft(3) == 1274


def test_shatranj_is_drawn_by_claim_after_seventy_moves():
    claims = [
        position_in("shatranj", f"kr6/8/8/8/8/8/8/6RK w - - {n} 99").claim() for n in (139, 140)
    ]
    assert claims == [None, "move-rule"]


@pytest.mark.parametrize(
    ("fields", "fen", "mate"),
    [
        ({"pieces": {"knight": "amazon"}}, "k7/8/1K6/8/8/8/8/6N1 w - -", "Ng8"),
        (
            {"wrap": lambda _, piece: anymove.betza("QN" if piece.letter == "n" else "K")},
            "k7/8/1K6/8/8/8/8/6N1 w - -",
            "Ng8",
        ),
        ({"pieces": {"white.king": "amazon"}}, "k7/8/8/8/1K6/8/8/8 w - -", "Kb6"),
    ],
)
def test_men_that_a_condition_strengthens_are_no_material_draw(fields, fen, mate):
    position = load_rules(conditions=[Condition("strong", **fields)]).position(fen)
    assert position.outcome() is None
    assert position.play(mate).outcome() == Outcome.win(Color.WHITE, "checkmate")


@pytest.mark.parametrize("variant", ["racingkings", "checkless"])
def test_scatter_gives_no_check_that_cannot_occur(variant):
    positions = anymove.random_positions(
        load_rules(variant), "scatter", count=40, seed=1, where="playable"
    )
    assert not any(position.checkers() for position in positions)
