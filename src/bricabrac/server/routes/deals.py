"""The daily deal, and challenges."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.keys import new_id
from bricabrac.server.players import clubs, deal_page, deals, owners, par, tries
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies
from bricabrac.server.routes.callers import Id, Playing
from bricabrac.server.routes.claims import Claim
from bricabrac.server.routes.given import (
    TheClock,
    TheDraws,
    TheHub,
    TheLimits,
    TheSecrets,
)
from bricabrac.server.routes.guide import Tag
from bricabrac.server.routes.state import Seated
from bricabrac.server.routes.visits import AtTable
from bricabrac.server.storage.writes import Conflict
from bricabrac.server.tables import opening
from bricabrac.server.tables.entries import Seat

router = APIRouter(prefix="/api", tags=[Tag.DEALS])


class Sent(TypedDict):
    deal: Annotated[
        str, Field(description="The id to send to a friend, for `GET /api/deals/{deal}`.")
    ]


async def _find(
    deal: Id, caller: Playing, hub: TheHub, secrets: TheSecrets, clock: TheClock
) -> deals.Terms:
    if terms := deals.daily(secrets.deals, deal, clock.now()):
        return await hub.store.ask(tries.as_first_played, terms)
    if table := await hub.store.ask(tries.source_of, deal):
        source = (await hub.room(table, fresh=True)).table
        if not source.club or await hub.store.ask(clubs.is_member, source.club, caller.player_id):
            return deals.challenge(secrets.deals, deal, source)
    raise Refusal(404, "no_deal")


Found = Annotated[deals.Terms, Depends(_find)]


@router.get("/deals/{deal}", summary="Get a deal and its results")
async def look(terms: Found, caller: Playing, hub: TheHub, draws: TheDraws) -> deal_page.DealPage:
    """Describes a daily deal or a challenge. `{deal}` is one of these:

    - A game's name, such as `klunker`, for today's daily deal.
    - A game's name and a date, such as `klunker-2027-01-31`, for that day's deal.
    - The id of a challenge, or the `link` that a friend has sent.

    You see the results once your first try is over. If you have not tried the deal, you see them
    once it has closed.

    `par` is what bots reach in the same deal. The bots start to play when someone who has tried the
    deal calls this route. So ask again while `par` is null.

    Anyone may call this. A challenge from a club's table needs the cookie of a member.

    - 404 if there is no such deal, or if it is for a club that you are not in.
    """
    page = await hub.store.ask(deal_page.page_of, terms, caller.player_id)
    if page["tried"] and not page["par"]:
        for level, id in (await hub.store.ask(par.unopened, terms)).items():
            seats = terms.seats_with(Seat(bot=level, bot_name=level))
            entries = opening.open_deal(terms.book, terms.edition, seats, terms.deal, draws)
            with suppress(Conflict):  # another request was quicker
                await hub.open(*await hub.build(id, entries), caller.address)
    return page


@router.post("/deals/{deal}/tables", status_code=201, summary="Play a deal")
async def play(
    body: bodies.Named,
    terms: Found,
    caller: Playing,
    hub: TheHub,
    limits: TheLimits,
    clock: TheClock,
    draws: TheDraws,
) -> Seated:
    """Opens a table with the deal's draws and bots, and gives you its human seat.

    Only your first try counts. Until that game is over, you get the same table again. If `{deal}`
    is a friend's `link` to a daily deal, the two of you then see each other's results.

    Needs a player's cookie.

    - 404 if there is no such deal, or if it is for a club that you are not in.
    - 409 if the deal has closed.
    """
    player = caller.require_player().id
    first = await hub.store.ask(tries.first_try, terms.deal.id, player)
    if first and not first.is_over:
        if terms.friend:
            await hub.store.do(tries.follow, terms, player)
        (digest,) = await hub.store.ask(owners.held_at, player, first.table)
        return {"table": first.table, "seat": first.seat, "token": owners.OWN + digest}
    if clock.now() >= terms.deal.until:
        raise Refusal(409, "deal_closed")
    limits.openings.spend(caller.address)
    claim, own = Claim.of(caller), terms.deal.model_copy(update={"again": first is not None})
    seats = terms.seats_with(Seat(name=body.name, digest=claim.digest))
    entries = opening.open_deal(terms.book, terms.edition, seats, own, draws)
    noted = [] if first else [tries.note_try(own.id, player, claim.table, terms.seat, terms.friend)]
    return await claim.open(hub, entries, *noted)


@router.post("/tables/{table}/challenge", summary="Send a game as a challenge")
async def challenge(visit: AtTable, clock: TheClock) -> Sent:
    """Makes a deal from a finished game, so that others can play your seat with the same draws.

    The challenge is open for a week. During that week, only those who have played these draws can
    see this table. A challenge from a club's table is for members only. If this game was itself a
    deal, you get a personal code that works in place of that deal's id.

    Needs a player's cookie, and the token of that player's seat.

    - 403 until the game is over, or if the seat is not the player's own.
    - 409 unless the game was played from its start to its end with no turn taken back.
    - 409 for a first game, or for a deal that has closed.
    """
    seat, id, now = visit.seat_at(await visit.look()), new_id(), clock.now()
    await visit.own_digest()
    noted = await visit.hub.store.ask(tries.note_source, id, visit.id, seat)
    table = await visit.hub.change(
        visit.id, lambda t: opening.challenge(t, seat, id, now), also=noted
    )
    if table.deal:
        first = await visit.hub.store.ask(tries.first_try, table.deal.id, visit.caller.player_id)
        return {"deal": tries.link_of(table.deal.id, first)}
    return {"deal": opening.standing_challenge(table, seat, now) or id}
