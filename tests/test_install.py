"""The wheel works in a fresh environment outside the checkout."""

import shutil
import subprocess
import sys
import urllib.request
import venv
from importlib.metadata import distribution
from pathlib import Path

import chess.engine
import pytest

from tests.support.command import environment
from tests.support.outside import ROOT


@pytest.mark.slow
def test_the_wheel_does_everything_on_its_own(tmp_path):
    def do(*words, status=0):
        result = subprocess.run(
            words, cwd=tmp_path, env=environment(), capture_output=True, text=True
        )
        assert result.returncode == status, result.stderr
        return result.stdout

    def bring(name):
        """Copy a dependency over, so that the test needs no network."""
        for file in distribution(name).files:
            if file.parts[0] != ".." and "__pycache__" not in file.parts:
                (site / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file.locate(), site / file)

    litter = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__")
    shutil.copytree(ROOT, tmp_path / "source", ignore=litter)
    pip = sys.executable, "-m", "pip"
    do(*pip, "wheel", "--no-deps", "--no-build-isolation", "--no-index", "./source")
    shutil.rmtree(tmp_path / "source")
    venv.create(tmp_path / "env")
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    python = shutil.which("python", path=scripts)
    site = Path(do(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip())
    for name in "cloudpickle", "joblib", "pluggy", "tqdm":
        bring(name)
    do(*pip, "--python", python, "install", "--no-index", "--no-deps", *tmp_path.glob("*.whl"))
    anymove = shutil.which("anymove", path=scripts)

    with chess.engine.SimpleEngine.popen_uci(anymove, cwd=tmp_path, env=environment()) as engine:
        board = chess.Board()
        while not board.is_game_over():
            board.push(engine.play(board, chess.engine.Limit()).move)
    plugin = ROOT / "docs/examples/anymove-wildebeest/wildebeest.py"
    swap = "--plugin", plugin, "--piece", "knight=wildebeest"
    assert do(anymove, "perft", "1", *swap, "--jobs", "2") == "Nodes searched: 24\n"
    assert chess.Board(do(anymove, "positions", "tricky")).is_valid()
    do(anymove, "check", status=2)
    bring("chess")
    assert "No differences" in do(anymove, "check", "-n", "100")
    assert all((site / name / "py.typed").exists() for name in ("anymove", "anymove_plugins"))

    watch = [anymove, "watch", "--port", "0", "--no-browser"]
    with subprocess.Popen(watch, cwd=tmp_path, env=environment(), stdout=subprocess.PIPE) as server:
        try:
            address = server.stdout.readline().split()[-1].decode().rstrip("/")
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            static = ROOT / "engine/anymove/web/static"
            for file in static.rglob("*.*"):
                served = opener.open(f"{address}/{file.relative_to(static).as_posix()}")
                assert served.read() == file.read_bytes()
        finally:
            server.kill()
