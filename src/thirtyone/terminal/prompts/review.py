"""The coach's review: a decision at a time for a person, and all at once for a script."""

import re
from functools import partial

from rich.text import Text

from thirtyone.engine import ParseError, quote, typed_number
from thirtyone.table import Act, Kind, Offer, Place, ReviewState
from thirtyone.terminal.charts import chance_chart, comment, game_report
from thirtyone.words.narration import count

from . import art, board
from .answers import choose
from .keyboard import Keyboard
from .prompter import Prompter

_KEYS = {
    Kind.NEXT: "n",
    Kind.PREVIOUS: "p",
    Kind.NEXT_MISTAKE: "m",
    Kind.WHY: "w",
    Kind.TRY_AGAIN: "t",
    Kind.CLOSE_REVIEW: "c",
}
_PLACE = re.compile(r"(?:(?P<game>game|g)|n|move)?\s*(?P<number>.*)")
_CLOSE = Act(Kind.CLOSE_REVIEW)


def go_over(prompter: Prompter, review: ReviewState) -> None:
    """Until the review is closed, or the player sits down to try again."""
    keys, verdict = prompter.keys, [review.verdict]
    if not keys.typed or not (review.points or len(prompter.state.reviewed) > 1):
        _show_all(prompter, review)
        prompter.take(_CLOSE)
    while step := (state := prompter.state).review:
        offers = {_KEYS.get(each.kind, each.kind): each for each in state.offers_in(Place.REVIEW)}
        labels = {key: offer.label for key, offer in offers.items()} | {"N": "Move N"}
        labels |= {"g N": "Game N"} if len(state.reviewed) > 1 else {}
        items = [Text.assemble((f"{key} ", "cyan"), label) for key, label in labels.items()]
        _show_step(keys, step, len(state.reviewed))
        keys.say(*verdict, style="bold")
        keys.say(*art.flowed(items, keys.console.width, space=2))
        verdict = []
        prompt = "Enter for the next >" if "n" in offers else "Enter closes the review >"
        try:
            prompter.ask(prompt, partial(_step, prompter, step, offers))
        except KeyboardInterrupt:
            keys.say("")
            prompter.take(_CLOSE)


def _show_all(prompter: Prompter, review: ReviewState) -> None:
    keys = prompter.keys
    for game in prompter.state.reviewed:
        opened = prompter.take(Act(Kind.STEP, value=f"{game.number}.0")).review
        assert opened
        keys.say("", f"{review.player}'s game {game.number:,}", style="bold")
        keys.say(game_report(opened.points, width=keys.console.width))
    keys.say(review.verdict or "The review was cancelled.")


def _show_step(keys: Keyboard, review: ReviewState, done: int) -> None:
    decision, at, room = review.decision, review.at or 0, keys.console.width
    title = f"{review.player}'s game {review.game:,}"
    if decision:
        title += f", round {decision.round}: move {at + 1} of {len(review.points)}"
    if done < review.total:
        title += f" (the last {count(done, 'game')} reviewed)"
    keys.rule(title)
    if decision:
        keys.say(chance_chart(review.points, at=at, width=room), *board.table(decision.felt, room))
    keys.say(comment(review))


def _step(prompter: Prompter, review: ReviewState, offers: dict[str, Offer], answer: str) -> None:
    text = {"": "n" if "n" in offers else "c", "q": "c"}.get(answer.lower(), answer.lower())
    if (place := _PLACE.fullmatch(text)) and (number := typed_number(place["number"])) is not None:
        value = f"{number}.0" if place["game"] else f"{review.game}.{number - 1}"
        prompter.take(Act(Kind.STEP, value=value))
    elif offer := offers.get(text) or choose(text, [*offers.values()], loosely=False):
        prompter.take(offer.act())
    else:
        raise ParseError(f"type {', '.join(offers)} or a move's number, not {quote(answer)}")
