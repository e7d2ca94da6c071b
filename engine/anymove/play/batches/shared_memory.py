"""Memory that the workers on one machine share. Linux frees it however they end."""

import os
import sys
import weakref
from contextlib import suppress
from mmap import mmap


class SharedMemory:
    """Zeroed bytes, which a copy in another process can open while the original lives."""

    def __init__(self, size: int) -> None:
        self._name, self._path = f"anymove-{os.urandom(16).hex()}", ""
        if sys.platform == "linux":
            with suppress(OSError, AttributeError):  # Some builds of Python have no memfd.
                mmap(-1, size).close()  # This refuses more than the machine has; a file does not.
                descriptor = os.memfd_create(self._name)
                weakref.finalize(self, os.close, descriptor)
                os.ftruncate(descriptor, size)
                self._path = f"/proc/{os.getpid()}/fd/{descriptor}"

    def open(self) -> mmap | None:
        """None where it is out of reach, as on another machine of a cluster."""
        with suppress(OSError):
            if self._name in os.readlink(self._path):
                with open(self._path, "r+b") as file:
                    return mmap(file.fileno(), 0)
        return None
