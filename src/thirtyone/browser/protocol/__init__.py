"""What a page may ask and what it is sent, with no transport."""

from .messages import Closed, Message, Welcome, encode
from .options import ServiceOptions, welcome
from .requests import digest
from .room import Client
from .service import Service

__all__ = [
    "Client",
    "Closed",
    "Message",
    "Service",
    "ServiceOptions",
    "Welcome",
    "digest",
    "encode",
    "welcome",
]
