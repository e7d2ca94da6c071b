import pickle
import sys
from collections import Counter

import chess
import pytest

import anymove
from anymove import OptionError
from anymove.play.batches.shared_memory import SharedMemory
from tests.support.command import run

pytest.importorskip("numba", reason="the [fast] extra is not installed")

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
ENDGAME = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"


@pytest.mark.parametrize("hash_mb", [0, 1, 64])
@pytest.mark.parametrize(
    ("fen", "depth", "published"), [(KIWIPETE, 5, 193_690_690), (ENDGAME, 7, 178_633_661)]
)
def test_no_size_of_table_changes_a_count(rules, fen, depth, published, hash_mb):
    position = rules.position(fen)
    assert anymove.perft(position, depth, backend="compiled", hash_mb=hash_mb) == published


def test_jobs_give_the_same_count_on_a_crowded_table():
    result = run("perft", 7, "--fen", ENDGAME, "--hash", 1, "--jobs", 2, "--backend", "compiled")
    assert result.stdout == "Nodes searched: 178633661\n"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere each job has its own table")
def test_a_copy_of_shared_memory_opens_it_only_while_the_original_lives():
    original = SharedMemory(8)
    copy = pickle.loads(pickle.dumps(original))
    original.open()[:3] = b"e4!"
    assert copy.open()[:4] == b"e4!\0"
    del original
    successor = SharedMemory(8)  # It takes the same descriptor.
    assert successor.open()
    assert copy.open() is None


def test_positions_that_differ_only_in_turn_rights_or_depth_are_told_apart(rules):
    from anymove.kernel.bitboard.perft import PerftCounter

    counter = PerftCounter(rules._army, 1)
    for fields in "w KQkq d6", "w KQkq -", "w Kkq -", "w KQk -", "w - -", "b - -":
        position = rules.position(f"r3k2r/8/8/3pP3/8/8/8/R3K2R {fields}")
        for depth in 3, 2:
            assert counter.perft(position._state, depth) == position.perft(depth)


def test_a_count_may_pass_64_bits(rules):
    # The pawns part the kings, and cannot move.
    fen, depth = "4k3/8/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/4K3 w - - 0 1", 34
    ways, following = Counter([chess.Board(fen).epd()]), {}
    for _ in range(depth):
        before, ways = ways, Counter()
        for epd, count in before.items():
            if epd not in following:
                board, following[epd] = chess.Board(epd), []
                for move in board.legal_moves:
                    board.push(move)
                    following[epd].append(board.epd())
                    board.pop()
            ways.update(dict.fromkeys(following[epd], count))
    assert ways.total() > 2**70
    assert anymove.perft(rules.position(fen), depth, backend="compiled") == ways.total()


@pytest.mark.parametrize("hash_mb", [-1, 1.5, "lots", 10**9])
def test_a_bad_size_is_refused(rules, hash_mb):
    with pytest.raises(OptionError, match="hash_mb must be a whole number"):
        anymove.divide(rules.position(), 1, hash_mb=hash_mb)
