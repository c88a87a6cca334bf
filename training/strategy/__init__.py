"""The rules of thumb on the strategy pages, as tests of a turn. There is one for each theme."""

from collections.abc import Mapping

from training.strategy import fundstuecke, klunker
from training.strategy.turns import Breaks

RULES: Mapping[str, Mapping[str, Breaks]] = {
    "klunker": klunker.RULES,
    "fundstuecke": fundstuecke.RULES,
}
