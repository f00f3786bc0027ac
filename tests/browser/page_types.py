"""The page's types, made from the protocol's. To remake them: python tests/browser/page_types.py"""

import json
from collections.abc import Sequence
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from thirtyone.browser.protocol import messages, requests
from thirtyone.engine import Card

FILE = Path(__file__).parents[2] / "src/thirtyone/browser/page/messages.d.ts"
PLAIN = {str: "string", Card: "string", int: "number", float: "number", bool: "boolean"}
REQUESTS = get_args(requests.Request)


def spell(kind, found):
    """The TypeScript for `kind`. Whatever needs declaring is added to `found`."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind in PLAIN or kind is NoneType:
        return PLAIN.get(kind, "null")
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if origin in (Union, UnionType):
        return " | ".join(spell(part, found) for part in parts)
    if origin in (tuple, Sequence):
        item = spell(parts[0], found)
        return f"({item})[]" if "|" in item else f"{item}[]"
    if kind not in found:
        found[kind] = None
        found[kind] = declare(kind, found)
    partial = is_typeddict(kind) and not kind.__total__
    return f"Partial<{kind.__name__}>" if partial else kind.__name__


def declare(kind, found):
    if issubclass(kind, Enum):
        return f"type {kind.__name__} = {' | '.join(json.dumps(each) for each in kind)};"
    optional = kind._field_defaults if kind in REQUESTS else ()
    fields = (
        f"{name}{'?' * (name in optional)}: {spell(each, found)};"
        for name, each in get_type_hints(kind).items()
    )
    return f"interface {kind.__name__} {{ {' '.join(fields)} }}"


def typescript():
    found = {}
    ask, message = spell(requests.Request, found), spell(messages.Message, found)
    heading = (
        "// Made by tests/browser/page_types.py from the types in protocol/, which explains them."
    )
    lines = [heading, f"type Ask = {ask};", f"type Message = {message};", *found.values()]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    FILE.write_text(typescript(), encoding="utf-8")
