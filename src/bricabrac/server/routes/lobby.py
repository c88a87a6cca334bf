"""Opening tables, and the waiting room."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response

from bricabrac.games.registry import find_game
from bricabrac.server.players import clubs, evenings, links, owners, shelf
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies
from bricabrac.server.routes.callers import Playing
from bricabrac.server.routes.claims import Claim
from bricabrac.server.routes.given import (
    TheDraws,
    TheExtras,
    TheHub,
    TheLimits,
    TheSecrets,
)
from bricabrac.server.routes.me import NewKey
from bricabrac.server.routes.state import Seated, State
from bricabrac.server.routes.visits import AtTable, Talking
from bricabrac.server.tables import opening, seating
from bricabrac.server.tables.entries import Entry, Settings
from bricabrac.server.tables.table import Table

router = APIRouter(prefix="/api/tables", tags=["Getting together"])
INVITATION_DAYS = 2
SeatId = Annotated[
    str | None,
    Query(description='The seat\'s `id`, wherever it is now, or "new". 409 if it has changed.'),
]


@router.post("", status_code=201)
async def open_table(
    body: bodies.NewTable,
    caller: Playing,
    hub: TheHub,
    extras: TheExtras,
    limits: TheLimits,
    secrets: TheSecrets,
    draws: TheDraws,
) -> Seated:
    """The caller gets one of the human seats at random, and is the host."""
    limits.openings.spend(caller.address)
    if body.club is not None:
        await hub.store.ask(clubs.membership, body.club, caller.player_id)
    book, claim = find_game(body.game), Claim.of(caller)
    choice = await hub.store.ask(shelf.choose, extras, book, body.edition, body.club)
    seats = seating.seat_host(extras.bots_of(book), body.seats, body.name, claim.digest)
    settings = body.laid_over(Settings(hints=not any(seat.is_free for seat in seats)))
    may_have_friends = not settings.auto_start or any(seat.is_free for seat in seats)
    code = await hub.store.ask(evenings.new_code, secrets.screens) if may_have_friends else None
    entries = opening.open_table(book, choice, seats, settings, draws, club=body.club, code=code)
    return await claim.open(hub, entries)


@router.post("/{table}/join")
async def join(body: bodies.Join, visit: Talking, draws: TheDraws) -> Seated:
    """Take a free seat. 409 when there is none. At a club's table, a member has only one."""
    table, caller, hub = visit.id, visit.caller, visit.hub
    claim = Claim.of(caller, table, body.key)
    if (await hub.room(table)).table.club:
        claim = Claim.of(caller, table, "one")
        if held := await hub.store.ask(owners.held_at, caller.require_player().id, table):
            claim = Claim(caller.address, table, owners.OWN + held[0], held[0])
    decide = partial(seating.join, name=body.name, digest=claim.digest, draws=draws)
    return claim.seated_at(await hub.change(table, decide, also=claim.also))


@router.post("/{table}/invitation", status_code=201)
async def invite(visit: Talking) -> NewKey:
    """For a player in a waiting room: a key that admits their friends to a closed server."""
    table, player = await visit.look(), visit.caller.require_player()
    await visit.own_digest()
    if table.match:
        raise Refusal(409, "started")
    people = table.edition.max_players - 1
    return {"key": await visit.hub.store.do(links.invite, people, INVITATION_DAYS, player.device)}


@router.patch("/{table}", response_model=State)
async def change_rules(
    body: bodies.Rules, visit: Talking, extras: TheExtras, draws: TheDraws
) -> Response:
    """For the host, before the start. What is not given stays as it is."""
    table, choice = await visit.look(), None
    if body.edition is not None:
        asked = extras, table.book, body.edition, table.club
        choice = await visit.hub.store.ask(shelf.choose, *asked)

    def decide(now: Table) -> list[Entry]:
        settings = body.laid_over(now.settings)
        return seating.change_rules(now, visit.caller.digest, choice, settings, draws)

    return await visit.change(decide)


@router.put("/{table}/seats/{seat}", response_model=State)
async def change_seat(
    seat: int,
    body: bodies.SeatKind,
    visit: Talking,
    extras: TheExtras,
    draws: TheDraws,
    id: SeatId = None,
) -> Response:
    """Before the start, the host frees, fills or adds a seat. A guest can free their own."""

    def decide(now: Table) -> list[Entry]:
        new = seating.empty_seat(extras.bots_of(now.book), body.kind)
        place = seating.find_seat(now, seat, id)
        return seating.change_seat(now, visit.caller.digest, place, new, draws)

    return await visit.change(decide)


@router.delete("/{table}/seats/{seat}", response_model=State)
async def remove_seat(seat: int, visit: Talking, draws: TheDraws, id: SeatId = None) -> Response:
    """For the host, before the start. The later seats move up."""

    def decide(now: Table) -> list[Entry]:
        place = seating.find_seat(now, seat, id)
        return seating.change_seat(now, visit.caller.digest, place, None, draws)

    return await visit.change(decide)


@router.post("/{table}/start", response_model=State)
async def start(visit: AtTable, draws: TheDraws) -> Response:
    """Start a full table. While the host is away, a guest can start without the free seats."""

    def decide(now: Table) -> list[Entry]:
        hosts = [place for place, seat in enumerate(now.seats) if seat.host]
        is_deserted = all(visit.presence.has_left(now, place) for place in hosts)
        return seating.start(now, visit.caller.digest, draws, is_deserted)

    await visit.look()  # so that a host who asks is not away
    return await visit.change(decide)
