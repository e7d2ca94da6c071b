"""As much of HTTP/1.1 as one page needs: a request is read, and a response is written."""

import json
import re
from http import HTTPStatus
from typing import BinaryIO, NamedTuple

from anymove.board.errors import AnymoveError, quote
from anymove.board.limits import MAX_RECORD_BYTES

MAX_HEAD_BYTES = 1 << 16

_REQUEST_LINE = re.compile(r"([!-~]+) ([!-~]+) HTTP/1\.[01]")
_HEADER_NAME = re.compile(r"[!-9;-~]+")
_LONGEST_LENGTH = 20
_SAFETY_HEADERS = {
    "Cache-Control": "no-store",
    "Connection": "close",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class RequestError(AnymoveError):
    """A request that is refused, with its status and any headers that the status calls for."""

    def __init__(
        self, message: str, status: HTTPStatus = HTTPStatus.BAD_REQUEST, **headers: str
    ) -> None:
        super().__init__(message)
        self.status = status
        self.headers = headers


class Head(NamedTuple):
    """A request up to its body. The names of the headers are in lower case."""

    method: str
    path: str
    headers: dict[str, str]


class Response(NamedTuple):
    status: HTTPStatus
    media_type: str
    body: bytes
    headers: dict[str, str]

    def encode(self, *, with_body: bool = True) -> bytes:
        headers = {"Content-Type": self.media_type, "Content-Length": str(len(self.body))}
        lines = [f"HTTP/1.1 {self.status.value} {self.status.phrase}"]
        lines += map(": ".join, (headers | _SAFETY_HEADERS | self.headers).items())
        return "\r\n".join([*lines, "", ""]).encode() + (self.body if with_body else b"")


def json_response(value: object, status: HTTPStatus = HTTPStatus.OK, **headers: str) -> Response:
    return Response(status, "application/json", json.dumps(value).encode(), headers)


def read_head(stream: BinaryIO) -> Head:
    first, *lines = _read_lines(stream) or [""]
    if not (match := _REQUEST_LINE.fullmatch(first)):
        raise RequestError(f"{quote(first)} is not a request line of HTTP/1.1")
    headers: dict[str, str] = {}
    for line in lines:
        name, colon, value = line.partition(":")
        if not colon or not _HEADER_NAME.fullmatch(name):
            raise RequestError(f"{quote(line)} is not a header")
        name, value = name.lower(), value.strip(" \t")
        # Joined, a repeated Host, Origin or Content-Length fails its own check.
        headers[name] = f"{headers[name]}, {value}" if name in headers else value
    return Head(match[1], match[2].partition("?")[0], headers)


def _read_lines(stream: BinaryIO) -> list[str]:
    lines: list[str] = []
    room = MAX_HEAD_BYTES
    while (line := stream.readline(room)).endswith(b"\n"):
        room -= len(line)
        if not (text := line.rstrip(b"\r\n").decode("latin-1")):
            return lines
        lines.append(text)
    if len(line) == room:
        raise RequestError(
            "the request line and headers are longer than the limit of 64 KiB",
            HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE,
        )
    raise RequestError("the request ends before its headers do")


def body_length(head: Head) -> int:
    """The length that a request declares, checked before any of its body is read."""
    if "transfer-encoding" in head.headers:
        raise RequestError(
            "a body needs a Content-Length, not a Transfer-Encoding", HTTPStatus.LENGTH_REQUIRED
        )
    digits = head.headers.get("content-length", "0")
    if not (digits.isascii() and digits.isdigit()):
        raise RequestError(f"the Content-Length {quote(digits)} is not a whole number")
    if len(digits) > _LONGEST_LENGTH or int(digits) > MAX_RECORD_BYTES:
        raise RequestError(
            "the request is larger than the limit of 1 MiB", HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        )
    return int(digits)


def read_body(stream: BinaryIO, length: int) -> bytes:
    body = stream.read(length)
    if len(body) < length:
        raise RequestError(f"the body ends after {len(body)} of its Content-Length of {length}")
    return body
