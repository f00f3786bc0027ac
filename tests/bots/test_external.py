"""A user's bot in its own process."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from external_bots import HANG_IN_C, LINE, Bell, bot_file, posix_only
from support import positions

from thirtyone import Game, Move, shuffled_deck
from thirtyone.bots import BotFailed, dismiss, finish, load_bot, with_full_path
from thirtyone.bots.external.bot import ExternalBot, Limits
from thirtyone.bots.external.wire import SPELL
from thirtyone.engine import SetupError

VIEW = Game(shuffled_deck(1)).view(1)
HERE = rf"\(mine.py, line {LINE}\)"


def started(kind, folder=None, **limits):
    bot = ExternalBot(kind, Limits(**limits), folder)
    bot.start(seed=1)
    return bot


def test_views_arrive_whole_and_prints_go_to_standard_error(tmp_path, capsys):
    bot = load_bot(bot_file(tmp_path / "mine.py", more="def finish(self, view): print(view)"))
    rng, views = Random(1), []
    while len(views) < SPELL + 50:
        game = Game(shuffled_deck(len(views)), players=["Zoë", "李明", "Al"])
        views += [each.view(each.to_move) for each in positions(game, rng)] + [game.view(0)]
    for view in views:
        finish(bot, view)
    dismiss(bot)
    assert tuple(capsys.readouterr()) == ("", "".join(f"{view}\n" for view in views))


@pytest.mark.parametrize(
    ("choose", "cause"),
    [
        ("random.choice([])", f"raised IndexError: .* {HERE}"),
        ("raise BaseException('a\\n\\x1b[2Jb')", rf"raised BaseException: a  \[2Jb {HERE}"),
        ("sys.exit(3)", f"raised SystemExit: 3 {HERE}"),
        ("input()", f"raised EOFError: .* {HERE}"),
        ("return 'call'", f"returned 'call', which is not a Move {HERE}"),
        ("return Move('knock')", f"made the illegal move 'knock' {HERE}; legal: bet 1..100"),
        ("return 1 if self.seen else self.seen.add(1)", f"returned nothing, which .* {HERE}"),
        ("return Move('bet', 5)", rf'raised TypeError: .* Move\("bet", amount=5\) {HERE}'),
        ("os._exit(0)", "ended its process"),
        ("import ctypes; ctypes.string_at(1)", f"crashed Python {HERE}"),
    ],
)
def test_a_fault_is_told_with_its_line_and_the_bot_can_start_again(tmp_path, choose, cause):
    bot = started(bot_file(tmp_path / "ann/mine.py", f"if view.seat: {choose}"), tmp_path / "ann")
    with pytest.raises(BotFailed, match=f"^{cause}$"):
        bot.choose(VIEW)
    bot.start(seed=1)
    assert bot.choose(VIEW._replace(seat=0)).action == "bet"


@posix_only
def test_a_hang_in_c_is_told_with_its_line_from_then_on(tmp_path):
    bot = started(
        bot_file(tmp_path / "José 李.py", more=f"def finish(s, _): {HANG_IN_C}"), seconds=1
    )
    for ask in (bot.finish, bot.choose):
        with pytest.raises(
            BotFailed, match=r"1 second over a finished game \(José 李.py, line 9\)"
        ):
            ask(VIEW)


def test_memory_that_is_reserved_and_never_touched_does_not_count(tmp_path):
    choose = "import numpy; kept = numpy.zeros(200_000_000); time.sleep(0.3)"
    bot = started(bot_file(tmp_path / "mine.py", choose), megabytes=200)
    assert bot.choose(VIEW).action == "bet"


def test_memory_that_is_mapped_counts_too(tmp_path):
    fill = "[kept.write(bytes(2**20)) for _ in range(150)]"
    choose = f"import mmap; kept = mmap.mmap(-1, 150 * 2**20); {fill}; time.sleep(999)"
    bot = started(bot_file(tmp_path / "mine.py", choose), megabytes=100, seconds=60)
    with pytest.raises(BotFailed, match="took more than 100 MB of memory"):
        bot.choose(VIEW)


SPAWNER = """
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
def seven(): return 7
def bet():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(seven).result()
class Bot:
    def choose(self, view): return view.legal.wager(bet())
