"""Files of the kinds that people bring, each with the outcome that an index beside it gives."""

import json
import warnings

import pytest

from anymove import AnymoveError
from anymove.books.records import read_records
from tests.support.outside import shared


def cases(outcome):
    index = json.loads(shared("cases/files/index.json").read_text())
    found = [(shared(f"cases/files/{case['file']}"), case) for case in index if outcome in case]
    assert found
    return found


def test_each_file_gives_its_positions(rules):
    for path, case in cases("positions"):
        with warnings.catch_warnings(action="ignore"):
            records = read_records(rules, path, skip_bad="--skip-bad" in case.get("options", ()))
            assert [record.position.fen() for record in records] == case["positions"], path.name


def test_each_refusal_names_its_cause(rules):
    for path, case in cases("error_mentions"):
        with pytest.raises(AnymoveError) as refusal:
            list(read_records(rules, path))
        assert case["error_mentions"] in str(refusal.value).replace(str(path), "")


def test_each_perft_file_passes(rules):
    for path, case in cases("perft_passed"):
        records = list(read_records(rules, path))
        assert len(records) == case["perft_passed"]
        for record in records:
            assert record.counts == {depth: record.position.perft(depth) for depth in (1, 2, 3)}
