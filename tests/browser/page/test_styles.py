"""Colours and sizes of text are named once, at the top of base.css, and used only by name."""

import re
from itertools import product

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


def brightness(colour):
    """Relative luminance, as WCAG defines it."""
    parts = [byte / 255 for byte in bytes.fromhex(colour)]
    linear = [it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_text_stands_out_in_each_theme(theme):
    listed = SOURCES["base.css"].partition(f"color-scheme: only {theme};")[2].partition("}")[0]
    colours = dict(re.findall(r"--(\w+): #(\w{6});", listed))
    for text, ground in product(("text", "quiet", "accent"), ("page", "panel", "raised")):
        darker, lighter = sorted(brightness(colours[name]) for name in (text, ground))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (text, ground)
