"""A random UCI mover as one writes it on python-chess: it replays each `position`."""

import random
import sys

import chess

board = chess.Board()
for line in sys.stdin:
    words = line.split()
    if words == ["uci"]:
        print("id name mover\nuciok", flush=True)
    elif words == ["isready"]:
        print("readyok", flush=True)
    elif words[:2] == ["position", "startpos"]:
        board = chess.Board()
        for move in words[3:]:
            board.push_uci(move)
    elif words[:1] == ["go"]:
        print("bestmove", random.choice(list(board.legal_moves)), flush=True)
    elif words == ["quit"]:
        break
