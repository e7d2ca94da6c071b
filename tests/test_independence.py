"""What the engine can do without."""

import subprocess
import sys

import pytest

from tests.support.command import environment

WITHOUT = """
import sys

class Absent:
    def find_spec(self, name, path, target=None):
        if name.partition(".")[0] in {absent!r}:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, Absent())
from anymove.cli.main import main
sys.exit(main())
"""


def without(absent, *words, stdin=""):
    command = [sys.executable, "-c", WITHOUT.format(absent=absent), *words]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, env=environment())


@pytest.mark.parametrize(
    "words",
    [
        "play --seed 1 --piece rook=plain-rook",
        "perft 4",
        "plugins",
        *(f"positions {name} --seed 1" for name in ("scatter", "chess960", "tricky", "plausible")),
    ],
)
def test_the_engine_and_its_plugins_run_without_python_chess_or_numba(words):
    result = without(["chess", "numba"], *words.split())
    assert (result.returncode, result.stderr) == (0, "")
    assert "Failed to load" not in result.stdout


@pytest.mark.parametrize(
    ("words", "extra"), [("check", "[oracle]"), ("perft 1 --backend compiled", "[fast]")]
)
def test_what_needs_an_extra_names_it(words, extra):
    result = without(["chess", "numba"], *words.split())
    assert result.returncode == 2
    assert extra in result.stderr


def test_uci_imports_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "anymove"]
    result = subprocess.run(command, input="uci\ngo\ngo perft 4\n", capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "bestmove" in result.stdout
    assert "pluggy" in imported
    assert imported.isdisjoint({"argparse", "chess", "numba", "numpy", "tqdm", "joblib"})


def test_chess_imports_no_position_generator_and_few_conditions():
    code = "import sys, anymove; anymove.load_rules(); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], env=environment(), text=True)
    assert "anymove_plugins.pieces.knight" in imported
    assert "anymove_plugins.positions" not in imported
    assert "anymove_plugins.conditions.captures" not in imported
