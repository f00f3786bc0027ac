"""What a page may ask and what it is sent, with no transport."""

from .encode import Options, welcome
from .service import Client, Service, digest

__all__ = ["Client", "Options", "Service", "digest", "welcome"]
