"""Seeded random games, compared with Fairy-Stockfish's own library at every ply."""

from anymove import Color, Rng
from tests.support.outside import module


def is_pawn_drop_mate(pyffish, name, fen, moves):
    """pyffish lists such a drop and scores it as a loss, though its key is said to prohibit it."""
    is_end = "@" in moves[-1] and not pyffish.legal_moves(name, fen, moves)
    return is_end and pyffish.game_result(name, fen, moves) > 0


def result_of(value, turn):
    winner = turn if value > 0 else turn.other
    return "1/2-1/2" if not value else "1-0" if winner is Color.WHITE else "0-1"


def compare_game(rules, name, seed, plies):
    """The ending, or None if the game was cut short. pyffish plays the moves for itself."""
    pyffish, rng = module("pyffish"), Rng(seed)
    start = fen = pyffish.start_fen(name)
    position, played, recent = rules.position(), [], []
    for _ in range(plies):
        story = f"{name}, seed {seed}, {position.fen()} after {' '.join(played)}"
        moves = {position.uci(move): move for move in position.legal_moves()}
        theirs = set(pyffish.legal_moves(name, fen, recent))
        barred = {
            m for m in theirs - {*moves} if is_pawn_drop_mate(pyffish, name, fen, [*recent, m])
        }
        assert not (odd := theirs - barred ^ {*moves}), f"{sorted(odd)[:9]} differ in {story}"
        outcome = position.outcome()
        if not moves:
            value = pyffish.game_result(name, start, played)
            assert barred or outcome.result == result_of(value, position.turn), (
                f"{outcome}: {story}"
            )
            return outcome.termination
        if outcome and outcome.termination == "insufficient-material":
            assert pyffish.has_insufficient_material(name, start, played) == (True, True), story
            return outcome.termination
        if ending := position.claim() or outcome:
            is_over, value = pyffish.is_optional_game_end(name, start, played)
            ours = outcome.result if outcome else "1/2-1/2"
            assert is_over, f"only we have {outcome or ending} in {story}"
            assert ours == result_of(value, position.turn), f"{outcome}: {story}"
            return outcome.termination if outcome else ending
        move = rng.choice(sorted(moves))
        position = position.play(moves[move])
        played.append(move)
        recent.append(move)
        # Each call replays its moves, so most are folded into a FEN. The last may still matter.
        if len(recent) == 8:
            fen, recent = pyffish.get_fen(name, fen, recent[:6]), recent[6:]
    is_over, _ = pyffish.is_optional_game_end(name, start, played[:-1])
    assert not is_over, f"only pyffish has an ending in {story}"
    return None
