"""Fundstücke, by Friedemann Friese."""

from bricabrac.engine.contract import Rulebook
from bricabrac.games.fundstuecke import bot, coach, edition, expert, lab, rules, state, story, view
from bricabrac.games.fundstuecke.coach import previews
from bricabrac.paths import WEB

BOOK = Rulebook(
    module=__name__,
    title="Fundstücke",
    edition=edition.FundstueckeEdition,
    lay_out=edition.lay_out,
    view=view.FundstueckeView,
    texts=state.TEXTS,
    move_count=state.TOKEN,
    rules=rules,
    story=story,
    previews=previews,
    bot=bot,
    expert=expert,
    coach=coach,
    lab=lab,
    page=WEB / "games" / "fundstuecke",
    constants={"cards": state.CARDS},
)
