"""The games and links that the page of e11d5ca stored still open."""

import json

import chess.variant

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1"
MOVES = ["e2e4", "d7d5", "e4d5", "d8d5", "P@e4"]
LINK = (
    "#variant=crazyhouse&pieces=white.knight%3Dplain-knight&conditions=kingofthehill&seed=7&index=2"
    "&fen=rnbqkbnr%2Fpppppppp%2F8%2F8%2F8%2F8%2FPPPPPPPP%2FRNBQKBNR%5B%5D+w+KQkq+-+0+1"
    "&moves=e2e4+d7d5+e4d5+d8d5+P%40e4&ply=3"
)
RECORD = {
    "id": "0c9c6a4e-6f0b-4d53-9d0e-3f1f7d6a2b11",
    "rules": {"variant": "crazyhouse", "chess960": False, "pieces": {}, "conditions": []},
    "seed": "7",
    "index": 2,
    "fen": START,
    "moves": MOVES,
    "people": ["w"],
    "pickers": ["piece-first"],
    "outcome": None,
    "saved": 1_790_000_000_000,
}


def fen_after(plies):
    board = chess.variant.CrazyhouseBoard()
    for move in MOVES[:plies]:
        board.push_uci(move)
    return board.fen()


def test_a_link(page, server):
    page.driver.get(server.url + LINK)
    page.wait(page.moves)
    assert (page.text("fen"), len(page.moves())) == (fen_after(3), len(MOVES))


def test_a_recent_game(page):
    key = f"anymove-game-{RECORD['id']}"
    page.run("localStorage.setItem(arguments[0], arguments[1])", key, json.dumps(RECORD))
    page.reload()
    page.run("document.querySelector('#recent .open').click()")
    page.wait(lambda: len(page.moves()) >= len(MOVES))
    assert page.moves()[: len(MOVES)] == ["e4", "d5", "exd5", "Qxd5", "@e4"]
