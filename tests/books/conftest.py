import pytest

from anymove.books.records import read_records


@pytest.fixture
def records(rules, tmp_path):
    def records(content, name="book.txt", rules=rules, **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_records(rules, path, **options))

    return records


@pytest.fixture
def read(records):
    """The FENs of a file with some content."""
    return lambda *given, **options: [each.position.fen() for each in records(*given, **options)]
