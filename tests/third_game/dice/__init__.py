"""The least that a game needs: roll a die in secret, and keep its pips or trade it unseen."""

from pathlib import Path
from typing import Annotated

import numpy as np

from bricabrac.engine.contract import Rulebook
from bricabrac.engine.view import View
from bricabrac.formats.edition import Edition
from bricabrac.formats.limits import between
from dice import rules, story


class DiceEdition(Edition):
    SPELLINGS = ("dice",)
    FOLDER = Path(__file__).with_name("editions")

    rounds: Annotated[int, between(1, 20)]


def lay_out(edition):
    state = np.zeros(1, rules.STATE)
    state["rounds"] = edition.rounds
    return state


class DiceView(View):
    _PHASES = rules.PHASE_NAMES
    _KEYS = (*View._KEYS, "die")
    _SECRET_KEYS = ("die",)

    @property
    def die(self) -> int | None:
        return self._state.die or None


BOOK = Rulebook(
    module=__name__,
    title="Dice",
    edition=DiceEdition,
    lay_out=lay_out,
    view=DiceView,
    texts=rules.TEXTS,
    move_count=rules.ROLL,
    rules=rules,
    story=story,
)
