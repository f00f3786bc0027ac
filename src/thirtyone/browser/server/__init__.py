"""The table in the browser: a Starlette server, which is the protocol's transport."""

from .address import Address, listen
from .server import Server
from .settings import Settings

__all__ = ["Address", "Server", "Settings", "listen"]
