"""Files of the kinds that people bring, each with the outcome that an index beside it gives."""

import json
import warnings
from functools import cache

import pytest

from anymove import AnymoveError, load_rules
from anymove.books.records import read_records
from tests.support.outside import shared

cached_rules = cache(load_rules)


def cases(outcome):
    """Each file with that kind of outcome, its records, and what is expected."""
    found = []
    for folder in "cases/files", "cases/variant-files":
        for case in json.loads(shared(f"{folder}/index.json").read_text()):
            if outcome in case:
                path, flags = shared(f"{folder}/{case['file']}"), case.get("options", [])
                variant = flags[flags.index("--variant") + 1] if "--variant" in flags else "chess"
                rules = cached_rules(variant, chess960="--chess960" in flags)
                records = read_records(rules, path, skip_bad="--skip-bad" in flags)
                found.append((path, records, case[outcome]))
    assert found
    return found


def test_each_file_gives_its_positions():
    wrong = {}
    for path, records, expected in cases("positions"):
        with warnings.catch_warnings(action="ignore"):
            try:
                found = [record.position.fen() for record in records]
            except AnymoveError as error:
                found = error
        if found != expected:
            wrong[path.name] = found
    assert wrong == {}


def test_each_refusal_names_its_cause():
    for path, records, cause in cases("error_mentions"):
        with pytest.raises(AnymoveError) as refusal:
            list(records)
        assert cause in str(refusal.value).replace(str(path), "")


def test_each_perft_file_passes():
    for _, records, count in cases("perft_passed"):
        right = [r.counts == {d: r.position.perft(d) for d in (1, 2, 3)} for r in records]
        assert right == [True] * count
