"""The variants that Cute Chess referees: its reference games, and the endings that those miss."""

import json
import re
from functools import partial

import pytest

from anymove import Move, Outcome, PositionError, load_rules, random_games, rank_of
from tests.release.names import WHOLE_GAMES
from tests.support.outside import module, shared
from tests.variants import lichess

# The files of these also have SAN, and FENs as we write them.
SPELT = """ai-wok antiandernach asean cambodian capablanca caparandom cfour chancellor changeover
circulargryphon codrus courier dobutsu embassy euroshogi giveaway gomoku gomokufreestyle gothic
grand gryphon gustav3 janus jesonmor judkins karouk knightrelay losalamos makruk minishogi modern
placement seirawan shogi simplifiedgryphon sittuyin superandernach tictactoe""".split()  # noqa: SIM905
# Those for which Cute Chess judged some games. The rest have python-chess or Fairy-Stockfish.
VARIANTS = [name for name in WHOLE_GAMES if name not in lichess.VARIANTS] + SPELT


# Cute Chess writes two pawns' moves alike, and a push onto the en passant square as a capture.
MISSPELT = {"knightrelay": "[a-h]", "antiandernach": r"(.)x\1"}
# It may also give an en passant square after a stone is put down.
NO_PAWN_PASSED = re.compile(r"(\[P*p*\] . - )[a-p]\d+")
# Its counts depart from the published ones, which test_counts.py has, and its FEN omits some.
COUNTED = "asean", "cambodian", "sittuyin"


def replay(variant, games):
    rules = load_rules(variant)
    # Cute Chess keeps the rights of a man that has been captured.
    read = partial(rules.position, warn=lambda message: None)
    for game in map(
        json.loads, shared(f"variants/{variant}.jsonl").read_text().splitlines()[games]
    ):
        position = rules.position(game["start"])
        assert position == rules.position() or rules.chess960
        moves, sans = game["moves"].split(), game.get("san", "").split()
        for ply, (move, count) in enumerate(zip(moves, game["counts"], strict=True)):
            # In knight relay, Cute Chess lets a borrowed leap take the king, and plays on.
            regicides = king_captures(position) if variant == "knightrelay" else []
            assert len(position.legal_moves()) + len(regicides) == count, position.fen()
            # In anti-Andernach, a pawn keeps its colour after a push that it takes for a capture.
            is_misjudged = variant == "antiandernach" and re.match(MISSPELT[variant], sans[ply])
            if move in regicides or is_misjudged:
                break
            if variant in COUNTED and position.outcome() == Outcome.draw("counting"):
                break
            assert not position.outcome(), position.fen()
            if sample := game["positions"].get(str(ply)):
                theirs = NO_PAWN_PASSED.sub(r"\1-", sample[0])
                if variant in COUNTED:
                    assert position.fen().split()[:3] == theirs.split()[:3]
                else:
                    assert position == read(sample[0])
                    assert variant not in SPELT or position.fen() == theirs
                for same in position, read(sample[0]):
                    assert sorted([*map(str, same.legal_moves()), *regicides]) == sorted(
                        sample[1].split()
                    )
            if variant in SPELT and not re.match(MISSPELT.get(variant, "$"), sans[ply]):
                assert position.san(move) == sans[ply], position.fen()
                assert position.parse_move(sans[ply]) == position.parse_move(move)
            position = position.play(move)
        else:
            end = read(game["end"])
            assert (position.men(), position.setup().pockets) == (end.men(), end.setup().pockets)
            result = position.outcome().result if position.outcome() else "*"
            if variant not in COUNTED or not re.search("counting|sixty-four", game["reason"]):
                assert ("1/2-1/2" if position.claim() else result) == game["result"], position.fen()


def king_captures(position):
    """Those that leave no ordinary check on the mover's own king."""
    (king,), found = position.royal_squares(position.turn.other), []
    for origin in position.attackers(king, position.turn):
        men = position.men()
        men[king] = men.pop(origin)
        is_barred = men[king].letter == "p" and rank_of(king) in (0, 7)
        if not (is_barred or position.rules.suppose(men, position.turn).checkers()):
            found.append(str(Move(origin, king)))
    return found


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_first_reference_game_replays(variant):
    replay(variant, slice(1))


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_other_reference_games_replay(variant):
    replay(variant, slice(1, None))


