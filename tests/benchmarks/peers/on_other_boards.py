"""Random games beyond chess, as a user of each of these libraries would play them."""

import json
import random
import sys
from functools import cache

MOST_PLIES = 200
LONGEST = 20_000


def on_pyffish(variant):
    import pyffish

    fen, plies = pyffish.start_fen(variant), 0
    while plies < MOST_PLIES and (moves := pyffish.legal_moves(variant, fen, [])):
        fen = pyffish.get_fen(variant, fen, [random.choice(moves)])
        plies += 1
    return plies


def on_python_shogi(variant):
    import shogi

    board = shogi.Board()
    while len(board.move_stack) < MOST_PLIES and (moves := list(board.legal_moves)):
        board.push(random.choice(moves))
    return len(board.move_stack)


def on_cshogi(variant):
    import cshogi

    board, plies = cshogi.Board(), 0
    while plies < LONGEST and (moves := list(board.legal_moves)):
        board.push(random.choice(moves))
        plies += 1
    return plies


def on_open_spiel(variant):
    state, plies = spiel_game(variant).new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
        plies += 1
    return plies


@cache
def spiel_game(variant):
    import pyspiel

    return pyspiel.load_game({"flipello": "othello"}.get(variant, variant))


random.seed(1)
game, number, variant = sys.argv[1:]
print(json.dumps({"plies": sum(globals()[game](variant) for _ in range(int(number)))}))
