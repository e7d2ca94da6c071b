"""python -m tests.testing.mutation.variants [VARIANT ...]: check each wrong reading of the rules.

A mutant is anymove itself under one reading. It gets the first positions of a default run, and is
asked in the plainest way that can show its fault. A right report names the rule that was misread.
With --by-hand the mutants are those of by_hand.py.
"""

import argparse
import re
import time
from collections import Counter

from anymove import load_rules
from anymove.conditions.misreadings import Aspect, misreadings_of
from anymove.testing.options import Options
from anymove.testing.run import run_check
from tests.testing.mutation import by_hand
from tests.testing.mutation.kept import KeptSchedule

_NAMES = """shogi minishogi dobutsu xiangqi minixiangqi janggi makruk ataxx flipello breakthrough
checkers cfour crazyhouse atomic antichess 3check kingofthehill racingkings horde grand shatranj
extinction grasshopper joust"""
VARIANTS = _NAMES.split()
# Mutants that play the very same game, as patterns for their names. They are run all the same.
EQUIVALENT = {
    # No chick stands on the last rank, so none leaves it.
    "dobutsu": ("promotion on leaving",),
    # A side that is not in check can pass. No ending that the tiebreak spares is a draw here.
    "janggi": ("NoMove", "Tiebreak.but"),
    # Only a side with no stone has no move, and it loses by the count too.
    "ataxx": ("NoMove.fewer", "NoMove  $", "NoMove  .*draws", "Tiebreak.but"),
    # As in ataxx. And each move adds a disc, but for a pass, of which two end the game.
    "flipello": ("NoMove.fewer", "NoMove  $", "NoMove  .*draws", "Tiebreak.but", "Repetition"),
    # Each move adds a disc, and there are 42 at most.
    "cfour": ("repetition", "move rule"),
    # Each move puts up a wall, and there are 62 at most. Having no move loses anyway.
    "joust": ("repetition", "move rule", "NoMove  $"),
    # No move may give check.
    "racingkings": ("checkmate",),
    # Each move is a pawn's step forward, and having no move loses anyway.
    "breakthrough": ("repetition", "NoMove  $"),
}


def subject(rules, reading, aspects):
    """A function that plays by a reading, or with None by the rules."""

    def position_of(fen):
        position = rules.position(fen, warn=lambda message: None)
        return reading.of(position) if reading else position

    def referee(fen, moves):
        position = position_of(fen)
        for move in moves:
            position = position.play(move)
        outcome = position.outcome()
        return {"moves": position.legal_moves(), "result": outcome and outcome.result}

    return (lambda fen: position_of(fen).legal_moves()) if aspects == Aspect.MOVES else referee


def misread(rules):
    """Each subject, with its name and a pattern for its report. A sound one has none."""
    for aspects in Aspect.MOVES, Aspect.RESULT:
        yield subject(rules, None, aspects), "", None
    for each in misreadings_of(rules):
        name = f"{each.rule.name} {each.piece} {each.instead}"
        yield subject(rules, each, each.aspects), name, re.escape(f'rule "{each.rule.name}"')


def handmade(rules, faults=by_hand.HELD_OUT):
    game = by_hand.GAMES[rules.variant.name]
    yield game(), "", None
    for name, (variant, pattern) in faults.items():
        if variant == rules.variant.name:
            yield game(name), name, pattern


def verdict_on(found, pattern):
    if not pattern:
        return "FALSE ALARM" if found else "sound"
    if len(found) == 1:
        text = " ".join([found[0].detail, *found[0].pieces])
        return "right" if re.search(pattern, text) else "MISNAMED"
    return "SEVERAL" if found else "MISSED"


def measure(variant, subjects, seed, first):
    rules, tally, began = load_rules(variant), Counter(), time.process_time()
    schedule = KeptSchedule(rules, Options(function=len, seed=seed), first)
    for function, name, pattern in subjects(rules):
        # With the count given, a busy machine does not cut the run short.
        found = run_check(rules, Options(function=function, count=first), schedule).differences
        verdict = verdict_on(found, pattern)
        if verdict == "MISSED" and any(re.match(x, name) for x in EQUIVALENT.get(variant, ())):
            verdict = "equivalent"
        tally[verdict] += 1
        if verdict.isupper():
            print(" ", verdict, name)
            for each in found:
                facts = each.detail, each.fen, *each.moves[-6:], "/", *each.missing[:3]
                print("     ", *facts, "/", *each.extra[:3], each.pieces)
    print(f"{variant}: {dict(tally)} in {time.process_time() - began:.0f} s", flush=True)
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*")
    parser.add_argument("--by-hand", action="store_true")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--first", type=int, default=200, help="how many positions")
    arguments = parser.parse_args()
    subjects, variants = (handmade, by_hand.GAMES) if arguments.by_hand else (misread, VARIANTS)
    tally = Counter()
    for variant in arguments.variants or variants:
        tally += measure(variant, subjects, arguments.seed, arguments.first)
    print(f"Seed {arguments.seed}: {dict(tally)}")


if __name__ == "__main__":
    main()
