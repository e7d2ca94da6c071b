"""The sockets: a thread and a deadline for each connection, on loopback only."""

import errno
import io
import os
import socket
import socketserver
import time
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from anymove.board.errors import OptionError
from anymove.web.api import Api
from anymove.web.messages import RequestError
from anymove.web.site import LOOPBACK, Site

PATIENCE_SECONDS = 10.0


class Server(socketserver.ThreadingTCPServer):
    """`patience` is how long a client may take to send its request, and again to take the reply."""

    daemon_threads = True
    request_queue_size = 128
    # On Windows the same option would let two servers share a port.
    allow_reuse_address = os.name == "posix"

    def __init__(self, api: Api, port: int, patience: float = PATIENCE_SECONDS) -> None:
        try:
            super().__init__((LOOPBACK, port), socketserver.BaseRequestHandler)
        except OSError as error:
            in_use = error.errno == errno.EADDRINUSE
            problem = "is in use" if in_use else f"cannot be opened ({error.strerror})"
            raise OptionError(
                f"port {port} {problem}; choose another with --port, or --port 0 for any free one"
            ) from None
        port = self.server_address[1]
        self.url = f"http://{LOOPBACK}:{port}/"
        self._site = Site(api, port)
        self._patience = patience

    def finish_request(self, request: Any, client_address: object) -> None:
        with suppress(OSError, RequestError):  # The client has gone, or never spoke.
            incoming = io.BufferedReader(_Incoming(request, self._patience))
            # A browser opens spare connections, and would take a refusal for its next reply.
            if incoming.peek(1):
                self._send(request, self._site.respond(incoming))

    def _send(self, connection: socket.socket, response: bytes) -> None:
        connection.settimeout(self._patience)
        connection.sendall(response)
        connection.shutdown(socket.SHUT_WR)
        # Closing on unread bytes resets the connection, and the client would lose the refusal.
        rest = _Incoming(connection, self._patience)
        while rest.read(io.DEFAULT_BUFFER_SIZE):
            pass


class _Incoming(io.RawIOBase):
    """One deadline for all reads, so that a trickle of bytes cannot hold a thread."""

    def __init__(self, connection: socket.socket, seconds: float) -> None:
        self._connection = connection
        self._deadline = time.monotonic() + seconds

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if (left := self._deadline - time.monotonic()) > 0:
            self._connection.settimeout(left)
            with suppress(TimeoutError):
                return self._connection.recv_into(buffer)
        raise RequestError("the request took too long to arrive", HTTPStatus.REQUEST_TIMEOUT)
