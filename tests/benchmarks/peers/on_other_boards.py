"""Random games beyond chess, as a user of pyffish or of python-shogi would play them."""

import json
import random
import sys

MOST_PLIES = 200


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


random.seed(1)
game, number, variant = sys.argv[1:]
print(json.dumps({"plies": sum(globals()[game](variant) for _ in range(int(number)))}))
