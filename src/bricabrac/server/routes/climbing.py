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
from bricabrac.server.routes.guide import Tag
from bricabrac.server.routes.state import Seated
from bricabrac.server.storage import climbs
from bricabrac.server.tables import opening
from bricabrac.server.tables.bot_seats import rival_seats
from bricabrac.server.tables.entries import Seat, Settings
from bricabrac.server.tables.seating import EditionChoice

router = APIRouter(prefix="/api", tags=[Tag.DEALS])


@router.post("/ladder/{game}/{rung}", status_code=201, summary="Play a table of the ladder")
async def climb(
    game: str,
    rung: int,
    body: bodies.Named,
    caller: Playing,
    hub: TheHub,
    limits: TheLimits,
    draws: TheDraws,
) -> Seated:
    """Opens one of the ladder's tables, and gives you its human seat. `{rung}` counts from 1.

    If you have an unfinished game on this rung, you get that table again.

    A win unlocks the next rung. A shared win does too, and so does a win with hints or take-backs.
    In `POST /api/overview`, `climbed` has the highest rung that you have won.

    Needs a player's cookie.

    - 403 if you have not won the rung below.
    - 404 if there is no such game or rung.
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
