"""The daily deal, and challenges."""

import time

from fastapi import APIRouter
from typing_extensions import TypedDict

from bricabrac.server.keys import new_id
from bricabrac.server.players import clubs, deal_page, deals, owners
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies
from bricabrac.server.routes.calls import Call, Caller, Id
from bricabrac.server.routes.state import Seated
from bricabrac.server.tables import opening
from bricabrac.server.tables.entries import Seat

router = APIRouter(prefix="/api", tags=["Deals"])


class Sent(TypedDict):
    deal: str


async def _find(id: str, call: Caller) -> deals.Offer:
    secret = call.services.secrets.deals
    if offer := deals.daily(secret, id):
        return offer
    if table := await call.store.ask(deals.source_of, id):
        source = (await call.services.hub.room(table, fresh=True)).table
        if not source.club or await call.store.ask(clubs.is_member, source.club, call.player):
            return deals.challenge(secret, id, source)
    raise Refusal(404, "no_deal")


@router.get("/deals/{deal}")
async def look(deal: Id, call: Call) -> deal_page.DealPage:
    """`deal` is a game's name for today's, that with `-2027-01-31`, or a challenge's id."""
    return await call.store.ask(deal_page.page_of, await _find(deal, call), call.player)


@router.post("/deals/{deal}/tables", status_code=201)
async def play(deal: Id, body: bodies.Named, call: Call) -> Seated:
    """A player's first try counts, and until it is over, this gives that table again."""
    offer, player = await _find(deal, call), call.who.player
    first = await call.store.ask(deals.first_try, offer.deal.id, player)
    if first and not first.is_over:
        (token,) = await call.store.ask(owners.held_at, player, first.table)
        return {"table": first.table, "seat": first.seat, "token": owners.OWN + token}
    if time.time() >= offer.deal.until:
        raise Refusal(409, "deal_closed")
    call.services.openings.spend(call.address)
    claim, own = call.claim(), offer.deal.model_copy(update={"again": first is not None})
    seats = [
        Seat(bot=bot) if bot else Seat(name=body.name, token=claim.digest) for bot in offer.levels
    ]
    entries = opening.open_deal(offer.book, offer.edition, seats, own, call.draws)
    noted = [] if first else [deals.note_try(own.id, player, claim.table, offer.seat)]
    return await call.open(claim, entries, *noted)


@router.post("/tables/{table}/challenge")
async def challenge(table: str, call: Call) -> Sent:
    """Offer a finished game's draws for a week, from the caller's seat.

    Until then, only those who have played them can see this table. That of a club goes to members.
    """
    now, id = await call.look_at(table), new_id()
    seat = call.seat_at(now)
    await call.own_token(table)
    noted = await call.store.ask(deals.note_source, id, table, seat)
    now = await call.services.hub.change(
        table, lambda t: opening.challenge(t, seat, id), also=noted
    )
    return {"deal": now.deal.id if now.deal else opening.standing_challenge(now, seat) or id}
