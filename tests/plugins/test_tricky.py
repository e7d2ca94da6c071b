"""The oracle proves that each motif's positions hold what the motif's name says."""

from collections import Counter

import chess
import pytest

from anymove import load_rules, random_positions
from anymove_plugins.positions.tricky.motifs import motifs_for


def after(board, move):
    board = board.copy()
    board.push(move)
    return board


def en_passant(test):
    """Some en passant, now or after a double step, passes `test(board, move, victim)`."""

    def holds(board):
        for each in [board, *(after(board, move) for move in board.legal_moves)]:
            for move in each.generate_pseudo_legal_ep():
                if test(each, move, move.to_square ^ 8):
                    return True
        return False

    return holds


def pinned_along(line, legal):
    def test(board, move, victim):
        king, captor = board.king(board.turn), move.from_square
        same_file = chess.square_file(king) == chess.square_file(captor)
        pinned = board.is_pinned(board.turn, captor) and same_file == (line == "file")
        return pinned and board.is_legal(move) == legal

    return en_passant(test)


def uncovers_check(board, move, square):
    if not board.is_legal(move):
        return False
    board = after(board, move)
    return any(
        square in chess.SquareSet.between(board.king(board.turn), c) for c in board.checkers()
    )


def shields(board, move, victim):
    bare = board.copy()
    bare.remove_piece_at(victim)
    return board.is_legal(move) and bare.is_check() and not board.is_check()


def castling(test):
    """Some castling with a right and a clear way passes `test(board, move, way, rook_way)`."""

    def holds(board):
        king = board.king(board.turn)
        for rook in chess.SquareSet(board.castling_rights & board.occupied_co[board.turn]):
            king_to, rook_to = ((king & 56) + f for f in ((6, 5) if rook > king else (2, 3)))
            way, rook_way = walked(king, king_to), walked(rook, rook_to)
            clear = not any(board.piece_at(at) for at in {*way, *rook_way} - {king, rook})
            if clear and test(
                board, chess.Move(king, rook if board.chess960 else king_to), way, rook_way
            ):
                return True
        return False

    return holds


def walked(origin, destination):
    step = 1 if destination >= origin else -1
    return list(range(origin, destination + step, step))


def attacked(board, squares):
    return any(board.is_attacked_by(not board.turn, square) for square in squares)


def promotion(test):
    return lambda board: any(m.promotion and test(board, m) for m in board.pseudo_legal_moves)


PROOFS = {
    "en-passant-rank-pin": en_passant(
        lambda b, m, v: (
            not (b.is_legal(m) or b.is_check() or b.is_pinned(b.turn, m.from_square))
            and chess.square_rank(b.king(b.turn)) == chess.square_rank(v)
        )
    ),
    "en-passant-file-pin": pinned_along("file", legal=False),
    "en-passant-diagonal-pin": pinned_along("diagonal", legal=False),
    "en-passant-along-pin": pinned_along("diagonal", legal=True),
    "en-passant-shield": en_passant(shields),
    "en-passant-two-captors": en_passant(
        lambda b, m, v: not b.is_legal(m) and b.has_legal_en_passant()
    ),
    "en-passant-evasion": en_passant(lambda b, m, v: v in b.checkers() and b.is_legal(m)),
    "en-passant-pinned-evasion": en_passant(
        lambda b, m, v: v in b.checkers() and not b.is_legal(m)
    ),
    "en-passant-discovered-check": en_passant(
        lambda b, m, v: b.is_check() and v not in b.checkers() and not b.is_legal(m)
    ),
    "en-passant-gives-check": en_passant(lambda b, m, v: uncovers_check(b, m, m.from_square)),
    "en-passant-takes-blocker": en_passant(uncovers_check),
    "castling-through-attack": castling(
        lambda b, m, way, _: attacked(b, way[1:-1]) and not b.is_legal(m)
    ),
    "castling-into-attack": castling(
        lambda b, m, way, _: attacked(b, way[-1:]) and not b.is_legal(m)
    ),
    "castling-out-of-check": castling(lambda b, m, *_: b.is_check() and not b.is_legal(m)),
    "castling-rook-attacked": castling(lambda b, m, _, way: attacked(b, way) and b.is_legal(m)),
    "castling-gives-check": castling(lambda b, m, *_: b.is_legal(m) and b.gives_check(m)),
    "castling-rook-captured": lambda b: any(
        b.generate_legal_moves(to_mask=b.castling_rights & b.occupied_co[not b.turn])
    ),
    "castling-rook-shield": castling(
        lambda b, m, way, _: m.to_square % 8 == 1 and not b.is_legal(m)
    ),
    "promotion-captures-checker": promotion(
        lambda b, m: m.to_square in b.checkers() and b.is_legal(m)
    ),
    "promotion-blocks-check": promotion(
        lambda b, m: b.is_check() and b.is_legal(m) and not b.is_capture(m)
    ),
    "promotion-pinned": promotion(
        lambda b, m: b.is_pinned(b.turn, m.from_square) and not b.is_legal(m)
    ),
    "promotion-gives-check": promotion(
        lambda b, m: b.is_legal(m) and m.to_square in after(b, m).checkers()
    ),
    "double-check": lambda b: len(b.checkers()) == 2,
    "stalemate": chess.Board.is_stalemate,
}


def draw(rules, count, **options):
    positions = random_positions(rules, "tricky", count=count, seed=1, **options)
    return [chess.Board(position.fen(), chess960=rules.chess960) for position in positions]


@pytest.mark.parametrize("chess960", [False, True])
def test_each_motif_holds_for_both_colours_on_varied_squares(chess960):
    rules = load_rules(chess960=chess960)
    for motif in motifs_for(rules):
        boards = draw(rules, 30, motif=motif)
        assert [b.fen() for b in boards if not (b.is_valid() and PROOFS[motif](b))] == [], motif
        assert {board.turn for board in boards} == set(chess.COLORS), motif
        assert len({board.occupied for board in boards}) > 25, motif


@pytest.mark.slow
def test_each_motif_is_common(rules):
    motifs = list(motifs_for(rules))
    found = Counter(motif for board in draw(rules, 700) for motif in motifs if PROOFS[motif](board))
    assert all(found[motif] >= 12 for motif in motifs), found
