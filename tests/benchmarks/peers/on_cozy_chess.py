"""The benchmarks' work on cozy-chess-py, whose games end at mate, stalemate or fifty moves."""

import json
import random
import sys

import cozy_chess


def count(board, depth):
    if depth == 1:
        return sum(map(len, board.generate_piece_moves()))
    nodes = 0
    for move in board.generate_moves():
        after = board.__copy__()
        after.play_unchecked(move)
        nodes += count(after, depth - 1)
    return nodes


def perft(depth, fen):
    print("Nodes searched:", count(cozy_chess.Board.from_fen(fen), int(depth)))


def games(number):
    plies = 0
    for _ in range(int(number)):
        board = cozy_chess.Board()
        while board.status() == cozy_chess.GameStatus.Ongoing:
            board.play_unchecked(random.choice(board.generate_moves()))
            plies += 1
    print(json.dumps({"games": int(number), "plies": plies}))


random.seed(1)
globals()[sys.argv[1]](*sys.argv[2:])
