import json

import pytest

from tests.support.command import ANYMOVE, refusal, run


def test_setup_prints_the_executable():
    assert f"\n  {ANYMOVE}\n" in run("setup").stdout


def test_setup_adds_and_updates_our_entry_and_keeps_the_rest(tmp_path):
    other = {"name": "Müller", "command": "x", "options": [{"name": "Hash", "value": 1}]}
    (path := tmp_path / "engines.json").write_text(json.dumps([other]), encoding="utf-8-sig")
    run("setup", "--cutechess", path)
    engines = json.loads(path.read_bytes())
    engines[1].update(command="moved", ponder=True)
    path.write_text(json.dumps(engines))
    run("setup", "--cutechess", path)
    kept, ours = json.loads(path.read_bytes())
    assert (kept, ours["command"], ours["protocol"], ours["ponder"]) == (
        other,
        ANYMOVE,
        "uci",
        True,
    )
    assert {"standard", "fischerandom", "amazon"} <= set(ours["variants"])
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "content", [b"[{", b'{"name": "x"}', b"[1]", b"\xff", b"[" * 100_000], ids=range(5)
)
def test_setup_leaves_a_file_that_it_cannot_parse_untouched(tmp_path, content):
    (path := tmp_path / "engines.json").write_bytes(content)
    assert "left untouched" in refusal("setup", "--cutechess", path)
    assert path.read_bytes() == content
