"""Gymnasium environments: one learner against bots, or all seats at once for self-play."""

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
