"""Serves the page and its requests on loopback, to whoever holds the token.

The token keeps out other users of the machine. The check of Host keeps out a site that has pointed its own name at
127.0.0.1, and that of Origin one on another local port, to which a browser would lend the cookie.
"""

from __future__ import annotations

import asyncio
import secrets
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from weft.dev import rpc
from weft.dev.rpc import RpcError

Call = Callable[[str, object], Awaitable[Any]]

_PAGE = Path(__file__).parent / "page"
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_SECONDS_TO_SEND = 10


class Server:
    def __init__(self, port: int, call: Call) -> None:
        """Raises `OSError` if the port is taken."""
        self._socket = socket.create_server(("127.0.0.1", port))
        self._call = call
        self._token = secrets.token_urlsafe(24)
        port = self._socket.getsockname()[1]
        self._hosts = (f"127.0.0.1:{port}", f"localhost:{port}")
        # Browsers share a host's cookies among its ports.
        self._cookie = f"weft_dev_{port}"
        self.address = f"http://{self._hosts[0]}/?token={self._token}"

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            self._admit(request)
            return await handler(request)

        app = web.Application(middlewares=[guard], client_max_size=rpc.MAX_REQUEST + 1)
        app.add_routes([web.post("/rpc", self._answer), web.get("/{name:.*}", _page_file)])
        app.on_response_prepare.append(_add_headers)
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        assert runner.server
        listener = await asyncio.get_running_loop().create_server(runner.server, sock=self._socket)
        try:
            yield
        finally:
            # Open requests are not waited for, since their answers would come from a game that is being stopped.
            listener.close()

    def _admit(self, request: web.Request) -> None:
        host = request.headers.get("Host")
        if host not in self._hosts:
            raise web.HTTPForbidden(text=f"This server answers only to the name {self._hosts[0]}.\n")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise web.HTTPForbidden(text="Pages of other origins may not use the inspector.\n")
        if request.method == "GET" and request.path == "/" and self._is_token(request.query.get("token", "")):
            # A browser keeps the fragment, since this address has none.
            redirect = web.HTTPSeeOther("/")
            redirect.set_cookie(self._cookie, self._token, httponly=True, samesite="Strict")
            raise redirect
        scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
        if not self._is_token(bearer if scheme.lower() == "bearer" else request.cookies.get(self._cookie, "")):
            raise web.HTTPForbidden(text="Open the address that `weft dev` printed. Its token is new at each start.\n")

    def _is_token(self, text: str) -> bool:
        return text.isascii() and secrets.compare_digest(text, self._token)

    async def _answer(self, http: web.Request) -> web.Response:
        try:
            request = rpc.parse_request(await _read_body(http))
        except RpcError as error:
            return _reply(None, error=error.as_json())
        try:
            outcome = {"result": await self._call(request["method"], request.get("params"))}
        except RpcError as error:
            outcome = {"error": error.as_json()}
        except OSError as error:
            outcome = {"error": RpcError(rpc.REFUSED, str(error)).as_json()}
        return _reply(request["id"], **outcome) if "id" in request else web.Response(status=204)


async def _read_body(request: web.Request) -> bytes:
    if (request.content_length or 0) > rpc.MAX_REQUEST:
        raise rpc.too_long()
    try:
        return await asyncio.wait_for(request.read(), _SECONDS_TO_SEND)
    except web.HTTPRequestEntityTooLarge:
        raise rpc.too_long() from None
    except (asyncio.TimeoutError, ConnectionError):
        raise web.HTTPRequestTimeout(text="The request was only partly sent.\n") from None


def _reply(request_id: object, **outcome: object) -> web.Response:
    return web.json_response({"jsonrpc": "2.0", "id": request_id, **outcome})


async def _page_file(request: web.Request) -> web.Response:
    """A name is only ever compared with those of the page's files, and never opened."""
    files = {path.relative_to(_PAGE).as_posix(): path for path in _PAGE.rglob("*") if path.suffix in _TYPES}
    path = files.get(request.match_info["name"] or "index.html")
    if path is None:
        raise web.HTTPNotFound
    return web.Response(body=path.read_bytes(), headers={"Content-Type": _TYPES[path.suffix]})


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
