"""From the bytes of a request to the bytes of its response, with no socket in sight."""

from http import HTTPStatus
from importlib.resources import files
from typing import BinaryIO

from anymove.board.errors import AnymoveError, PluginError, quote
from anymove.web.api import Api
from anymove.web.messages import (
    Head,
    RequestError,
    Response,
    body_length,
    json_response,
    read_body,
    read_head,
)

LOOPBACK = "127.0.0.1"

_HTTP_PORT = 80
# Not from `mimetypes`, which on Windows may call a script plain text.
_MEDIA_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
}


class Site:
    def __init__(self, api: Api, port: int) -> None:
        self._api = api
        self._files = _load_files()
        self._hosts = [f"{LOOPBACK}:{port}", f"localhost:{port}"]
        if port == _HTTP_PORT:
            self._hosts += [LOOPBACK, "localhost"]

    def respond(self, request: BinaryIO) -> bytes:
        head = None
        try:
            head = read_head(request)
            response = self._route(head, request)
        except RequestError as error:
            response = json_response({"error": str(error)}, error.status, **error.headers)
        except PluginError as error:
            response = json_response({"error": str(error)}, HTTPStatus.UNPROCESSABLE_ENTITY)
        except AnymoveError as error:
            response = json_response({"error": str(error)}, HTTPStatus.BAD_REQUEST)
        return response.encode(with_body=head is None or head.method != "HEAD")

    def _route(self, head: Head, request: BinaryIO) -> Response:
        self._check_sender(head)
        length = body_length(head)
        if file := self._files.get(head.path):
            _check_method(head, "GET")
            return file
        if route := self._api.routes.get(head.path):
            _check_method(head, route.method)
            return json_response(self._api.answer(route, read_body(request, length)))
        raise RequestError(f"there is nothing at {quote(head.path)}", HTTPStatus.NOT_FOUND)

    def _check_sender(self, head: Head) -> None:
        """Any site that the user visits can send requests here, even under its own name."""
        host, origin = head.headers.get("host"), head.headers.get("origin")
        if host is None:
            raise RequestError("the request has no Host header")
        if host.lower() not in self._hosts:
            raise RequestError(
                f"the Host {quote(host)} is foreign; use {self._hosts[0]}", HTTPStatus.FORBIDDEN
            )
        if origin is not None and origin.lower() not in (f"http://{own}" for own in self._hosts):
            raise RequestError(f"the Origin {quote(origin)} is foreign", HTTPStatus.FORBIDDEN)


def _check_method(head: Head, method: str) -> None:
    allowed = ("GET", "HEAD") if method == "GET" else (method,)
    if head.method not in allowed:
        raise RequestError(
            f"{head.path} takes the method {method}, not {quote(head.method)}",
            HTTPStatus.METHOD_NOT_ALLOWED,
            Allow=", ".join(allowed),
        )


def _load_files() -> dict[str, Response]:
    """All are read in advance, so no part of a request ever reaches the file system."""
    loaded = {
        f"/{file.name}": Response(HTTPStatus.OK, media_type, file.read_bytes(), {})
        for file in (files("anymove.web") / "static").iterdir()
        if (media_type := _MEDIA_TYPES.get(file.name.rpartition(".")[2]))
    }
    return loaded | {"/": loaded["/index.html"]}
