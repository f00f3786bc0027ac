"""Thirty-One for reinforcement learning, as a PettingZoo environment. `__all__` is public."""

try:
    from .aec import env
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f'thirtyone.env needs {error.name}, which comes with the extra "thirty-one[rl]". '
        'In the project\'s folder, run: pip install ".[rl]"',
        name=error.name,
    ) from None

from .actions import ACTIONS, move_of
from .observations import observe

__all__ = ["ACTIONS", "env", "move_of", "observe"]
