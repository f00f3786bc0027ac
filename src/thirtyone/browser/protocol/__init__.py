"""What a page may ask and what it is sent, with no transport."""

from .messages import Closed, Message, encode
from .options import Options, welcome
from .requests import digest
from .room import Client
from .service import Service

__all__ = ["Client", "Closed", "Message", "Options", "Service", "digest", "encode", "welcome"]
