"""A process that has imported anymove, and forks for each command that a test gives it.

Imports are most of what a short command costs. A request is one line of JSON, and its answer is
the exit status. The command's three streams are files in a folder that the request names.
"""

import json
import os
import pkgutil
import signal
import sys
from importlib import import_module

import anymove
import anymove_plugins
from anymove.cli.main import main


def wait_for_a_command():
    """This returns only in a child, which then runs and ends as the real executable does."""
    while line := sys.stdin.buffer.raw.readline():
        words, cwd, folder, seconds = json.loads(line)
        if child := os.fork():
            os.write(1, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
            continue
        for descriptor, mode in enumerate(["rb", "wb", "wb"]):
            with open(os.path.join(folder, str(descriptor)), mode) as file:
                os.dup2(file.fileno(), descriptor)
        os.chdir(cwd)
        signal.alarm(seconds)
        sys.argv = ["anymove", *words]
        return
    sys.exit()


if __name__ == "__main__":
    for package in anymove, anymove_plugins:
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if ".kernel." not in module.name and "__main__" not in module.name:
                import_module(module.name)
    wait_for_a_command()
    sys.exit(main())
