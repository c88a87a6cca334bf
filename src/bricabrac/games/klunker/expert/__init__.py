"""What `expert`'s networks see of Klunker, and the editions that they know."""

from bricabrac.games.klunker.expert.describing import describe, describe_secrets
from bricabrac.games.klunker.expert.features import OPTION, POSITION, SECRETS
from bricabrac.games.klunker.expert.variants import is_familiar, variant

BUDGET = 12_000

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
