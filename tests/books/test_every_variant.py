"""What anymove writes under any variant, on any board, it reads back."""

import json
import re
from functools import reduce

import pytest

from anymove import Position, Variant, random_games
from anymove.host.contracts import VARIANT
from anymove.host.selection import load_catalog, select_rules
from anymove.notation.fen import write_epd
from tests.support.outside import shared

CATALOG = load_catalog()
ODD = "capablanca", "grand", "gustav3", "makruk", "minishogi", "seirawan", "shouse", "tictactoe"
VARIANTS = [
    pytest.param(name, marks=[] if name in ODD else [pytest.mark.slow])
    for name in CATALOG.names(VARIANT)
]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_kind_of_book_holds_the_position_that_was_written(records, variant):
    rules = select_rules(CATALOG, variant)
    game = next(random_games(rules, seed=1, max_plies=60))
    end, moves = reduce(Position.play, game.moves, game.start), list(map(str, game.moves))
    fen = end.fen(shredder=end.chess960)
    books = {
        "fen": f"A title\n{fen}",
        "epd": write_epd(end.setup(shredder=end.chess960)),
        "perft": f"{fen} ;D1 1",
        "row": f"{fen},1",
        "csv": f'Name,FEN\na,"{fen}"',
        "pgn": game.pgn(),
        "moves": " ".join(moves),
        "jsonl": json.dumps({"fen": game.start.fen(), "moves": moves, "result": "*"}),
    }
    found = {kind: records(text, rules=rules)[0].position.fen() for kind, text in books.items()}
    assert found == dict.fromkeys(books, end.fen())


@pytest.mark.parametrize("variant", ["euroshogi", "janus", "modern", "seirawan", "sittuyin"])
def test_the_san_of_cute_chess_is_read_from_pgn(records, variant):
    rules = select_rules(CATALOG, variant)
    game = json.loads(shared(f"variants/{variant}.jsonl").read_text().partition("\n")[0])
    moves = re.sub(r"(\S+ \S+) ", r"\1 {0.1s}\n", game["san"])
    (record,) = records(f'[Variant "{variant}"]\n[FEN "{game["start"]}"]\n{moves} *', rules=rules)
    assert record.position.men() == rules.position(game["end"]).men()


def test_a_board_of_one_rank_is_found_below_a_title(records):
    line = Variant("line", "K1R2r1k w - - 0 1", {"k": "king", "r": "rook"}, promotions="")
    (record,) = records(f"A title\n{line.start}", rules=select_rules(CATALOG, line))
    assert record.position.fen() == line.start
