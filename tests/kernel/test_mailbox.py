"""The kernel for any board gives the very counts, games and censuses of plain Python."""

import re
from contextlib import suppress
from functools import cache, reduce

import pytest

import anymove
from anymove import (
    Condition,
    MoveGenerator,
    OptionError,
    Position,
    PositionError,
    Ray,
    Rng,
    Variant,
    game_statistics,
    load_rules,
    perft,
    random_games,
    random_positions,
    random_results,
    walk,
)
from anymove.host.contracts import VARIANT
from anymove.host.selection import load_catalog, select_rules
from anymove.kernel.features import fits_bitboards, obstacle
from anymove.play.census import Census
from anymove.rules.game import GameOptions, play_out
from anymove.rules.internals import army_of, state_of
from tests.support.outside import module

NAMES = {name: getattr(anymove, name) for name in anymove.__all__}
CLAUSES = """
Reach("k", CENTRE, safe=True); Reach("np", LAST_RANK, count=2, crowded=True); Checks(2)
Reach(ROYAL, Ranks(-2, -1), reply=True); Reach("r", LAST_RANK, reply=True); NoMove("win")
Extinct("n r"); Extinct("p", "win", left=1, reply="capture"); Extinct(ROYAL); FullBoard()
Extinct("*", left=3, against=4, reply="move"); Extinct("r", behind=True, own_first=True)
NoMove("loss", fewer=True); NoMove("draw", mated=True); Row(3, men="p", lines="file diagonal")
Row(2, men="nr", shape="exact", result="loss"); StrongMate("r", "n"); Repetition(2, "black")
Repetition(2, checks=True, chases="r n"); Shuttle("rk"); MoveRule(9); Progress("n"); Progress("")
Count([("r", 1, 5), ("*", 1, 9)], longest=14, from_men=True); Count([("n", 1, 4)], few=3, longest=7)
Tiebreak({"r": 5, "np": 1.5}, 0.5, "stalemate"); Impasse(Ranks(-3, -1), others=1, points=2)
Must("capture"); Must("capture", "p"); Must("drop", "n"); Forbid("check"); Forbid("check", "r")
Forbid("drop-check"); Forbid("flight", ROYAL); Forbid("kin", "rn"); Forbid("kin-hurdle", "rn")
Forbid("entry", "r", Ranks(2, 2)); Forbid("en-passant", "p"); DropLimit("p", per_file=1)
DropLimit("*", mates=False); DropLimit("n", both_colors=True); DropPlace("beside"); Facing()
DropPlace("apart"); DropPlace("gravity"); DropPlace("sliding"); DropPlace("enclosing", CENTRE)
PromotionLimit({"r": 1}); PromotionLimit(lost=True); LastRoyal("r"); Facing(bikjang=True)
LastRoyal("n", most=2, together=True); Pass(ROYAL); Pass(stuck=True); Blast(); Blast(immune="r")
Flip("enclosed"); Flip("beside"); Flip("backed"); Pocket(); Pocket(); Pocket(); Supply("n")
CastlingRights(dropped="at-once", opposite=True)
"""
DATA = """
dict(promoting={"n": Promotion("r", Ranks(2, -1), optional=True)})
dict(royal="+r", royal_count=(0, 9))
dict(promoting={"r": Promotion("n", Ranks(0, -1))}); dict(pawns="+n", home_rank_pawns=True)
dict(pieces={"+r": "cannon"}, promoting={"r": Promotion("+", Ranks(-3, -1), True, leaving=True)})
dict(pieces={"+n": "mao"}, promoting={"n": Promotion("+", CENTRE), "+n": Promotion("-", CENTRE)})
dict(stands={"n": Ranks(0, 3)}); dict(stands={"k": Ranks(0, 1)}); dict(joins_edges=True)
dict(double_step_squares=Ranks(0, 3)); dict(promotion_squares=Ranks(-2, -1)); dict(move_rule=False)
dict(connects=lambda origin, to: (file_of(origin) + rank_of(to)) % 5 > 0); dict(marks_promoted=True)
dict(pockets=True, drops={"*": Ranks(0, 2)}); dict(castling=True, en_passant=True)
"""
STARTS = [
    "r1nk1r/pppppp/6/6/PPPPPP/R1NK1R w KQkq - 0 1",
    "rn2k2r/pppp1ppp/8/8/8/8/PPP1PPPP/R3K1NR w KQkq - 0 1",
    "rnn1k3r1/pppppppppp/10/4*5/10/10/10/PPPPPPPPPP/1R2K2NNR w - - 0 1",
    "nrkn/p2p/4/4/P2P/NKRN w - - 0 1",
]
catalog = cache(load_catalog)


