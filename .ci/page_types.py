"""Writes build/messages.d.ts: the protocol's types, for the page's type check."""

import json
from pathlib import Path

from msgspec import inspect

from thirtyone.browser.protocol import messages, requests
from thirtyone.table import TableState

PLAIN = {"Int": "number", "Float": "number", "Bool": "boolean", "None": "null"}
declared = {}


def spell(kind):
    match kind:
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case inspect.UnionType():
            return " | ".join(map(spell, kind.types))
        case inspect.CollectionType():
            return f"({spell(kind.item_type)})[]"
        case inspect.DictType():
            return "Record<string, number>" if spell(kind.value_type) == "number" else "Changes"
        case inspect.EnumType():
            declared[kind.cls.__name__] = " | ".join(map(json.dumps, kind.cls))
            return kind.cls.__name__
        case inspect.StructType():
            declared[kind.cls.__name__] = f"{{ {' '.join(fields(kind))} }}"
            return kind.cls.__name__
    return PLAIN.get(type(kind).__name__.removesuffix("Type"), "string")


def fields(kind):
    if kind.tag:
        yield f"type: {json.dumps(kind.tag)};"
    for field in kind.fields:
        added_on_sending = field.name == "browser"
        if not added_on_sending and (kind.cls is not TableState or field.name in messages.SENT):
            optional = issubclass(kind.cls, requests.Asked) and not field.required
            yield f"{field.name}{'?' * optional}: {spell(field.type)};"


sent = inspect.multi_type_info([TableState, messages.Links, *messages.Message.__subclasses__()])
state, links, *each_message = map(spell, sent)
declared["Ask"] = spell(inspect.type_info(requests.Request))
declared["Message"] = " | ".join(each_message)
declared["State"] = f"{state} & {{ links: {links} | null }}"
declared["Changes"] = "Partial<State>"
file = Path(__file__).parents[1] / "build" / "messages.d.ts"
file.parent.mkdir(exist_ok=True)
file.write_text("".join(f"type {name} = {kind};\n" for name, kind in declared.items()))
