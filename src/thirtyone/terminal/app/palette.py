"""The app's colours. Nothing is told by colour alone.

Each is picked to keep its hue when a terminal rounds it to one of 256 colours.
"""

from rich.style import Style
from rich.terminal_theme import TerminalTheme
from textual.color import Color
from textual.theme import Theme

NIGHT = "#121416"
SLATE = "#202428"
STEEL = "#3a434b"
CREAM = "#f4eedc"
GREY = "#9aa3ab"
GOLD = "#f2c64e"
RED = "#c6282d"
BLUE = "#212fa8"
SKY = "#6f9bff"
MINT = "#8fdcae"
CORAL = "#ff8f85"

WOOD = ("#552e17", "#8a552b")
ALARM = ("#7d151c", "#d12d2f")
"""The rail's outer and inner colours, before and after a knock."""
BAIZE = ("#05401d", "#075a27", "#08642b", "#08692d", "#086c2e", "#086e2f")
"""From the rail's shadow to the middle of the table."""

THEME = Theme(
    name="thirty-one",
    primary="#1f8a58",
    secondary=STEEL,
    accent=GOLD,
    warning=GOLD,
    error=CORAL,
    success=MINT,
    foreground=CREAM,
    background=NIGHT,
    surface=SLATE,
    panel=STEEL,
    variables={
        "footer-background": NIGHT,
        "footer-description-foreground": GREY,
        "block-cursor-background": GOLD,
        "block-cursor-foreground": NIGHT,
        "scrollbar": STEEL,
    },
)

CHART_COLOURS = TerminalTheme(
    Color.parse(NIGHT).rgb,
    Color.parse(CREAM).rgb,
    [Color.parse(each).rgb for each in (NIGHT, CORAL, MINT, GOLD, BLUE, CORAL, SKY, CREAM)],
)
"""What the eight named colours of the shared charts look like here."""

ROOM = Style(color=CREAM, bgcolor=NIGHT)
PANEL = Style(color=CREAM, bgcolor=SLATE)
BUTTON = Style(color=CREAM, bgcolor=STEEL)
PLATE = Style(color=CREAM, bgcolor=STEEL, bold=True)
KEY = Style(color=GOLD, bgcolor="#05080a", bold=True)
CHIP = Style(color=GOLD, bgcolor="#052e17", bold=True)
DEALER = Style(color=NIGHT, bgcolor="#ffffff", bold=True)
COUNT = Style(color="#ffffff", bgcolor=BLUE, bold=True)
LIT = Style(color=NIGHT, bgcolor=GOLD, bold=True)
WARNING = Style(color="#ffffff", bgcolor=RED, bold=True)

TEXT = Style(color=CREAM)
STRONG = Style(color=CREAM, bold=True)
SHADOW = Style(color="#6b7178")
QUIET = Style(color=GREY)
BRIGHT = Style(color=GOLD, bold=True)
GOOD = Style(color=MINT, bold=True)
BAD = Style(color=CORAL, bold=True)
CHOSEN = Style(underline=True)
ASIDE = Style(bold=False, italic=True)
CHIPS = tuple(Style(color=colour) for colour in (CREAM, "#ef4b55", SKY, GOLD))
PRINTED = Style(color="#9ccdb0")
"""Lettering on the felt."""
