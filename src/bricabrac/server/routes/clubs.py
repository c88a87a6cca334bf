"""Clubs. A club answers 404 to anyone who is not a member."""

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
from bricabrac.server.routes.guide import Tag

router = APIRouter(prefix="/api", tags=[Tag.CLUBS])
Season = Annotated[
    str,
    Query(
        pattern="^([0-9]{4}-Q[1-4])?$",
        description="A quarter of a year, such as `2027-Q1`. Leave it out for all time.",
    ),
]
Before = Annotated[float, Query(description="A time: the `ended` of the last result you have.")]


async def _would_be_member(caller: Admitted) -> Player:
    if caller.player is None:
        raise Refusal(404, "no_club")
    return caller.player


AtClub = Annotated[Player, Depends(_would_be_member)]  # each query checks the membership


@router.post("/clubs", status_code=201, summary="Found a club")
async def found(
    body: bodies.Named, caller: Admitted, store: TheStore, limits: TheLimits
) -> clubs.ClubLink:
    """Makes a club, with you as its organiser.

    The answer has the `key` of the club's link, with which others join. It is never given again.

    Needs a player's cookie.

    - 409 if you are in 50 clubs already.
    """
    limits.openings.spend(caller.address)
    return await store.do(clubs.found, caller.require_player(), body.name)


@router.post("/me/clubs", summary="Join a club")
async def join(body: bodies.Keyed, caller: Admitted, store: TheStore) -> clubs.Membership:
    """Makes you a member of the club whose link has this `key`.

    Needs a player's cookie.

    - 404 if the key is unknown, or has been replaced.
    - 409 if you are in 50 clubs already, or if the club has 500 members.
    """
    return await store.do(clubs.join, caller.require_player().id, body.key)


@router.get("/clubs/{club}", summary="Get a club")
async def look(club: Id, me: AtClub, store: TheStore, season: Season = "") -> club_page.ClubPage:
    """Gives the club's members, its running tables, its latest results and its standings.

    Needs the cookie of a member.
    """
    return await store.ask(club_page.page_of, club, me.id, season)


@router.get("/clubs/{club}/results", summary="List a club's earlier results")
async def results(club: Id, me: AtClub, store: TheStore, before: Before) -> list[ListRow]:
    """Lists up to 10 of the club's games that ended before a given time. The latest is first.

    Needs the cookie of a member.
    """
    return await store.ask(club_page.results_of, club, me.id, before)


@router.get("/clubs/{club}/members/{player}", summary="Compare a member with the others")
async def head_to_head(club: Id, player: Id, me: AtClub, store: TheStore) -> list[Meeting]:
    """Tells how often `{player}` has finished ahead of, level with and behind each other member.

    Needs the cookie of a member.

    - 404 if `{player}` is not a member.
    """
    return await store.ask(club_page.head_to_head, club, me.id, player)


@router.patch("/clubs/{club}", summary="Rename a club")
async def rename(club: Id, body: bodies.Named, me: AtClub, store: TheStore) -> clubs.Membership:
    """Changes the club's name.

    Needs the cookie of an organiser.

    - 403 for any other member.
    """
    return await store.do(clubs.rename, club, me, body.name)


@router.put("/clubs/{club}/editions/{game}", status_code=204, summary="Choose a club's editions")
async def choose_editions(
    club: Id,
    game: str,
    body: bodies.EditionsOfClub,
    me: AtClub,
    hub: TheHub,
    extras: TheExtras,
    draws: TheDraws,
) -> None:
    """Sets which editions of a game count in the standings, and which one a new table starts with.

    The club's waiting rooms follow the change. Games that have started stay as they are.

    Needs the cookie of an organiser.

    - 403 for any other member.
    - 422 for an edition that is not built in, offered by the server's host, or saved for the club.
    """
    wanted = ClubEditions(counted=body.counted, first=body.first)
    await hub.store.do(shelf.choose_for_club, extras, find_game(game), club, me.id, wanted)
    await bring_up_to_date(hub, extras, draws, club=club)


@router.post("/clubs/{club}/link", status_code=201, summary="Replace a club's link")
async def renew_link(club: Id, me: AtClub, store: TheStore) -> clubs.ClubLink:
    """Makes a new `key` for joining the club. The old key stops working.

    Needs the cookie of an organiser.

    - 403 for any other member.
    """
    return await store.do(clubs.renew_link, club, me)


@router.put(
    "/clubs/{club}/organisers/{player}", status_code=204, summary="Make a member an organiser"
)
async def promote(club: Id, player: Id, me: AtClub, store: TheStore) -> None:
    """Makes `{player}` an organiser too.

    Needs the cookie of an organiser.

    - 403 for any other member.
    - 404 if `{player}` is not a member.
    """
    await store.do(clubs.promote, club, me, player)


@router.delete("/clubs/{club}/members/{player}", summary="Leave a club, or remove a member")
async def remove(
    club: Id,
    player: Id,
    me: AtClub,
    _once_compiled: Playing,
    hub: TheHub,
    revocations: TheRevocations,
    draws: TheDraws,
) -> clubs.ClubLink | None:
    """Ends the membership of `{player}`, and abandons their seats in the club's running games.

    If you leave, the answer is null. If you remove someone else, the club's link is replaced, and
    the answer has the new key. When the last organiser leaves, the member who joined first becomes
    one. When the last member leaves, the club is deleted.

    Needs the cookie of that member, or of an organiser.

    - 403 for any other member.
    - 404 if `{player}` is not a member.
    """
    link = await revocations.heed_after(hub.store.do(clubs.remove, club, me, player))
    with suppress(Refusal):  # a chore abandons the remaining seats
        await abandon_seats(hub, Departure(player, club), draws)
    return link
