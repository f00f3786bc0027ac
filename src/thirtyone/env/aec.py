"""One game as an episode, in which the agents act by turns."""

import warnings
from collections.abc import Iterable
from contextlib import suppress
from operator import index
from random import Random
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from thirtyone.engine import DECK, MOST_CHIPS, SEATS, STANDARD, Game, Move, Rules, View, shuffled

from .actions import ACTIONS, move_of
from .observations import observe


def env(players: int = 2, rules: Rules = STANDARD, *, render_mode: str | None = None) -> AECEnv:
    """An environment in which each agent's reward is the money or lives that it gains in a game."""
    return OrderEnforcingWrapper(Environment(players, rules, render_mode))


class Environment(AECEnv):  # type: ignore[misc]  # PettingZoo does not publish its types.
    metadata: ClassVar[dict[str, Any]] = {
        "name": "thirty_one_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, players: int, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        if players not in SEATS:
            raise ValueError(f"a game has {SEATS[0]} to {SEATS[-1]} players, not {players!r}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f'render_mode is "ansi", "human" or None, not {render_mode!r}')
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._rules, self._rng = rules, Random()
        self._game = Game(DECK, rules=rules, players=self.possible_agents)
        shape = observe(self._game.view(0))["observation"].shape
        self.state_space = spaces.Box(0, 1, (players * shape[0],), np.float32)
        # Each agent has spaces of its own, as each space has a generator to seed.
        self.action_spaces = {
            agent: spaces.Discrete(len(ACTIONS)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def view(self, agent: str) -> View:
        """What a bot in the agent's seat would be shown."""
        return self._game.view(self.possible_agents.index(agent))

    def observe(self, agent: str) -> dict[str, Any]:
        return observe(self.view(agent))

    def state(self) -> NDArray[np.float32]:
        """Every agent's observation, end to end. It shows all hands, so it is for a critic."""
        return np.concatenate([self.observe(each)["observation"] for each in self.possible_agents])

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = Random(int(seed))
        self._game = self._deal(self._chips_in(options or {}))
        self.agents = agents = self.possible_agents[:]
        self.rewards, self._cumulative_rewards = dict.fromkeys(agents, 0), dict.fromkeys(agents, 0)
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = dict.fromkeys(agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self._pass_the_move()

    def step(self, action: SupportsIndex | Move | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("None is the action only of an agent whose game is over")
        view = self.view(self.agent_selection)
        self._game.play(action if isinstance(action, Move) else move_of(view, action))
        self._pass_the_move()

    def render(self) -> str | None:
        """Every hand, so it is for people's eyes and not for agents'."""
        table = self._game.view(None)
        lines = [f"Round {table.round}, pot {table.pot}, discard {table.top_discard or 'none'}"]
        for seat, agent in enumerate(self.possible_agents):
            view = self.view(agent)
            hand = " ".join(map(str, view.hand)) if seat in view.still_in else "folded"
            mark = ">" if seat == view.to_move else " "
            lines.append(f"{mark} {agent}: {hand}, chips {view.chips[seat]}")
        if self.render_mode == "human":
            print(*lines, sep="\n")
            return None
        return "\n".join(lines)

    def close(self) -> None:
        """There is nothing to release."""

    def _chips_in(self, options: dict[str, Any]) -> list[int]:
        # PettingZoo's own test passes an option that no environment knows, so it cannot be refused.
        for name in options.keys() - {"chips"}:
            warnings.warn(f'the only option is "chips", so {name!r} is ignored', stacklevel=2)
        chips, seats = options.get("chips", self._rules.starting_chips), len(self.possible_agents)
        with suppress(TypeError):
            found = list(map(index, chips if isinstance(chips, Iterable) else [chips] * seats))
            if len(found) == seats and all(1 <= each <= MOST_CHIPS for each in found):
                return found
        raise ValueError(
            f'"chips" is a whole number from 1 to {MOST_CHIPS:,}, or a list of {seats} of them, '
            f"not {chips!r}"
        )

    def _deal(self, chips: list[int]) -> Game:
        agents = self.possible_agents
        while True:
            dealer = int(self._rng.random() * len(agents))
            deck = shuffled(self._rng)
            game = Game(deck, chips=chips, dealer=dealer, rules=self._rules, players=agents)
            if not game.outcome:  # A dealt 31 ends the game, but an episode must have a step.
                return game

    def _pass_the_move(self) -> None:
        self.agent_selection: str = self.agents[self._game.to_move or 0]
        if outcome := self._game.outcome:
            self.rewards = dict(zip(self.agents, outcome.net, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