@pytest.mark.parametrize(
    ("variant", "fen", "move", "outcome"),
    [
        ("5check", "k7/8/8/8/8/8/8/1R5K w - - 1+5", "Ra1", ("1-0", "check-count")),
        ("5check", "k7/8/8/8/8/8/8/1R5K w - - 2+5", "Ra1", None),
        ("checkless", "k7/8/1K6/8/8/8/8/7R w - -", "Rh8", ("1-0", "checkmate")),
        ("coregal", "q6k/8/1N6/8/8/8/8/1K6 b - -", "Kg8", "illegal"),
        ("coregal", "qr5k/pp6/8/3N4/8/8/8/7K w - -", "Nc7", ("1-0", "checkmate")),
        ("extinction", "rnbqk3/p7/8/8/8/8/7P/RNBQK3 w - -", "Qxd8", ("1-0", "extinction")),
        ("extinction", "rnbqk3/p6P/8/8/8/8/8/RNBQK3 w - -", "h8=K", ("0-1", "extinction")),
        ("extinction", "rnbqk3/pP6/8/8/8/8/8/RNBQK3 w - -", "bxa8=Q", ("1-0", "extinction")),
        ("kinglet", "8/P6p/8/8/8/8/8/8 w - -", "a8=K", ("0-1", "extinction")),
        ("kinglet", "8/8/8/p7/8/P7/8/8 w - -", "a4", ("1/2-1/2", "stalemate")),
        ("losers", "k7/7p/1K6/7P/8/8/8/6R1 w - -", "Rg8", ("0-1", "self-mate")),
        ("losers", "k7/7p/1K6/7P/8/8/8/2Q5 w - -", "Qc7", None),
        ("losers", "k7/7p/1K5P/8/8/8/8/2Q5 w - -", "Qc7", ("0-1", "blocked")),
        ("losers", "k7/8/8/8/8/7P/1r6/K7 w - -", "Kxb2", ("0-1", "all-given-away")),
        ("shatranj", "k7/7p/1K5P/8/8/8/8/1R6 w - -", "Kc7", None),
        ("shatranj", "k7/7p/K6P/8/8/8/8/2R5 w - -", "Rb1", ("1-0", "blocked")),
        ("shatranj", "k7/8/8/8/8/8/7r/K6R w - -", "Rxh2", ("1-0", "bare-king")),
        ("shatranj", "8/8/8/8/8/6k1/7r/K6R w - -", "Rxh2", None),
        ("shatranj", "8/8/8/8/8/6k1/7R/K7 b - -", "Kxh2", ("1/2-1/2", "bare-king")),
        ("shatranj", "8/8/8/8/8/6k1/7R/K7 b - -", "Kg4", ("1-0", "bare-king")),
        ("suicide", "8/8/8/p7/8/P7/8/8 w - -", "a4", ("1/2-1/2", "blocked")),
        ("suicide", "8/8/p7/p7/8/P7/8/8 w - -", "a4", ("1-0", "blocked")),
        ("suicide", "8/8/8/p7/8/P7/8/7N w - -", "a4", ("0-1", "blocked")),
        ("threekings", "k2k3k/8/8/8/8/8/R7/K2K3K w - -", "Rxa8", ("1-0", "king-captured")),
        ("twokings", "k6k/8/8/8/8/8/7R/1K5K w - -", "Rxh8", None),
        ("twokings", "k7/8/8/k7/8/8/8/1K5R w - -", "Rh8", None),
        ("twokingssymmetric", "k7/8/8/k6R/8/8/8/1K6 w - -", "Rxa5", None),
        ("rifle", "r6k/1P6/8/8/8/8/8/2K5 w - -", "b7a8", None),
        ("rifle", "r6k/1P6/8/8/8/8/8/2K5 w - -", "b7a8q", "illegal"),
        ("andernach", "6k1/8/8/8/8/8/n6R/K7 w - -", "Rxa2", "illegal"),
        ("chigorin", "7k/P7/8/8/8/8/8/K7 w - -", "a8=Q", "illegal"),
        ("chessgi", "7k/8/8/8/8/8/8/K7[P] w - -", "P@e1", None),
        ("loop", "7k/8/8/8/8/8/8/K7[P] w - -", "P@e1", "illegal"),
    ],
)
def test_rare_moves_and_endings_follow_the_rules(variant, fen, move, outcome):
    rules = load_rules(variant)
    if outcome == "illegal":
        assert move not in rules.position(fen).legal_moves()
    else:
        assert rules.position(fen).play(move).outcome() == outcome


def test_a_push_names_its_file_where_a_relayed_pawn_could_leap():
    position = load_rules("knightrelay").position()
    assert [position.san(move) for move in ("f2f4", "e2f4", "h2h4")] == ["ff4", "ef4", "h4"]
    assert [str(position.parse_move(san)) for san in ("ff4", "ef4")] == ["f2f4", "e2f4"]


def test_a_berolina_pawn_is_taken_in_passing_and_the_fen_says_which():
    rules = load_rules("berolina")
    position = rules.position("k7/5p2/8/4Pp2/8/8/8/K7 b - -").play("f7d5")
    assert position.fen() == "k7/8/8/3pPp2/8/8/8/K7 w - e6d5 0 2"
    assert rules.position(position.fen()).play("e5e6").fen() == "k7/8/4P3/5p2/8/8/8/K7 b - - 0 2"
    with pytest.raises(PositionError, match="write e6d5 or e6f5"):
        rules.position("k7/8/8/3pPp2/8/8/8/K7 w - e6 0 2")


# Of the rest, Fairy-Stockfish knows none, or plays by other rules than Cute Chess.
@pytest.mark.parametrize(
    "variant",
    "5check berolina chigorin coregal extinction kinglet loop losers pocketknight shatranj suicide "  # noqa: SIM905
    "threekings".split(),
)
def test_random_games_are_as_in_fairy_stockfish(variant):
    pyffish = module("pyffish")
    for game in random_games(load_rules(variant), count=2, seed=1, max_plies=120):
        position = game.start
        for move in game.moves:
            # It cannot read the en passant field of Berolina, so that is left to the games above.
            if position.ply % 5 == 0 and position.setup().en_passant_victim is None:
                theirs = pyffish.legal_moves(variant, position.fen(), [])
                assert sorted(map(str, position.legal_moves())) == sorted(theirs), position.fen()
            position = position.play(move)