def assert_same(position, seeds, max_plies=200):
    module("numba")
    from anymove.kernel.mailbox.driver import Mailbox

    kernel, state = Mailbox(army_of(position.rules)), state_of(position)
    assert kernel.perft(state, 2) == position.perft(2)
    for seed in seeds:
        options = GameOptions("uci", seed % 3 == 2, max_plies)
        # `play` gives None where Python would take over, so this cannot pass by falling back.
        played = kernel.play(state, seed, options)
        assert played == play_out(state, seed, options, None) or not (played or seed == seeds[0])
    census = Census(position.rules, options._replace(max_plies=30), None)
    assert census.compiled(kernel)(state, 1) == census.play(state, 1)


def random_generator(rng):
    def some_ray():
        step, gate = ((rng.below(5) - 2, rng.below(5) - 2) for _ in "ab")
        kinds = rng.choice([{}, {}, {}, {"quiet": False}, {"capture": False}])
        hop = {"hop": True, "beyond": rng.choice([None, 1])} if not rng.below(4) else {}
        gate = gate if any(gate) and not rng.below(4) else None
        return step if any(step) else (1, 0), rng.choice([1, 1, 2, None]), gate, kinds | hop

    ways = [some_ray() for _ in range(1 + rng.below(4))]

    def rays(square, color):
        for (x, y), limit, gate, more in ways:
            for sign in 1, -1:
                closed = walk(square, (gate[0] * sign, gate[1] * sign), 1) if gate else ()
                yield Ray(walk(square, (x * sign, y * sign), limit), gate=closed, **more)

    return MoveGenerator("random", rays)


def random_position(seed):
    """Under random rays, clauses and data that the kernel takes."""
    rng, clauses = Rng(seed), re.split("; |\n", CLAUSES.strip())
    data = re.split("; |\n", DATA.strip())
    while True:
        men = {
            "p": rng.choice(["pawn", "pawn", "betza:fmFfcWifmnA", random_generator(rng)]),
            "k": rng.choice(["king", "king", "king", random_generator(rng)]),
            "n": rng.choice(["knight", random_generator(rng)]),
            "r": rng.choice(["rook", "cannon", random_generator(rng)]),
        }
        chosen = [eval(rng.choice(clauses), NAMES) for _ in range(1 + rng.below(4))]
        fields = {
            k: v for _ in range(rng.below(4)) for k, v in eval(rng.choice(data), NAMES).items()
        }
        mine = Condition("mine", clauses=chosen, **fields)
        variant = Variant("v", rng.choice(STARTS), men, "nr", rng.choice(["k", "k", "k", None]))
        with suppress(OptionError, PositionError):
            rules = select_rules(catalog(), variant, conditions=[mine])
            if not obstacle(army_of(rules)) and not (start := rules.position()).outcome():
                return start


def compiled_variants():
    names = catalog().names(VARIANT)
    return [name for name in names if not obstacle(army_of(select_rules(catalog(), name)))]


@pytest.mark.slow
def test_the_built_in_variants_in_the_kernel():
    names = compiled_variants()
    lichess = "3check antichess atomic crazyhouse horde kingofthehill racingkings"
    wanted = f"shogi xiangqi janggi makruk capablanca gomoku flipello nocastle {lichess}"
    assert len(names) >= 110
    assert {*wanted.split()} <= {*names}
    for seed, name in enumerate(names):
        assert_same(select_rules(catalog(), name).position(), [seed])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_random_rays_and_clauses_in_the_kernel(seed):
    assert_same(random_position(seed), range(3))


