"""What may be typed at any time. The charts are imported on use, to keep start-up quick."""

from thirtyone.engine import ParseError
from thirtyone.stats.games import Stats
from thirtyone.table import Act, Kind, Place, Refused, StatsSheet

from . import board
from .keyboard import Keyboard
from .prompter import Prompter

_HELP = {
    "bet 5": "or b 5, or just 5 or $5",
    "raise 8": "make this round's bet $8 in all; or r 8, or just 8",
    "call": "match the highest bet; or c",
    "fold": "give up this game; or f",
    "stock": "draw the top card of the stock; or s",
    "take": "draw the top card of the discard pile; or t",
    "discard 7H": "or just 7h, or the card's place in your hand, 1 to 4",
    "knock": "give the others one last turn, then compare hands; or k",
    "stand": "keep your hand on a last turn",
    "hint": "what the coach would do; then why, for its reasons",
    "review": "go over your decisions in the last game",
    "stats": "this match's figures; stats all for every saved game",
    "rules": "how to play, and the house rules in force",
    "quit": "leave the table",
}


def answer_command(prompter: Prompter, words: str) -> bool:
    """Answer `words`, or return False if they are no command."""
    keys = prompter.keys
    match words.lower().split():
        case ["help" | "?"]:
            keys.say(*board.menu(_HELP), *board.moves(prompter.state.offers_in(Place.MENU)))
        case ["rules"]:
            for paragraph in prompter.state.how_to_play:
                keys.say("", paragraph)
            keys.say("", " ".join(prompter.state.rules))
        case ["stats"] if stats := _sheet(prompter).match:
            _chart(keys, "This match (stats all covers every saved game)", stats)
        case ["stats"] | ["stats", "all"]:
            if not (sheet := _sheet(prompter)).saved:
                raise Refused(sheet.trouble)
            _chart(keys, "Every saved game", sheet.saved)
        case ["hint"]:
            prompter.take(Act(Kind.HINT))
            say_hint(prompter)
        case ["h"]:
            raise ParseError("'h' could mean help or hint")
        case _:
            return False
    return True


def sum_up(prompter: Prompter) -> None:
    if (stats := _sheet(prompter).match) and stats.games:
        _chart(prompter.keys, "This match", stats, charts=False)


def say_hint(prompter: Prompter) -> None:
    state = prompter.state
    prompter.keys.say(state.hint.text if state.hint else "", style="green")
    if state.offer(Kind.WHY) and prompter.keys.typed:
        prompter.keys.say("Type why for more.", style="dim")


def _sheet(prompter: Prompter) -> StatsSheet:
    sheet = prompter.take(Act(Kind.STATS)).stats
    prompter.take(Act(Kind.CLOSE_STATS))
    assert sheet
    return sheet


def _chart(keys: Keyboard, title: str, stats: Stats, *, charts: bool = True) -> None:
    from thirtyone.terminal.charts import stats_report

    keys.say("", title, style="dim")
    keys.say(stats_report(stats, width=keys.console.width, ascii=keys.ascii, charts=charts))
