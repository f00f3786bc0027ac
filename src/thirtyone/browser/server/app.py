"""The routes, and the checks in front of them."""

import hashlib
import io
from collections.abc import Awaitable, Callable
from functools import lru_cache
from pathlib import Path
from time import monotonic
from urllib.parse import quote

import segno
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from thirtyone.browser.protocol import Service, ServiceOptions, Welcome, digest, welcome

from .connections import Connections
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
HEADERS = [
    ("content-security-policy", _POLICY),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    ("cache-control", "no-cache"),
]
_LONGEST_TOKEN = 64
PAGE = Path(__file__).parents[1] / "page"


def make_app(
    service: Service,
    options: ServiceOptions,
    talk: Callable[[WebSocket, Welcome], Awaitable[None]],
) -> ASGIApp:
    # Read once, so that an upgrade on disk cannot give a running server another version's page.
    files = {
        file.name: file.read_bytes() for file in sorted(PAGE.iterdir()) if file.suffix in _TYPES
    }
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:12]
    greeting = welcome(options, version)

    async def page(request: Request) -> Response:
        name = request.path_params.get("name", "index.html")
        if name not in files:
            return PlainTextResponse("Not Found", 404)
        return Response(files[name], media_type=_TYPES[Path(name).suffix])

    async def qr(request: Request) -> Response:
        invite = request.path_params["invite"]
        if digest(invite) not in service.rooms:
            return PlainTextResponse("Not Found", 404)
        return Response(_qr_code(f"{options.url}?table={invite}"), media_type=_TYPES[".svg"])

    async def name_qr(request: Request) -> Response:
        # Anyone can make up a token, and drawing its code takes as long as opening a table.
        token, limit = request.path_params["token"], request.scope["connection"].visitor.openings
        if len(token) > _LONGEST_TOKEN or limit.wait:
            return PlainTextResponse("Not Found", 404)
        limit.spend()
        return Response(_qr_code(f"{options.url}?name={quote(token)}"), media_type=_TYPES[".svg"])

    async def socket(socket: WebSocket) -> None:
        await talk(socket, greeting)

    routes = [Route("/", page), Route("/page/{name}", page), Route("/qr/{invite}", qr)]
    return Starlette(
        routes=[*routes, Route("/qr/name/{token}", name_qr), WebSocketRoute("/ws", socket)]
    )


@lru_cache(1000)
def _qr_code(link: str) -> bytes:
    code = segno.make_qr(link)  # `make` could choose Micro QR, which phones do not read.
    code.save(picture := io.BytesIO(), kind="svg", light="white", omitsize=True)
    return picture.getvalue()


def guarded(app: ASGIApp, settings: Settings, connections: Connections) -> ASGIApp:
    """`app`, closed to other sites. Browsers let any page open a WebSocket to anywhere."""
    address = settings.address

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        connection = connections.of_request(scope, ",".join(headers.getlist("x-forwarded-for")))
        if connection:
            connection.deadline = monotonic() + settings.first_word
            await connection.wait_its_turn()
        host, origin = headers.get("host", ""), headers.get("origin", "")
        # One who has hung up is refused too, as uvicorn logs an error for an unanswered request.
        known = connection and connection.open and address.answers_to(host)
        if scope["type"] == "websocket" and not (known and address.trusts(origin, host)):
            await send({"type": "websocket.close"})
        elif known:
            await app({**scope, "connection": connection}, receive, send)
        else:
            advice = "This server does not answer to that name; see --lan and --public-url."
            await PlainTextResponse(advice, 400)(scope, receive, send)

    return guard
