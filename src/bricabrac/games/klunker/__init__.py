"""Klunker, by Uwe Rosenberg."""

from bricabrac.engine.contract import Rulebook
from bricabrac.games.klunker import bot, coach, edition, expert, lab, rules, state, story, view
from bricabrac.games.klunker.coach import previews
from bricabrac.paths import WEB

BOOK = Rulebook(
    module=__name__,
    title="Klunker",
    edition=edition.KlunkerEdition,
    lay_out=edition.lay_out,
    view=view.KlunkerView,
    texts=state.TEXTS,
    move_count=state.BANK,
    rules=rules,
    story=story,
    previews=previews,
    bot=bot,
    expert=expert,
    coach=coach,
    lab=lab,
    page=WEB / "games" / "klunker",
    constants={"set_size": state.SET_SIZE},
)
