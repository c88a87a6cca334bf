"""Clears the seats of players who have left. Every step may be repeated, by any process."""

from functools import partial

from bricabrac.engine.match import Draws
from bricabrac.server.clock import Clock
from bricabrac.server.players import leaving
from bricabrac.server.refusal import Refusal
from bricabrac.server.tables import seating
from bricabrac.server.tables.hub import Hub

SETTLING_SECONDS = 1  # for other processes to forget the tables that were rewritten


async def clear_all(hub: Hub, clock: Clock, draws: Draws) -> None:
    for departure in await hub.store.ask(leaving.pending):
        await abandon_seats(hub, departure, draws)
        if not departure.club:
            while await hub.store.do(leaving.erase_some, departure.player):
                pass
            await clock.pause(SETTLING_SECONDS)
        await hub.store.do(leaving.finish, departure)


async def abandon_seats(hub: Hub, departure: leaving.Departure, draws: Draws) -> None:
    for id, digest in await hub.store.ask(leaving.seats_to_abandon, departure):
        try:
            await hub.change(id, partial(seating.abandon, digest=digest, draws=draws))
        except Refusal as refusal:
            if refusal.status == 503:  # else the table is damaged, or the seat is gone
                raise
