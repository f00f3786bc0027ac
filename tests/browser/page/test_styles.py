"""Colours and sizes of text are named once, at the top of base.css, and used only by name."""

import re

import pytest
from support import ROOT

from thirtyone.browser.server.app import PAGE

SHEETS = sorted([*PAGE.glob("*.css"), *(ROOT / "website/page").glob("*.css")])
SOURCES = {file.name: file.read_text(encoding="utf-8") for file in [*SHEETS, *PAGE.glob("*.js")]}
WRITTEN_COLOUR = (
    r"#[0-9a-f]{3,8}\b|\b(rgb|hsl|hwb|(ok)?l(ab|ch))a?\(|(?<![\w.-])(white|black|red)[,;)]"
)


def values(name, property):
    """What the sheet gives to the properties that match."""
    return re.findall(rf"^\s*(?:{property}):([^;{{]+;)", SOURCES[name], re.MULTILINE)


@pytest.mark.parametrize("name", [sheet.name for sheet in SHEETS])
def test_a_sheet_writes_out_no_colour_or_size_of_text(name):
    properties = r"[a-z][\w-]*" if name == "base.css" else r"[\w-]+"
    assert not [value for value in values(name, properties) if re.search(WRITTEN_COLOUR, value)]
    # A size may be capped to fit its room, by `min`, but is never given outright.
    sizes = [value for value in values(name, "font|font-size|--reading") if "var(--" not in value]
    assert not [
        size for size in sizes if re.search(r"\d", size) and not re.match(" (min|max)", size)
    ]


def test_every_name_is_both_given_and_used():
    everything = "".join(SOURCES.values())
    given = set(re.findall(r'(--[a-z][\w-]*)"?:', everything))
    assert given == set(re.findall(r"var\((--[\w-]+)", everything))
