"""`thirty-one serve`: a table in the browser."""

import argparse
import errno
import sys
from contextlib import suppress

import segno

from thirtyone.browser.protocol import ServiceOptions
from thirtyone.browser.server import Address, Server, Settings, address, listen
from thirtyone.files.deckfile import read_deck_file
from thirtyone.store import Store

from .options import UsageError, add_deal_flags, add_number, add_option_flags, choices_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_number(parser, "--port", "the port to listen on, or 0 for any that is free", 0, 65535, 3131)
    parser.add_argument("--lan", action="store_true", help="let in phones on the local network")
    parser.add_argument(
        "--public-url", metavar="URL", help="the address of a reverse proxy in front of the server"
    )
    add_deal_flags(parser)
    add_option_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    if file := None if arguments.deck is None else read_deck_file(arguments.deck):
        print(*file.notes, sep="\n", file=sys.stderr)
    decks, choices = file.decks if file else (), choices_of(arguments)
    _ = choices.setup  # refuses what cannot work together
    public = None if arguments.public_url is None else address.public_url(arguments.public_url)
    lan = address.lan_addresses() if arguments.lan else []
    if arguments.lan and not lan:
        raise UsageError("--lan found no local network; join one, such as Wi-Fi, first")
    try:
        socket = listen(arguments.port, lan=arguments.lan)
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
        raise UsageError(f"port {arguments.port} {cause}; choose another with --port") from None
    where = Address(socket.getsockname()[1], lan[0] if lan else None, public)
    options = ServiceOptions(choices=choices, deals={"decks": decks, "seed": arguments.seed})
    # Computer players think in threads. Python's usual 5 ms turns, taken at each of a move's
    # many reads and writes, would add up to a delay that players notice.
    sys.setswitchinterval(0.0005)
    with socket, Store.open() as store, suppress(KeyboardInterrupt):
        server = Server(Settings(address=where), options, store)
        _announce(where, lan[1:])
        server.run([socket])
    return 0


def _announce(where: Address, others: list[str]) -> None:
    print(f"Thirty-One is at {where.url}")
    if where.local:
        print("Only this computer can open it. To let phones in, use: thirty-one serve --lan")
    elif where.public:
        print(f"The proxy should pass requests on to http://127.0.0.1:{where.port}/")
    else:
        print("Anyone on this network can open it, or scan:")
        # Half blocks make a smaller picture, where the terminal has them.
        compact = "utf" in (sys.stdout.encoding or "").lower()
        segno.make_qr(where.url).terminal(sys.stdout, compact=compact)
        for other in others:
            print(f"On this computer's other network, it is at {Address(where.port, other).url}")
    print("Ctrl-C stops the server. Tables go on where they were when it starts again.", flush=True)
