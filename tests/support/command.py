"""Running the real executable, or a fork that spares its imports."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from functools import cache
from pathlib import Path

ANYMOVE = shutil.which("anymove", path=sysconfig.get_path("scripts"))
SECONDS = 180


def environment(**extra):
    """Without PYTHONUNBUFFERED, which would hide a missing flush."""
    unwanted = "PYTHONUNBUFFERED", "ANYMOVE_PLUGINS", "PYTEST_CURRENT_TEST"
    kept = {name: value for name, value in os.environ.items() if name not in unwanted}
    return kept | {"PYTHONIOENCODING": "utf-8"} | {name: str(v) for name, v in extra.items()}


_USUAL = environment()


def run(*words, status=0, stdin="", env=None, **options):
    """Run a command to its end, and check its exit status and that it showed no traceback."""
    words, env = [*map(str, words)], environment(**(env or {}))
    # What depends on the environment, on a pipe or on a fresh process gets the real executable.
    if sys.platform == "linux" and env == _USUAL and not stdin and set(options) <= {"cwd"}:
        result = _forked(words, options.get("cwd") or os.getcwd())
    else:
        options |= {"input": stdin, "encoding": "utf-8", "env": env, "timeout": SECONDS}
        result = subprocess.run([ANYMOVE, *words], capture_output=True, **options)
    assert "Traceback" not in result.stderr, result.stderr
    assert result.returncode == status, result.stderr + result.stdout
    return result


def _forked(words, cwd):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "0").touch()
        print(json.dumps([words, str(cwd), folder, SECONDS]), file=_forker().stdin, flush=True)
        status = int(_forker().stdout.readline())
        texts = (Path(folder, name).read_text("utf-8") for name in "12")
        return subprocess.CompletedProcess(words, status, *texts)


@cache
def _forker():
    command = sys.executable, "-P", Path(__file__).with_name("forker.py")
    pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    return subprocess.Popen(command, env=_USUAL, text=True, **pipes)


def refusal(*words, **options):
    """The message of a command that must end with status 2."""
    return run(*words, status=2, **options).stderr


def start(*words, env=None, **options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [ANYMOVE, *map(str, words)]
    return subprocess.Popen(command, env=environment(**(env or {})), **pipes | options)
