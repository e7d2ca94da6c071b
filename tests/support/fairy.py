"""Seeded random games, played to their end beside Fairy-Stockfish's own library."""

from anymove import Blast, Color, Rng, Wall
from tests.support.outside import module

LONGEST_GAME = 1500


def is_pawn_drop_mate(pyffish, name, fen, moves):
    """pyffish lists such a drop and scores it as a loss, though its key is said to prohibit it."""
    is_end = "@" in moves[-1] and not pyffish.legal_moves(name, fen, moves)
    return is_end and pyffish.game_result(name, fen, moves) > 0


def spelt(position, move):
    """Under `wallOrMove`, pyffish writes a wall on a1 after each move that builds none."""
    text = position.uci(move)
    is_either = any(isinstance(each, Wall) and each.instead for each in position.rules.clauses)
    return f"{text},{text[2:4]}a1" if is_either and not move.legs else text


def result_of(value, turn):
    winner = turn if value > 0 else turn.other
    return "1/2-1/2" if not value else "1-0" if winner is Color.WHITE else "0-1"


def compare_game(rules, name, seed, every=1):
    """The ending. The moves are compared at `every` so many plies, and at the last.

    pyffish plays the moves for itself, and refuses any that it holds illegal.
    """
    pyffish, rng = module("pyffish"), Rng(seed)
    start = fen = pyffish.start_fen(name)
    position, played, recent = rules.position(), [], []
    while True:
        story = f"{name}, seed {seed}, {position.fen()} after {' '.join(played)}"
        legal, outcome = position.legal_moves(), position.outcome()
        ending = outcome.termination if outcome else position.claim()
        if ending or len(played) % every == 0:
            ours = {spelt(position, move) for move in legal}
            theirs = {*pyffish.legal_moves(name, fen, recent)}
            barred = {
                m for m in theirs - ours if is_pawn_drop_mate(pyffish, name, fen, [*recent, m])
            }
            assert not (odd := theirs - barred ^ ours), f"{sorted(odd)[:9]} differ in {story}"
        if ending or len(played) == LONGEST_GAME:
            break
        # Captures and checks bring the end nearer.
        move = rng.choice((rng.below(2) and (position.captures() or position.checks())) or legal)
        played.append(spelt(position, move))
        recent.append(played[-1])
        position = position.play(move)
        # Each call replays its moves, so most are folded into a FEN. The last may still matter.
        if len(recent) == 24:
            fen, recent = pyffish.get_fen(name, fen, recent[:22]), recent[22:]

    assert not pyffish.is_optional_game_end(name, start, played[:-1])[0], f"it ends later: {story}"
    if not ending:
        return None
    if not legal:
        value = pyffish.game_result(name, start, played)
        assert barred or outcome.result == result_of(value, position.turn), f"{outcome}: {story}"
    elif ending == "insufficient-material" and Blast() in rules.clauses:
        men = position.men().values()  # pyffish says nothing of these.
        assert sum(man.letter != "k" for man in men) <= 2, story
    elif ending == "insufficient-material":
        assert pyffish.has_insufficient_material(name, start, played) == (True, True), story
    else:
        is_over, value = pyffish.is_optional_game_end(name, start, played)
        assert is_over, f"only we have {ending} in {story}"
        assert (outcome.result if outcome else "1/2-1/2") == result_of(value, position.turn), story
    return ending
