"""Running the real executable."""

import os
import shutil
import subprocess
import sysconfig

ANYMOVE = shutil.which("anymove", path=sysconfig.get_path("scripts"))


def environment(**extra):
    """Without PYTHONUNBUFFERED, which would hide a missing flush."""
    unwanted = "PYTHONUNBUFFERED", "ANYMOVE_PLUGINS"
    kept = {name: value for name, value in os.environ.items() if name not in unwanted}
    return kept | {"PYTHONIOENCODING": "utf-8"} | {name: str(v) for name, v in extra.items()}


def run(*words, status=0, stdin="", env=None, **options):
    """Run a command to its end, and check its exit status and that it showed no traceback."""
    result = subprocess.run(
        [ANYMOVE, *map(str, words)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=environment(**(env or {})),
        timeout=180,
        **options,
    )
    assert "Traceback" not in result.stderr, result.stderr
    assert result.returncode == status, result.stderr + result.stdout
    return result


def refusal(*words, **options):
    """The message of a command that must end with status 2."""
    return run(*words, status=2, **options).stderr


def start(*words, env=None, **options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [ANYMOVE, *map(str, words)]
    return subprocess.Popen(command, env=environment(**(env or {})), **pipes | options)
