"""Clubs. To anyone but a member, each of them is 404."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Query

from bricabrac.games.registry import find_game
from bricabrac.server.jobs.departures import abandon_seats
from bricabrac.server.jobs.waiting_rooms import bring_up_to_date
from bricabrac.server.players import club_page, clubs, shelf
from bricabrac.server.players.club_editions import ClubEditions
from bricabrac.server.players.devices import Player
from bricabrac.server.players.history import Meeting
from bricabrac.server.players.leaving import Departure
from bricabrac.server.players.list_rows import ListRow
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies
from bricabrac.server.routes.callers import Admitted, Id, Playing
from bricabrac.server.routes.given import (
    TheDraws,
    TheExtras,
    TheHub,
    TheLimits,
    TheRevocations,
    TheStore,
)

router = APIRouter(prefix="/api", tags=["Clubs"])
Season = Annotated[str, Query(pattern="^([0-9]{4}-Q[1-4])?$", description="Such as 2027-Q1.")]


async def _would_be_member(caller: Admitted) -> Player:
    if caller.player is None:
        raise Refusal(404, "no_club")
    return caller.player


AtClub = Annotated[Player, Depends(_would_be_member)]  # each query checks the membership


@router.post("/clubs", status_code=201)
async def found(
    body: bodies.Named, caller: Admitted, store: TheStore, limits: TheLimits
) -> clubs.ClubLink:
    """The caller is its organiser. `key` makes members, and is never given again."""
    limits.openings.spend(caller.address)
    return await store.do(clubs.found, caller.require_player(), body.name)


@router.post("/me/clubs")
async def join(body: bodies.Keyed, caller: Admitted, store: TheStore) -> clubs.Membership:
    """Become a member, with the key of a club's link."""
    return await store.do(clubs.join, caller.require_player().id, body.key)


@router.get("/clubs/{club}")
async def look(club: Id, me: AtClub, store: TheStore, season: Season = "") -> club_page.ClubPage:
    """Its tables, latest results and standings: of all time, or of a season."""
    return await store.ask(club_page.page_of, club, me.id, season)


@router.get("/clubs/{club}/results")
async def results(club: Id, me: AtClub, store: TheStore, before: float) -> list[ListRow]:
    """The next results, going back from the `ended` of the last."""
    return await store.ask(club_page.results_of, club, me.id, before)


@router.get("/clubs/{club}/members/{player}")
async def head_to_head(club: Id, player: Id, me: AtClub, store: TheStore) -> list[Meeting]:
    """How often a member has finished ahead of each other one, level, and behind."""
    return await store.ask(club_page.head_to_head, club, me.id, player)


@router.patch("/clubs/{club}")
async def rename(club: Id, body: bodies.Named, me: AtClub, store: TheStore) -> clubs.Membership:
    """For an organiser."""
    return await store.do(clubs.rename, club, me, body.name)


@router.put("/clubs/{club}/editions/{game}", status_code=204)
async def choose_editions(
    club: Id,
    game: str,
    body: bodies.EditionsOfClub,
    me: AtClub,
    hub: TheHub,
    extras: TheExtras,
    draws: TheDraws,
) -> None:
    """For an organiser. Games that have begun stay as they are."""
    wanted = ClubEditions(counted=body.counted, first=body.first)
    await hub.store.do(shelf.choose_for_club, extras, find_game(game), club, me.id, wanted)
    await bring_up_to_date(hub, extras, draws, club=club)


@router.post("/clubs/{club}/link", status_code=201)
async def renew_link(club: Id, me: AtClub, store: TheStore) -> clubs.ClubLink:
    """For an organiser. The link before it ends."""
    return await store.do(clubs.renew_link, club, me)


@router.put("/clubs/{club}/organisers/{player}", status_code=204)
async def promote(club: Id, player: Id, me: AtClub, store: TheStore) -> None:
    """For an organiser."""
    await store.do(clubs.promote, club, me, player)


@router.delete("/clubs/{club}/members/{player}")
async def remove(
    club: Id,
    player: Id,
    me: AtClub,
    _once_compiled: Playing,
    hub: TheHub,
    revocations: TheRevocations,
    draws: TheDraws,
) -> clubs.ClubLink | None:
    """Leave, or as an organiser remove a member and get a new link. Their games are abandoned."""
    link = await revocations.heed_after(hub.store.do(clubs.remove, club, me, player))
    with suppress(Refusal):  # the chores go on with it
        await abandon_seats(hub, Departure(player, club), draws)
    return link
