"""What `expert`'s networks see of Fundstücke, and the editions that they know."""

from bricabrac.games.fundstuecke.expert.describing import describe, describe_secrets
from bricabrac.games.fundstuecke.expert.features import OPTION, POSITION, SECRETS
from bricabrac.games.fundstuecke.expert.variants import is_familiar, variant

BUDGET = 6_000

__all__ = [
    "BUDGET",
    "OPTION",
    "POSITION",
    "SECRETS",
    "describe",
    "describe_secrets",
    "is_familiar",
    "variant",
]
