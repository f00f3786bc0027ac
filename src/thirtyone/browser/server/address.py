"""Where the server is reached, and so which `Host` and `Origin` headers to believe."""

import ipaddress
import re
import socket
from dataclasses import dataclass

from thirtyone.engine import ParseError, quote

_HOST = r"(?P<name>[a-z0-9._-]+|\[[0-9a-f:.]+\])(?::(?P<port>[0-9]{1,5}))?"
_URL = re.compile(rf"(?P<scheme>https?)://{_HOST}(?P<path>(?:/[\w.~%-]+)*)/?", re.I | re.A)
_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
BACKLOG = 2048
"""After a restart, every page comes back at once."""


@dataclass(frozen=True)
class Address:
    port: int
    lan: str | None = None
    """This machine's address on the local network, if the server is open to it."""
    public: str | None = None
    """The address of a reverse proxy, as `public_url` spells it."""

    @property
    def url(self) -> str:
        """What the links that players share begin with."""
        return self.public or f"http://{self.lan or '127.0.0.1'}:{self.port}/"

    @property
    def local(self) -> bool:
        return not (self.lan or self.public)

    def is_proxy(self, peer: str) -> bool:
        """Whether to believe a connection from `peer` when it says whom it speaks for."""
        return self.public is not None and peer == "127.0.0.1"

    def answers_to(self, host: str) -> bool:
        """Whether `host` is this server's, and not a name that another site has pointed here."""
        name = _name(host)
        if name in _LOOPBACK or (self.public and name == _name(self.public.split("/")[2])):
            return True
        # A machine may have several addresses, and only a name can be pointed elsewhere.
        return self.lan is not None and _is_ip(name)

    def trusts(self, origin: str, host: str) -> bool:
        """Whether a page from `origin` is this server's own."""
        if self.public and origin == "/".join(self.public.split("/")[:3]):
            return True
        return origin == f"http://{host.lower()}"


def public_url(text: str) -> str:
    """`text` spelled as a browser would, and ending in a slash."""
    url = _URL.fullmatch(text.strip())
    if not url or int(url["port"] or 0) > 65535:
        raise ParseError(f"--public-url must be like https://cards.example.org/, not {quote(text)}")
    scheme = url["scheme"].lower()
    usual = "443" if scheme == "https" else "80"
    port = "" if url["port"] in (None, usual) else f":{url['port']}"
    return f"{scheme}://{url['name'].lower()}{port}{url['path']}/"


def visitor_of(forwarded_for: str) -> str | None:
    """The address that a proxy put last in that header. A home has a whole IPv6 network."""
    try:
        address = ipaddress.ip_address(forwarded_for.rpartition(",")[2].strip())
    except ValueError:
        return None
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)


def lan_addresses() -> list[str]:
    """This machine's addresses on the networks that are up, that of its default route first."""
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET and not each.address.startswith("127.")
    ]
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        # Connecting a UDP socket only looks up a route; nothing is sent. The address is one
        # that is reserved for documentation.
        probe.connect_ex(("192.0.2.1", 9))
        routed = probe.getsockname()[0]
    return sorted(found, key=lambda each: (each != routed, each.startswith("169.254.")))


def listen(port: int, *, lan: bool = False) -> socket.socket:
    server = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=BACKLOG)
    # asyncio sets this only on sockets of its own. Without it a message can wait 40 ms.
    server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return server


def _name(host: str) -> str:
    found = re.fullmatch(_HOST, host.lower())
    return found["name"] if found else ""


def _is_ip(name: str) -> bool:
    try:
        ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return False
    return True
