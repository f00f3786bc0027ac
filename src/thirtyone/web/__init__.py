"""The table in the browser: a Starlette server, and the page in `page/`."""

from .address import Address, listen
from .app import make_server
from .settings import Settings

__all__ = ["Address", "Settings", "listen", "make_server"]
