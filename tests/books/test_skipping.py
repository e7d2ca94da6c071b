"""`--skip-bad` in the commands and functions that take a book."""

import pytest

from anymove import AnymoveWarning, Book, random_games, random_positions
from tests.support.command import run

GOOD = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"


@pytest.fixture
def book(tmp_path):
    (path := tmp_path / "book.epd").write_text(f"{GOOD}\n4k3/9 w - -\n")
    return path


@pytest.mark.parametrize(
    "first",
    [
        lambda rules, **given: Book(rules, given.pop("book"), **given)[0],
        lambda rules, **given: next(random_games(rules, max_plies=0, **given)).start,
        lambda rules, **given: next(random_positions(rules, plies=0, **given)),
    ],
)
def test_the_library_skips_bad_records(rules, book, first):
    with pytest.warns(AnymoveWarning, match="skipped"):
        assert first(rules, book=book, skip_bad=True).fen() == GOOD


@pytest.mark.parametrize(
    "command", ["play -n 4 --jobs 2", "play --from playout --plies 0", "positions --plies 0"]
)
def test_a_command_skips_bad_records_and_says_so_once(book, command):
    result = run(*command.split(), "--book", book, "--skip-bad")
    assert GOOD in result.stdout
    assert result.stderr.count("book.epd, line 2") == result.stderr.count("skipped 1 of 2") == 1
