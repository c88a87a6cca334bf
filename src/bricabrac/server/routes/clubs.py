"""Clubs. To anyone but a member, each of them is 404."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Query

from bricabrac.server.jobs.departures import abandon_seats
from bricabrac.server.players import club_page, clubs
from bricabrac.server.players.briefs import TableBrief
from bricabrac.server.players.history import Meeting
from bricabrac.server.players.leaving import Departure
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies
from bricabrac.server.routes.calls import Call, Id, Visit

router = APIRouter(prefix="/api", tags=["Clubs"])
Season = Annotated[str, Query(pattern="^([0-9]{4}-Q[1-4])?$", description="Such as 2027-Q1.")]


async def _asking(club: Id, call: Visit) -> clubs.Asking:
    who = call.identity.who
    return clubs.Asking(club, call.player, who.device if who else None)


Asking = Annotated[clubs.Asking, Depends(_asking)]


@router.post("/clubs", status_code=201)
async def found(body: bodies.Named, call: Visit) -> clubs.ClubLink:
    """The caller is its organiser. `key` makes members, and is never given again."""
    call.services.openings.spend(call.address)
    return await call.store.do(clubs.found, call.who, body.name)


@router.post("/me/clubs")
async def join(body: bodies.Keyed, call: Visit) -> clubs.Membership:
    """Become a member, with the key of a club's link."""
    return await call.store.do(clubs.join, call.who.player, body.key)


@router.get("/clubs/{club}")
async def look(asking: Asking, call: Visit, season: Season = "") -> club_page.ClubPage:
    """Its tables, latest results and standings: of all time, or of a season."""
    return await call.store.ask(club_page.page_of, asking, season)


@router.get("/clubs/{club}/results")
async def results(asking: Asking, call: Visit, before: float) -> list[TableBrief]:
    """The next results, going back from the `ended` of the last."""
    return await call.store.ask(club_page.results_of, asking, before)


@router.get("/clubs/{club}/members/{player}")
async def head_to_head(asking: Asking, player: Id, call: Visit) -> list[Meeting]:
    """How often a member has finished ahead of each other one, level, and behind."""
    return await call.store.ask(club_page.head_to_head, asking, player)


@router.patch("/clubs/{club}")
async def rename(asking: Asking, body: bodies.Named, call: Visit) -> clubs.Membership:
    """For an organiser."""
    return await call.store.do(clubs.rename, asking, body.name)


@router.post("/clubs/{club}/link", status_code=201)
async def renew_link(asking: Asking, call: Visit) -> clubs.ClubLink:
    """For an organiser. The link before it ends."""
    return await call.store.do(clubs.renew_link, asking)


@router.put("/clubs/{club}/organisers/{player}", status_code=204)
async def promote(asking: Asking, player: Id, call: Visit) -> None:
    """For an organiser."""
    await call.store.do(clubs.promote, asking, player)


@router.delete("/clubs/{club}/members/{player}")
async def remove(asking: Asking, player: Id, call: Call) -> clubs.ClubLink | None:
    """Leave, or as an organiser remove a member and get a new link. Their games are abandoned."""
    link = await call.revoking(call.store.do(clubs.remove, asking, player))
    with suppress(Refusal):  # the chores go on with it
        await abandon_seats(call.services.hub, Departure(player, asking.club), call.draws)
    return link
