"""The page's files and routes over HTTP, on loopback only."""

import errno
import io
import json
import os
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import Any

from anymove.board.errors import AnymoveError, OptionError, PluginError, quote, shorten
from anymove.board.limits import MAX_RECORD_BYTES
from anymove.web.api import Api
from anymove.web.fields import RequestError

LOOPBACK = "127.0.0.1"
PATIENCE_SECONDS = 10.0
MAX_HEAD_BYTES = 1 << 16

_STATIC = Path(__file__).with_name("static")
# Not from `mimetypes`, which on Windows may call a script plain text.
_MEDIA_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
}
_SAFETY_HEADERS = {
    "Cache-Control": "no-store",
    "Connection": "close",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_HEAD_TOO_LONG = "the request has over 100 headers, or over 64 KiB of them"


class Server(ThreadingHTTPServer):
    """`patience` is how long a client may take to send its request, and again to take the reply."""

    request_queue_size = 128
    # On Windows the same option would let two servers share a port.
    allow_reuse_address = os.name == "posix"
    # `HTTPServer` would also look up the machine's name, which can stall for half a minute.
    server_bind = TCPServer.server_bind

    def __init__(self, api: Api, port: int, patience: float = PATIENCE_SECONDS) -> None:
        try:
            super().__init__((LOOPBACK, port), _Handler)
        except OSError as error:
            in_use = error.errno == errno.EADDRINUSE
            problem = "is in use" if in_use else f"cannot be opened ({error.strerror})"
            raise OptionError(
                f"port {port} {problem}; choose another with --port, or --port 0 for any free one"
            ) from None
        self.api, self.patience, port = api, patience, self.server_address[1]
        self.url = f"http://{LOOPBACK}:{port}/"
        names = [LOOPBACK, "localhost"]
        self.hosts = [f"{name}:{port}" for name in names] + (names if port == 80 else [])
        # All are read in advance, so no part of a request ever reaches the file system.
        self.files = {
            f"/{path.relative_to(_STATIC).as_posix()}": (media_type, path.read_bytes())
            for suffix, media_type in _MEDIA_TYPES.items()
            for path in _STATIC.rglob(f"*.{suffix}")
        }
        self.files["/"] = self.files["/index.html"]


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = default_request_version = request_version = "HTTP/1.1"
    command = requestline = ""

    def handle(self) -> None:
        self.rfile = incoming = io.BufferedReader(_Deadline(self.connection, self.server.patience))
        with suppress(OSError, RequestError):  # The client has gone, or never spoke.
            # A browser opens spare connections, and would take a refusal for its next reply.
            incoming.peek(1)
            try:
                self.handle_one_request()
            except RequestError as error:
                self._refuse(error.status, str(error), **error.headers)
            except AnymoveError as error:
                self._refuse(422 if isinstance(error, PluginError) else 400, str(error))
            self.connection.shutdown(socket.SHUT_WR)
            # Closing on unread bytes resets the connection, and the client would lose the refusal.
            while incoming.read1():
                pass

    def __getattr__(self, name: str) -> Callable[[], None]:
        """Every `do_METHOD` is `_answer`, so that an unknown method gets 405 like a wrong one."""
        if not name.startswith("do_"):
            raise AttributeError(name)
        return self._answer

    def _answer(self) -> None:
        self._check_head()
        length, path = self._body_length(), self.path.partition("?")[0]
        route = self.server.api.routes.get(path)
        if not route and path not in self.server.files:
            raise RequestError(f"there is nothing at {quote(path)}", HTTPStatus.NOT_FOUND)
        allowed = ["POST"] if route and route.fields else ["GET", "HEAD"]
        if self.command not in allowed:
            message = f"{path} takes the method {allowed[0]}, not {quote(self.command)}"
            raise RequestError(message, HTTPStatus.METHOD_NOT_ALLOWED, Allow=", ".join(allowed))
        if not route:
            return self._send(200, *self.server.files[path])
        if len(body := self.rfile.read(length)) < length:
            raise RequestError(f"the body ends after {len(body)} of its Content-Length of {length}")
        answer = self.server.api.answer(route, body)
        return self._send(200, "application/json", json.dumps(answer).encode())

    def _check_head(self) -> None:
        if sum(len(name + value) for name, value in self.headers.raw_items()) > MAX_HEAD_BYTES:
            raise RequestError(_HEAD_TOO_LONG, HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)
        if self.headers.get_payload():
            raise RequestError("a line before the body is not a header")
        # Any site that the user visits can send requests here, even under its own host name.
        host, origin, hosts = self._header("Host"), self._header("Origin"), self.server.hosts
        if not host:
            raise RequestError("the request has no Host header")
        if host.lower() not in hosts:
            message = f"the Host {quote(host)} is foreign; use {hosts[0]}"
            raise RequestError(message, HTTPStatus.FORBIDDEN)
        if "Origin" in self.headers and origin.lower() not in (f"http://{own}" for own in hosts):
            raise RequestError(f"the Origin {quote(origin)} is foreign", HTTPStatus.FORBIDDEN)

    def _body_length(self) -> int:
        if "Transfer-Encoding" in self.headers:
            message = "a body needs a Content-Length, not a Transfer-Encoding"
            raise RequestError(message, HTTPStatus.LENGTH_REQUIRED)
        digits = self._header("Content-Length") or "0"
        if not (digits.isascii() and digits.isdigit()):
            raise RequestError(f"the Content-Length {quote(digits)} is not a whole number")
        if float(digits) > MAX_RECORD_BYTES:  # `int` refuses thousands of digits.
            message = "the request is larger than the limit of 1 MiB"
            raise RequestError(message, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return int(float(digits))

    def _header(self, name: str) -> str:
        """Repeats are joined, which makes them fail the header's check."""
        return ", ".join(self.headers.get_all(name, [])).strip()

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """Give the refusals of `http.server` the form and the statuses of ours."""
        if code in (HTTPStatus.REQUEST_URI_TOO_LONG, HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE):
            raise RequestError(_HEAD_TOO_LONG, HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)
        raise RequestError(f"the request is not HTTP/1.1: {shorten(str(message))}")

    def _refuse(self, status: int, message: str, **headers: str) -> None:
        self._send(status, "application/json", json.dumps({"error": message}).encode(), **headers)

    def _send(self, status: int, media_type: str, body: bytes, **headers: str) -> None:
        self.connection.settimeout(self.server.patience)
        self.send_response_only(status)
        headers |= {"Content-Type": media_type, "Content-Length": str(len(body))}
        for name, value in (headers | _SAFETY_HEADERS).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)


class _Deadline(io.RawIOBase):
    """One deadline for all reads, so that a trickle of bytes cannot hold a thread."""

    def __init__(self, connection: socket.socket, seconds: float) -> None:
        self._connection = connection
        self._end = time.monotonic() + seconds

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if (left := self._end - time.monotonic()) > 0:
            self._connection.settimeout(left)
            with suppress(TimeoutError):
                return self._connection.recv_into(buffer)
        raise RequestError("the request took too long to arrive", HTTPStatus.REQUEST_TIMEOUT)
