import hashlib
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from pettingzoo.test import api_test, seed_test
from support import any_game, any_rng, play, positions, stacked

from thirtyone import Game, IllegalMove, Rules, make_bot
from thirtyone.env import ACTIONS, env, move_of, observe


def same(one, other):
    return all(np.array_equal(one[key], other[key]) for key in ("observation", "action_mask"))


# It warns of dictionary observations, which masks need, and of the empty mask of a finished game.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo", "ignore:the only option")
@pytest.mark.parametrize("stakes", ["money", "lives"])
@pytest.mark.parametrize("players", [2, 4, 9])
def test_it_passes_pettingzoos_own_tests(players, stakes):
    rules = Rules(stakes=stakes)
    api_test(env(players, rules), num_cycles=200)
    seed_test(lambda: env(players=players, rules=rules))


@pytest.mark.parametrize("stakes", ["money", "lives"])
def test_an_episode_is_a_game_and_pays_what_was_gained(stakes):
    table, bot = env(3, Rules(stakes=stakes)), make_bot("medium", seed=1)
    for seed in range(10):
        table.reset(seed=seed)
        paid = [0, 0, 0]
        for agent in table.agent_iter():
            view, (_, reward, over, _, _) = table.view(agent), table.last()
            paid[view.seat] += reward
            table.step(None if over else bot.choose(view))
        assert tuple(paid) == view.outcome.net


def test_no_episode_is_over_at_the_deal_and_every_seat_deals():
    table, dealers = env(9), set()
    for seed in range(500):  # One deal in a hundred holds a 31.
        table.reset(seed=seed)
        assert not any(table.terminations.values())
        dealers.add(table.view("player_0").dealer)
    assert len(dealers) == 9


@settings(max_examples=12)
@given(any_game(), any_rng)
def test_an_observation_is_in_bounds_and_holds_nothing_hidden(game, rng):
    for position in positions(game, rng):
        view = position.view(position.to_move)
        seen = observe(view)
        assert 0 <= seen["observation"].min() <= seen["observation"].max() <= 1
        assert same(seen, observe(view.sample(rng).view(view.seat)))
        moves = [move_of(view, action) for action in np.flatnonzero(seen["action_mask"])]
        assert len(set(moves)) == len(moves)
        assert all(map(view.legal.allows, moves))
        listed = view.legal.moves()
        assert {*listed[: len(listed) - len(view.legal.amounts)], listed[-1]} <= set(moves)


def test_the_layout_is_as_documented():
    game = play(Game(stacked("2H AS 8S", "KD QD 3C", then="9S")), "bet 5,call,take")
    seen = observe(game.view(1))
    numbers = seen["observation"]
    assert len(numbers) == 174 + 115 * 2
    assert list(np.flatnonzero(numbers[:156])) == [0, 7, 8, 14]
    assert numbers[156:162] * 33 == pytest.approx([28, 0, 17, 20, 19, 28])
    assert numbers[162:166] * 11 == pytest.approx([11, 8, 9, 2])
    assert numbers[166:174] == pytest.approx(
        [0, 0, 0, 1, 1 / 20, 45 / 52, np.log(11) / np.log(201), 0]
    )
    assert list(np.flatnonzero(numbers[174:278])) == [8]
    assert list(numbers[278:283]) == [1, 1, 1, 0, 0]
    legal = [ACTIONS[action] for action in np.flatnonzero(seen["action_mask"])]
    assert legal == ["discard 0", "discard 1", "discard 3"]
    opening = Game(stacked("2H AS 8S", "KD QD 3C")).view(1)
    assert [move_of(opening, action).amount for action in range(10, 16)] == [1, 2, 4, 8, 16, 100]


def test_version_0_never_changes():
    """If this fails, policies that people have trained are broken: make a new version instead."""
    table, rng, digest = env(3), Random(1), hashlib.sha256()
    for seed in range(30):
        table.reset(seed=seed)
        for _ in table.agent_iter():
            seen, reward, over, _, _ = table.last()
            legal = np.flatnonzero(seen["action_mask"]).tolist()
            thousandths = np.rint(seen["observation"].astype(float) * 1000).astype(int).tolist()
            digest.update(repr((thousandths, legal, reward)).encode())
            table.step(None if over else legal[int(rng.random() * len(legal))])
    assert (table.metadata["name"], digest.hexdigest()[:12]) == ("thirty_one_v0", "456af48e18b8")


def test_reset_takes_chips_for_that_episode():
    table = env(3)
    for chips, dealt in ((7, (7, 7, 7)), (np.array([5, 6, 900]), (5, 6, 900))):
        table.reset(seed=1, options={"chips": chips})
        assert table.view("player_0").chips == dealt
    for chips in (0, 1.5, "ten", [1, 2], [1, 2, 10**10]):
        with pytest.raises(ValueError, match='"chips" is a whole number'):
            table.reset(options={"chips": chips})
    with pytest.warns(UserWarning, match="'chip' is ignored"):
        table.reset(options={"chip": 7})
    assert table.view("player_0").chips == (100, 100, 100)


def test_the_state_shows_every_hand_to_the_end_of_the_episode():
    table, bot = env(3), make_bot("medium", seed=1)
    table.reset(seed=1)
    for agent in table.agent_iter():
        assert table.state_space.contains(table.state())
        for name, part in zip(table.possible_agents, np.split(table.state(), 3), strict=True):
            assert set(np.flatnonzero(part[:52])) == {card.index for card in table.view(name).hand}
        table.step(None if table.terminations[agent] else bot.choose(table.view(agent)))


def test_a_masked_action_is_refused_and_changes_nothing():
    table = env(render_mode="ansi")
    table.reset(seed=1)
    before = table.render()
    assert f"> {table.agent_selection}" in before
    for action in (ACTIONS.index("knock"), -1, len(ACTIONS)):
        with pytest.raises(IllegalMove, match="masked"):
            table.step(action)
    assert table.render() == before


def test_without_the_extra_it_says_what_to_install():
    code = "import sys; sys.modules['gymnasium'] = None; import thirtyone.env"
    errors = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "thirty-one[rl]" in errors.splitlines()[-1]
