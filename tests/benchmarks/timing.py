"""Timing a whole process, on one core where the system lets us say so."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from tests.support.command import environment

PEERS = Path(__file__).parent / "peers"


class Run(NamedTuple):
    seconds: float
    output: str
    megabytes: float


def peer(script, *words):
    return [sys.executable, PEERS / f"{script}.py", *words]


def launch(command, cores=1):
    env = environment()
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # Users have their bytecode cached.

    def pin():
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])

    return subprocess.Popen(
        list(map(str, command)),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=env,
        text=True,
        preexec_fn=pin if hasattr(os, "sched_setaffinity") else None,
    )


def timed(command, cores=1):
    began = time.perf_counter()
    with launch(command, cores) as process:
        process.stdin.close()
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return Run(time.perf_counter() - began, output, megabytes)


def conversation(command, exchanges):
    """Send each text, and wait for a line that starts as given. The output is those lines."""
    began = time.perf_counter()
    replies = []
    with launch(command) as process:
        for text, awaited in exchanges:
            process.stdin.write(text)
            process.stdin.flush()
            replies.append(next(line for line in process.stdout if line.startswith(awaited)))
        seconds = time.perf_counter() - began
    return Run(seconds, "".join(replies), 0)


def best_of(rounds, *contestants):
    """Take turns, so that a busy spell falls on all alike, and keep each one's quickest run."""
    results = [[contestant() for contestant in contestants] for _ in range(rounds)]
    return [min(runs) for runs in zip(*results, strict=True)]