"""


def test_a_bot_may_spawn_processes_but_not_as_its_file_is_run(tmp_path):
    file = tmp_path / "my bot-1.py"
    file.write_text(SPAWNER)
    bot = started(f"{file}:")
    assert bot.choose(VIEW).amount == 7
    file.write_text(f"{SPAWNER}bet()")
    with pytest.raises(BotFailed, match="start them in __init__ or choose"):
        bot.start(seed=1)


def test_a_bot_may_have_the_name_of_a_module_that_it_imports(tmp_path):
    kind = bot_file(tmp_path / "statistics.py", "import statistics; statistics.fmean([1])")
    assert started(kind).choose(VIEW).action == "bet"


@pytest.mark.parametrize("module", ["statistics", "random"])
def test_a_file_beside_the_bot_comes_before_pythons_of_that_name(tmp_path, module):
    (tmp_path / f"{module}.py").write_text("BET = 7")
    choose = f"import {module}; return Move('bet', amount={module}.BET)"
    assert started(bot_file(tmp_path / "mine.py", choose)).choose(VIEW).amount == 7


@pytest.mark.parametrize("think", ["time.sleep(0.5)", "sum(range(10**6))"])
def test_a_bot_whose_every_move_is_in_time_runs_out_on_its_clock(tmp_path, think):
    bot = started(bot_file(tmp_path / "mine.py", think), clock=0.01)
    bot._process.clock -= 9.7  # so as not to wait for its first ten seconds
    with pytest.raises(BotFailed, match="ran out of time on its clock"):
        list(map(bot.choose, [VIEW] * 1000))


@posix_only
def test_dismissing_ends_a_bot_that_is_thinking_and_its_children(tmp_path):
    bell = Bell(tmp_path)
    escape = f"if not os.fork(): os.setsid(); {bell.ring}\ntime.sleep(999)"
    kind = bot_file(tmp_path / "mine.py", escape)
    with ThreadPoolExecutor() as threads:  # The thread that loads a bot need not outlive it.
        bot = threads.submit(load_bot, kind).result()
    with ThreadPoolExecutor() as threads:
        thinking = threads.submit(bot.choose, VIEW)
        bell.wait_for_ring()
        dismiss(bot)
    assert isinstance(thinking.exception(), BotFailed)
    bell.wait_for_end()


def test_each_bot_has_its_own_helper_and_starts_afresh(tmp_path):
    bots = []
    for first in (10, 20):
        choose = "import helper; return Move('bet', amount=next(helper.bets))"
        kind = bot_file(tmp_path / str(first) / "bot.py", choose)
        (tmp_path / str(first) / "helper.py").write_text(f"bets = iter(range({first}, 99))")
        bots.append(started(kind))
    assert [bot.choose(VIEW).amount for bot in bots * 2] == [10, 20, 11, 21]
    bots[0].start(seed=1)
    assert bots[0].choose(VIEW) == Move("bet", amount=10)


def test_a_seed_repeats_generators_without_seeds_and_the_order_of_sets(tmp_path):
    luck = "random.randrange(100) + random.Random().randrange(100) + hash(view.hand)"
    choose = f"return Move('bet', amount=1 + ({luck}) % 100)"
    kind = bot_file(tmp_path / "mine.py", choose)
    first, second = ([bot.choose(VIEW) for _ in range(5)] for bot in (started(kind), started(kind)))
    assert first == second


@pytest.mark.parametrize("at_the_top", [True, False])
def test_a_seed_repeats_numpys_generator_whenever_it_is_imported(tmp_path, at_the_top):
    draw = "import numpy as np; BET = np.random.randint(1, 10**9)"
    choose = "return Move('bet', amount=BET)"
    kind = bot_file(tmp_path / "mine.py", choose if at_the_top else f"{draw}; {choose}")
    with (tmp_path / "mine.py").open("a") as file:
        file.write(draw * at_the_top)
    view, bot = Game(shuffled_deck(1), chips=[10**9] * 2).view(1), started(kind)
    first = bot.choose(view)
    bot.start(seed=2)
    assert bot.choose(view) != first
    bot.start(seed=1)
    assert bot.choose(view) == first


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("\ndef (", r"SyntaxError: .* \(mine.py, line 2\)"),
        ("from thirtyone import Bot", "mine.py has no class with a method choose"),
        ("class A: choose = 1\nclass B(A): pass", "has the bots A, B; call one of them Bot"),
    ],
)
def test_a_file_with_no_clear_bot_is_refused(tmp_path, source, cause):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(SetupError, match=cause):
        load_bot(f"{tmp_path / 'mine.py'}:")


def test_the_class_called_bot_is_chosen_among_several(tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Base:\n    def choose(self, view): return view.legal.wager(self.bet)\n"
        "class Bot(Base):\n    def __init__(self): self.bet = 7\nclass Other(Base): bet = 8"
    )
    assert load_bot(with_full_path(str(tmp_path / "mine.py"))).choose(VIEW).amount == 7
