"""The coach's review: a decision at a time for a person, and all at once for a script."""

from rich.rule import Rule
from rich.text import Text

from thirtyone.engine import ParseError, quote
from thirtyone.table import Act, ReviewSight, Sight, seat_sights
from thirtyone.terminal.review import STYLES, chance_chart, game_report
from thirtyone.words.narration import count

from . import art, board
from .keyboard import Keyboard, Leave
from .sitting import Sitting

_KEYS = {"n": "next", "p": "previous", "m": "next_mistake", "t": "try_again", "c": "close_review"}
_CLOSE = Act("close_review")


def show_progress(keys: Keyboard, review: ReviewSight) -> None:
    done, total = len(review.games), review.total
    if done < total:
        so_far = f"Reviewed {done:,} of {total:,} games" if total > 1 else "Going over the moves"
        keys.status(f"{so_far}. Ctrl-C stops the coach.")


def attend(sitting: Sitting, review: ReviewSight) -> None:
    """Show where the review stands, and do one thing with it."""
    keys = sitting.keys
    keys.status("")
    if not keys.typed or not any(game.decisions for game in review.games):
        _show_all(keys, review)
        sitting.take(_CLOSE)
        return
    _show_step(keys, review)
    offered = {key: offer for key, kind in _KEYS.items() if (offer := sitting.sight.offer(kind))}
    items = [Text.assemble((f"{key} ", "cyan"), offer.label) for key, offer in offered.items()]
    items.append(Text.assemble(("N ", "cyan"), "Move N"))
    if len(review.games) > 1:
        items.append(Text.assemble(("g N ", "cyan"), "Game N"))
    keys.say(*art.flowed(items, keys.console.width, space=2))
    prompt = f"Enter {'for the next' if 'n' in offered else 'closes the review'} >"
    try:
        sitting.ask(prompt, lambda answer: sitting.take(_meant(answer, sitting.sight, review)))
    except KeyboardInterrupt:
        keys.say("")
        sitting.take(_CLOSE)


def _show_all(keys: Keyboard, review: ReviewSight) -> None:
    for game in review.games:
        keys.say("", f"{review.player}'s game {game.number:,}", style="bold")
        keys.say(game_report(game, width=keys.console.width, ascii=keys.ascii))
    keys.say(review.verdict or "The review was cancelled.")


def _show_step(keys: Keyboard, review: ReviewSight) -> None:
    game, decision, room = review.game, review.decision, keys.console.width
    assert game
    title = f"{review.player}'s game {game.number:,}"
    if decision and review.at is not None:
        title += f", round {decision.view.round}: move {review.at + 1} of {len(game.decisions)}"
    if len(review.games) < review.total:
        title += f" (the last {count(len(review.games), 'game')} reviewed)"
    keys.say("", Rule(Text(title, "bold"), align="left", style="dim"), review.verdict)
    if decision is None:
        keys.say("You had no decision to make in this game.")
        return
    keys.say(chance_chart(game, at=review.at, width=room, ascii=keys.ascii))
    keys.say(*board.table(decision.view, seat_sights(decision.view), room, keys.ascii))
    grade = (f"{decision.grade.capitalize()}. ", f"bold {STYLES[decision.grade]}")
    keys.say(Text.assemble(grade, decision.text))


def _meant(answer: str, sight: Sight, review: ReviewSight) -> Act:
    assert review.game
    text = " ".join(answer.lower().split())
    word, number = text.rstrip("0123456789").strip(), text.lstrip("abcdefghijklmnopqrstuvwxyz ")
    if number.isdecimal() and number.isascii() and len(number) < 10:
        if word in ("", "n", "move"):
            return Act("step", value=f"{review.game.number}.{int(number) - 1}")
        if word in ("g", "game"):
            return Act("step", value=f"{int(number)}.0")
    if text == "q":
        raise Leave
    if not text:
        return Act("next") if sight.offer("next") else _CLOSE
    for key, kind in _KEYS.items():
        if text in (key, kind.replace("_", " "), *kind.split("_")):
            return Act(kind)
    raise ParseError(f"{quote(answer)} is not one of the letters above, or a move's number")
