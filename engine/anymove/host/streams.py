"""Keeping plugins off the standard streams, which carry results or a protocol."""

import os
import sys
from typing import BinaryIO


def reserve_output() -> BinaryIO:
    """Take standard output for ourselves. Whatever else is printed goes to standard error.

    The descriptor itself is moved, which also covers C extensions and child processes.
    """
    for descriptor in 0, 1, 2:  # A GUI or a service may start us with some of them closed.
        try:
            os.fstat(descriptor)
        except OSError:
            os.open(os.devnull, os.O_RDWR)
    if sys.stderr is None:
        sys.stderr = open(2, "w", errors="backslashreplace", closefd=False)  # noqa: SIM115
    reserved = os.dup(1)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return open(reserved, "wb")


def reserve_input() -> BinaryIO:
    """Take standard input for ourselves, so that a plugin's `input()` cannot eat a command."""
    reserved = os.dup(0)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return open(reserved, "rb")
