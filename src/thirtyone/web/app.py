"""The routes, and the checks in front of them."""

import hashlib
import io
import logging
from pathlib import Path

import segno
import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from thirtyone.store import Store

from .address import Address
from .club import Club
from .conversation import converse
from .settings import Settings

# Python's own table of types comes from the registry on Windows, where it is often wrong.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = [
    ("content-security-policy", _POLICY),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    ("cache-control", "no-cache"),
]
PAGE = Path(__file__).parent / "page"


def make_server(settings: Settings, store: Store | None) -> uvicorn.Server:
    """A server to `run` on a socket from `listen`."""
    config = uvicorn.Config(
        _guarded(_make_app(Club(settings, store)), settings.address),
        ws="websockets-sansio",
        ws_max_size=settings.message_bytes,
        ws_ping_interval=10,
        ws_ping_timeout=10,
        ws_per_message_deflate=False,
        limit_concurrency=2 * settings.connections,
        timeout_graceful_shutdown=2,
        lifespan="off",
        headers=_HEADERS,
        server_header=False,
        proxy_headers=False,
        access_log=False,  # Addresses hold tokens.
        log_level=logging.ERROR,
    )
    return uvicorn.Server(config)


def _make_app(club: Club) -> Starlette:
    # Read once, so that an upgrade on disk cannot give a running server another version's page.
    files = {
        file.name: file.read_bytes() for file in sorted(PAGE.iterdir()) if file.suffix in _TYPES
    }
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:12]

    async def page(request: Request) -> Response:
        name = request.path_params.get("name", "index.html")
        if name not in files:
            return PlainTextResponse("Not Found", 404)
        return Response(files[name], media_type=_TYPES[Path(name).suffix])

    async def qr(request: Request) -> Response:
        invite = request.path_params["invite"]
        if not club.is_open(invite):
            return PlainTextResponse("Not Found", 404)
        # `make` could choose Micro QR, which phones do not read.
        code = segno.make_qr(f"{club.settings.address.url}?table={invite}")
        code.save(picture := io.BytesIO(), kind="svg", light="white", omitsize=True)
        return Response(picture.getvalue(), media_type=_TYPES[".svg"])

    async def talk(socket: WebSocket) -> None:
        await converse(socket, club, version)

    routes = [Route("/", page), Route("/page/{name}", page), Route("/qr/{invite}", qr)]
    return Starlette(routes=[*routes, WebSocketRoute("/ws", talk)])


def _guarded(app: ASGIApp, address: Address) -> ASGIApp:
    """`app`, closed to other sites. Browsers let any page open a WebSocket to anywhere."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin", "")
        known = address.answers_to(host)
        if scope["type"] == "websocket" and not (known and address.trusts(origin, host)):
            await send({"type": "websocket.close"})
        elif known:
            await app(scope, receive, send)
        else:
            advice = "This server does not answer to that name; see --lan and --public-url."
            await PlainTextResponse(advice, 400)(scope, receive, send)

    return guard
