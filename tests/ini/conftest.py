import pytest

from anymove import load_rules


@pytest.fixture
def saved(tmp_path):
    def save(text, name="mine.ini"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.replace("; ", "\n").encode())
        return path

    return save


@pytest.fixture
def section(saved):
    """The rules of a section with some parent and keys, which "; " separates."""
    return lambda parent, keys: load_rules("mine", plugins=[saved(f"[mine:{parent}]; {keys}")])
