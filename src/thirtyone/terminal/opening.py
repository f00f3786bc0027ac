"""A table from what was chosen, whether by flags, at the prompts or in the app."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from thirtyone.engine import ChosenOptions, Player, SetupError
from thirtyone.store import Store
from thirtyone.table import Table, start

PERSON = "person"
"""What is chosen in place of a computer's level."""


def new_match(
    choices: ChosenOptions,
    players: Iterable[Player],
    store: Store | None,
    deck: str | None = None,
    seed: int | None = None,
) -> Table:
    """It is dealt from the file at `deck`, if any, and the table tells how that was read."""
    setup = replace(choices.setup, players=tuple(players), seed=seed)
    if deck is None:
        return start(setup, store)
    from thirtyone.files.deckfile import read_deck_file  # which a shuffle should not wait for

    file = read_deck_file(deck)
    table = start(replace(setup, decks=file.decks), store)
    table.tell("\n".join([*file.notes, f"{setup.names[setup.dealer + 1]} gets the first card."]))
    return table


def typed_path(text: str) -> str | None:
    """Dropping a file on a terminal types its path, often in quotes."""
    return text.strip().strip("'\"") or None


def practise(name: str, store: Store | None, player: str | None = None, **which: Any) -> Table:
    """One of `practice.MENU`, by default for whoever last played alone.

    The name "habit" gives puzzles on the player's costliest.
    """
    from thirtyone.practice import last_player, open_table

    player = last_player(store) if player is None else player
    if name == "habit":
        if not (habit := store and store.form(player).habit):
            raise SetupError(f"no habit of {player}'s is known yet; play some more games first")
        name, which = "puzzles", {"habit": habit}
    return open_table(name, player, store, **which)
