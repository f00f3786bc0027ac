"""What may be typed at any time. The charts are imported on use, to keep start-up quick."""

from thirtyone.engine import ParseError
from thirtyone.table import Act, StatsSheet
from thirtyone.words.rules import how_to_play, match_terms, rules_in_force
from thirtyone.words.stats import Stats

from . import board
from .keyboard import Keyboard
from .sitting import Sitting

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
    "hint": "what the coach would do, and why",
    "review": "go over your decisions in the last game",
    "stats": "this match's figures; stats all for every saved game",
    "rules": "how to play, and the house rules in force",
    "quit": "leave the table",
}


def answer_aside(sitting: Sitting, words: str) -> bool:
    """Answer `words`, or return False if they are no aside."""
    keys = sitting.keys
    match words.lower().split():
        case ["help" | "?"]:
            keys.say(*board.menu(_HELP))
        case ["rules"]:
            terms = sitting.sight.terms
            for paragraph in how_to_play(terms.rules):
                keys.say("", paragraph)
            keys.say("", " ".join([*rules_in_force(terms.rules), *match_terms(terms)]))
        case ["stats"] if stats := _sheet(sitting).match:
            _chart(keys, "This match (stats all covers every saved game)", stats)
        case ["stats"] | ["stats", "all"]:
            if not (sheet := _sheet(sitting)).saved:
                raise ParseError(sheet.trouble[0].lower() + sheet.trouble[1:])
            _chart(keys, "Every saved game", sheet.saved)
        case ["hint"]:
            keys.say(_hint(sitting), style="green")
        case ["h"]:
            raise ParseError("'h' could mean help or hint")
        case _:
            return False
    return True


def sum_up(sitting: Sitting) -> None:
    if (stats := _sheet(sitting).match) and stats.games:
        _chart(sitting.keys, "This match", stats, charts=False)


def _hint(sitting: Sitting) -> str:
    sight = sitting.sight
    if offer := sight.offer("hint"):
        return sitting.take(offer.act()).hint or ""
    if not (sight.game and sight.game.view.legal.actions):
        raise ParseError("a hint is for a move, and there is none to make")
    if sight.guide:
        raise ParseError("this one is yours to decide, without a hint")
    raise ParseError("with several people playing, hints need a match begun with --hints")


def _sheet(sitting: Sitting) -> StatsSheet:
    sheet = sitting.take(Act("stats")).stats
    sitting.take(Act("close_stats"))
    assert sheet
    return sheet


def _chart(keys: Keyboard, title: str, stats: Stats, *, charts: bool = True) -> None:
    from thirtyone.terminal.charts import stats_report

    keys.say("", title, style="dim")
    keys.say(stats_report(stats, width=keys.console.width, ascii=keys.ascii, charts=charts))
