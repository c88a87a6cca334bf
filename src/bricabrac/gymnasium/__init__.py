"""Gymnasium environments: one learner against bots, or all seats at once for self-play.

    LearnerEnv           One learner against bots, at one table.
    LearnerVectorEnv     One learner against bots, at many tables.
    SelfPlayVectorEnv    You play every seat, at many tables.

In all three, an action is a move's number in `bricabrac.actions`, and observations are those of
`bricabrac.encode`. Each environment can be copied and pickled.

This module needs the extra "pettingzoo", which brings Gymnasium. In your clone, run
`pip install ".[pettingzoo]"`. Importing the module registers an id for each game. With that id,
`gymnasium.make` makes a `LearnerEnv`, and `gymnasium.make_vec` makes a `LearnerVectorEnv`.

Example:
    >>> import gymnasium
    >>> import bricabrac.gymnasium
    >>> table = gymnasium.make("bricabrac/Klunker-v1", players=3, opponents="easy")
    >>> tables = gymnasium.make_vec("bricabrac/Fundstuecke-v1", num_envs=8)
    >>> table.observation_space.shape, tables.observation_space.shape
    ((153,), (8, 309))
"""

from bricabrac.engine.encoding import VERSION
from bricabrac.errors import missing_extra
from bricabrac.games.registry import GAMES

try:
    import gymnasium
except ImportError as error:
    raise ImportError(missing_extra("pettingzoo", "bricabrac.gymnasium")) from error

from bricabrac.gymnasium.learner import LearnerEnv, LearnerVectorEnv
from bricabrac.gymnasium.self_play import SelfPlayVectorEnv

__all__ = ["LearnerEnv", "LearnerVectorEnv", "SelfPlayVectorEnv"]

for _name in (name for name, book in GAMES.items() if book.lab):
    gymnasium.register(
        f"bricabrac/{_name.title()}-v{VERSION}",
        entry_point=f"{__name__}:LearnerEnv",
        vector_entry_point=f"{__name__}:LearnerVectorEnv",
        kwargs={"game": _name},
    )
