"""python -m tests.testing.mutation [--seeds N ...] [-- PATTERN]: a default check of each mutant."""

import argparse
import re
import tempfile
import time
from collections import Counter
from functools import cache

from anymove import load_rules
from anymove.testing.comparisons import perft
from anymove.testing.options import DEFAULT_COUNT, Options
from anymove.testing.run import run_check
from tests.testing.mutation.kept import KeptSchedule
from tests.testing.mutation.mutants import MUTANTS, SOUND, build


def measure(program, seed, pattern, is_verbose):
    rules, tally = load_rules(), Counter()
    schedule = KeptSchedule(rules, Options(engine=str(program), seed=seed))
    for switches in filter(re.compile(pattern).search, [*SOUND, *MUTANTS]):
        began = time.monotonic()
        # With the count given, a busy machine does not cut the run short.
        options = Options(engine=f"{program} {switches}", seed=seed, count=DEFAULT_COUNT)
        report = run_check(rules, options, schedule)
        found, mutant = report.differences, MUTANTS.get(switches)
        if not mutant:
            verdict = "FALSE ALARM" if found else "sound"
        elif len(found) == 1:
            verdict = "right" if mutant.is_right(found[0]) else "MISNAMED"
        else:
            verdict = "SEVERAL" if found else "MISSED"
        tally[verdict] += 1
        tally["with no command"] += not all(each.command for each in found)
        seconds = time.monotonic() - began
        print(f"{verdict:12}{seconds:4.0f} s {report.positions:5}  {switches}", flush=True)
        for each in found:
            if verdict != "right" or not each.command:
                facts = each.kind, each.detail, each.fen, *each.moves[-6:], "/", *each.missing[:3]
                print("   ", *facts, "/", *each.extra[:3], each.pieces, bool(each.command))
        if is_verbose:
            print(report)
    print(f"Seed {seed}: {dict(tally)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="")
    parser.add_argument("--seeds", type=int, nargs="+", default=[7])
    parser.add_argument("--verbose", action="store_true", help="print each report")
    arguments = parser.parse_args()
    perft.counts_of = cache(perft.counts_of)  # Likewise our own counts.
    with tempfile.TemporaryDirectory() as folder:
        program = build(folder)
        for seed in arguments.seeds:
            measure(program, seed, arguments.pattern, arguments.verbose)


main()
