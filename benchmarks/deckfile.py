"""Deck files that are hard to read: ten times the size should take about ten times as long."""

import time
from contextlib import suppress

from thirtyone import ParseError, parse_decks

PIECES = ["AH\n---\n", "title\n", "AH", "1 h 2 ", "9", "a-", "{},", '{"suit":"h"},', "x=[", '"\\']
PIECES += ["x=struct a{", "card,note\nAH,x\n---\n", "x={AH:1,KS:2}"]
SMALL, LARGE = 100_000, 1_000_000


def seconds(piece: str, size: int) -> float:
    data = (piece * (size // len(piece))).encode()
    start = time.process_time()
    with suppress(ParseError):
        parse_decks(data)
    return time.process_time() - start


def main() -> None:
    for piece in PIECES:
        small, large = seconds(piece, SMALL), seconds(piece, LARGE)
        print(
            f"{piece!r:12} 100 KB {small:5.2f} s, 1 MB {large:5.2f} s: {large / small:4.1f} times"
        )


if __name__ == "__main__":
    main()
