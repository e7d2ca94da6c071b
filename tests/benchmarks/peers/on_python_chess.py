"""The benchmarks' work as plain scripts on python-chess."""

import json
import random
import sys

import chess


def count(board, depth):
    if depth == 1:
        return board.legal_moves.count()
    nodes = 0
    for move in board.legal_moves:
        board.push(move)
        nodes += count(board, depth - 1)
        board.pop()
    return nodes


def perft(depth, fen):
    print("Nodes searched:", count(chess.Board(fen), int(depth)))


def games(number, variant=None):
    plies, new_board = 0, chess.Board
    if variant:
        from chess.variant import find_variant

        new_board = find_variant(variant)
    for _ in range(int(number)):
        board = new_board()
        while not board.is_game_over():
            board.push(random.choice(list(board.legal_moves)))
        plies += board.ply()
    print(json.dumps({"games": int(number), "plies": plies}))


def scatter(number):
    men = list(chess.Board().piece_map().values())
    pawns = [piece for piece in men if piece.piece_type == chess.PAWN]
    pieces = [piece for piece in men if piece.piece_type != chess.PAWN]
    for _ in range(int(number)):
        board = chess.Board(None)
        while not board.is_valid():
            squares = random.sample(range(8, 56), 16)
            squares += random.sample([at for at in range(64) if at not in squares], 16)
            board.set_piece_map(dict(zip(squares, pawns + pieces, strict=True)))
            board.turn = random.choice(chess.COLORS)
        print(board.fen())


def playout(number):
    made = 0
    while made < int(number):
        board, length = chess.Board(), random.randint(8, 80)
        while board.ply() < length and not board.is_game_over():
            board.push(random.choice(list(board.legal_moves)))
        if board.ply() == length:
            print(board.fen())
            made += 1


random.seed(1)
globals()[sys.argv[1]](*sys.argv[2:])
