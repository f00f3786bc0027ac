"""What a page may ask and what it is sent, with no transport."""

from .encode import Options, welcome
from .requests import digest
from .room import Client
from .service import Service

__all__ = ["Client", "Options", "Service", "digest", "welcome"]