@pytest.mark.slow
def test_a_hopper_that_promotes_takes_no_friend_in_the_kernel():
    rising = Condition("rising", promoting={"r": anymove.Promotion("q")})
    rules = load_rules(pieces={"rook": "cannon"}, conditions=[rising])
    assert_same(rules.position("N6k/8/8/8/P7/8/8/R6K b - -"), [1])


@pytest.mark.slow
def test_the_largest_board_in_the_kernel():
    fen = "r6k4cnqr/pppppppppppppppp/" + "16/" * 12 + "PPPPPPPPPPPPPPPP/R6K4CNQR w - - 0 1"
    men = {"p": "pawn", "k": "king", "q": "queen", "r": "rook", "c": "cannon", "n": "nightrider"}
    rules = load_rules(Variant("vast", fen, men, "qc"), conditions=["crazyhouse"])
    assert_same(rules.position(), range(3), 400)


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "nodes"), [("shogi", 19_861_490), ("xiangqi", 133_312_995)])
def test_published_counts_in_the_kernel(variant, nodes):
    module("numba")
    assert perft(load_rules(variant).position(), 5, backend="compiled") == nodes


@pytest.mark.slow
def test_each_front_end_of_the_kernel_agrees_with_python():
    module("numba")
    rules = load_rules("minishogi")

    def everything(backend):
        options = {"count": 4, "seed": 1, "backend": backend}
        games = [game.pgn() for game in random_games(rules, **options)]
        positions = [*random_positions(rules, "playout", **options)]
        return games, positions, game_statistics(rules, **options)

    assert everything("compiled") == everything("python")


@pytest.mark.parametrize("backend", ["python", pytest.param("compiled", marks=pytest.mark.slow)])
def test_results_count_a_positions_past(backend):
    if backend == "compiled":
        module("numba")
    start = load_rules().position("k7/2K5/8/8/8/8/8/1R6 w - -")
    options = {"max_plies": 0, "claim_draws": True, "backend": backend}
    third = reduce(Position.play, ["Rb2", "Ka7", "Rb1", "Ka8"] * 2, start)
    assert random_results(third, 5, **options)["1/2-1/2"] == 5
    assert random_results(start.rules.position(third.fen()), 5, **options)["*"] == 5


@pytest.mark.parametrize("variant", ["chess", "losalamos", "grid"])
def test_chess_and_its_like_stay_on_the_faster_kernel(variant):
    """The other one gives the same counts, so no comparison would show it."""
    assert fits_bitboards(army_of(load_rules(variant)))


@pytest.mark.parametrize("work", [game_statistics, random_results])
def test_what_only_the_bitboard_kernel_can_run_is_kept_from_the_other(work):
    rules = load_rules(pieces={"pawn": "betza:fmWfFifmnD"})
    assert fits_bitboards(army_of(rules))
    with pytest.raises(OptionError, match="both walks and takes in passing"):
        work(rules if work is game_statistics else rules.position(), count=1, backend="compiled")


def test_the_kernel_refuses_a_king_that_promotes():
    rules = load_rules(conditions=[Condition("c", promoting={"k": anymove.Promotion("r")})])
    with pytest.raises(OptionError, match="king that promotes"):
        perft(rules.position(), 1, backend="compiled")


def test_results_are_those_of_random_games():
    rules = load_rules("tictactoe")
    results = [game.result for game in random_games(rules, count=30, seed=4)]
    counts = random_results(rules.position(), 30, seed=4)
    assert counts == {result: results.count(result) for result in ("1-0", "0-1", "1/2-1/2", "*")}


@pytest.mark.parametrize(
    ("variant", "pieces", "cause"),
    [
        ("rifle", {}, 'the condition "rifle" has the function'),
        ("duck", {}, "this Wall clause"),
        ("shogi", {"r": "plain-rook"}, 'the move generator "plain-rook" is a function'),
    ],
)
def test_a_refusal_names_its_cause(variant, pieces, cause):
    with pytest.raises(OptionError, match=cause):
        perft(load_rules(variant, pieces=pieces).position(), 1, backend="compiled")
