"""The daily deal, and challenges."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends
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
from bricabrac.server.routes.state import Seated
from bricabrac.server.routes.visits import AtTable
from bricabrac.server.storage.writes import Conflict
from bricabrac.server.tables import opening
from bricabrac.server.tables.entries import Seat

router = APIRouter(prefix="/api", tags=["Deals"])


class Sent(TypedDict):
    deal: str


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


@router.get("/deals/{deal}")
async def look(terms: Found, caller: Playing, hub: TheHub, draws: TheDraws) -> deal_page.DealPage:
    """`deal` is a game's name for today's, that with `-2027-01-31`, a challenge's id, or a `link`.

    Par is worked out when the first player who has tried the deal asks. Ask again while it is null.
    """
    page = await hub.store.ask(deal_page.page_of, terms, caller.player_id)
    if page["tried"] and not page["par"]:
        for level, id in (await hub.store.ask(par.unopened, terms)).items():
            seats = terms.seats_with(Seat(bot=level, bot_name=level))
            entries = opening.open_deal(terms.book, terms.edition, seats, terms.deal, draws)
            with suppress(Conflict):  # another request was quicker
                await hub.open(*await hub.build(id, entries), caller.address)
    return page


@router.post("/deals/{deal}/tables", status_code=201)
async def play(
    body: bodies.Named,
    terms: Found,
    caller: Playing,
    hub: TheHub,
    limits: TheLimits,
    clock: TheClock,
    draws: TheDraws,
) -> Seated:
    """A player's first try counts, and until it is over, this gives that table again.

    By a friend's link to a daily deal, the two players then see each other's results.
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


@router.post("/tables/{table}/challenge")
async def challenge(visit: AtTable, clock: TheClock) -> Sent:
    """Offer a finished game's draws for a week, from the caller's seat.

    Until then, only those who have played them can see this table. That of a club goes to members.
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
