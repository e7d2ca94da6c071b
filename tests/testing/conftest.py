import pytest

from anymove.testing import cross_validate


@pytest.fixture
def check_here(rules, monkeypatch):
    """`cross_validate` for chess, without the new process that tries each command."""
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)  # It would hide a missing flush.
    monkeypatch.setattr("anymove.testing.faults.reproduction._shows", lambda words, finding: True)
    return lambda rules=rules, **options: cross_validate(rules, **options)
