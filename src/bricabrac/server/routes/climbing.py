"""The ladder's tables."""

import secrets

from fastapi import APIRouter

from bricabrac.bots.climb import rungs_of
from bricabrac.games.registry import GAMES
from bricabrac.server.players import owners
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies
from bricabrac.server.routes.callers import Playing
from bricabrac.server.routes.claims import Claim
from bricabrac.server.routes.given import TheDraws, TheHub, TheLimits
from bricabrac.server.routes.state import Seated
from bricabrac.server.storage import climbs
from bricabrac.server.tables import opening
from bricabrac.server.tables.bot_seats import rival_seats
from bricabrac.server.tables.entries import Seat, Settings
from bricabrac.server.tables.seating import EditionChoice

router = APIRouter(prefix="/api", tags=["Getting together"])


@router.post("/ladder/{game}/{rung}", status_code=201)
async def climb(
    game: str,
    rung: int,
    body: bodies.Named,
    caller: Playing,
    hub: TheHub,
    limits: TheLimits,
    draws: TheDraws,
) -> Seated:
    """Sit down at one of the ladder's tables, from 1. Until that game is over, this gives it again.

    A win opens the next table, also a shared win, and one with hints or take-backs.
    """
    player, book = caller.require_player().id, GAMES.get(game)
    if not book or not 1 <= rung <= len(rungs_of(book)):
        raise Refusal(404, "no_rung")
    if rung > 1 + (await hub.store.ask(climbs.highest_won, player)).get(game, 0):
        raise Refusal(403, "rung_locked", n=rung - 1)
    if begun := await hub.store.ask(climbs.unfinished, player, game, rung):
        (digest,) = await hub.store.ask(owners.held_at, player, begun)
        seat = (await hub.room(begun)).table.seat_of(digest)
        return {"table": begun, "seat": seat, "token": owners.OWN + digest}
    limits.openings.spend(caller.address)
    claim, terms = Claim.of(caller), rungs_of(book)[rung - 1]
    seats = [Seat(name=body.name, digest=claim.digest), *rival_seats(book, terms["rivals"])]
    secrets.SystemRandom().shuffle(seats)
    choice = EditionChoice(book.edition.built_in(terms["edition"]))
    settings = Settings(hints=True, auto_forced=True)
    entries = opening.open_table(book, choice, seats, settings, draws, rung=rung)
    return await claim.open(hub, entries, climbs.begin(claim.table, player, game, rung))
