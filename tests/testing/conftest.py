import pytest

from anymove.testing import cross_validate
from anymove.testing.subjects.process import join_command
from tests.support.outside import program
from tests.testing.mutation.mutants import build


@pytest.fixture
def check_here(rules, monkeypatch):
    """`cross_validate` for chess, without the new process that tries each command."""
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)  # It would hide a missing flush.
    monkeypatch.setattr("anymove.testing.faults.reproduction._shows", lambda *arguments: True)
    return lambda rules=rules, **options: cross_validate(rules, **options)


@pytest.fixture(scope="session")
def mutant(tmp_path_factory):
    """The command for the engine of tests/testing/mutation, with some faults switched on."""
    path = build(tmp_path_factory.mktemp("mutant"), program("cc"))
    return lambda switches: join_command([str(path), *switches.split()])


@pytest.fixture
def check_mutant(check_here, mutant):
    return lambda switches, **options: check_here(engine=mutant(switches), **options)
