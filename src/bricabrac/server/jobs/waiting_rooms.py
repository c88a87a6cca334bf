"""Waiting rooms follow a change to their saved edition, or to what their club counts."""

from contextlib import suppress
from functools import partial

from bricabrac.engine.match import Draws
from bricabrac.server.extras import Extras
from bricabrac.server.players import shelf
from bricabrac.server.refusal import Refusal
from bricabrac.server.tables import seating
from bricabrac.server.tables.hub import Hub


async def bring_up_to_date(hub: Hub, extras: Extras, draws: Draws, **which: str) -> None:
    for id in await hub.store.ask(shelf.waiting_tables, **which):
        with suppress(Refusal):  # more people may sit there than the edition now allows
            table = (await hub.room(id, fresh=True)).table
            choice = await hub.store.ask(shelf.choose_again, extras, table)
            follow = partial(seating.follow_choice, was=table.edition, choice=choice, draws=draws)
            await hub.change(id, follow)
