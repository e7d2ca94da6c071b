"""Playing a variant of lichess beside python-chess."""

import chess.variant

from anymove import Rng, load_rules

VARIANTS = "3check", "antichess", "atomic", "crazyhouse", "horde", "kingofthehill", "racingkings"


def assert_same(position, board):
    assert position.fen() == board.fen()
    assert sorted(map(str, position.legal_moves())) == sorted(map(str, board.legal_moves))
    assert set(position.checkers()) == set(board.checkers())
    ours, theirs = position.outcome(), board.outcome()
    assert (ours and ours.result) == (theirs and theirs.result())
    if theirs and not theirs.termination.name.startswith("VARIANT"):
        assert ours.termination == theirs.termination.name.lower().replace("_", "-")


def compare_games(variant, seed, plies, chess960=False):
    """Random games that favour castling and en passant. Gives the endings that they reached."""
    rules, rng, endings = load_rules(variant, chess960=chess960), Rng(seed), set()
    while plies > 0:
        position = rules.position()
        board = chess.variant.find_variant(variant)(chess960=chess960)
        while not position.outcome() and (plies := plies - 1) > 0:
            moves = position.legal_moves()
            special = [m for m in moves if position.is_castling(m) or position.is_en_passant(m)]
            move = rng.choice(special if special and rng.below(2) else moves)
            san = position.san(move)
            assert (san, position.parse_move(san)) == (board.san(board.parse_uci(str(move))), move)
            position = position.play(move)
            board.push_uci(str(move))
            assert_same(position, board)
            assert rules.position(board.fen()) == position
        if outcome := position.outcome():
            endings.add(outcome.termination)
    return endings
