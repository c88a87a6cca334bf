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
from bricabrac.server.routes.guide import Tag
from bricabrac.server.routes.me import NewKey
from bricabrac.server.routes.state import Seated, State
from bricabrac.server.routes.visits import AtTable, Talking
from bricabrac.server.tables import opening, seating
from bricabrac.server.tables.entries import Entry, Settings
from bricabrac.server.tables.table import Table

router = APIRouter(prefix="/api/tables")
INVITATION_DAYS = 2
SeatId = Annotated[
    str | None,
    Query(
        description="The seat's `id` from the state, or `new` for a seat that you add. With it, "
        "you reach the seat that you saw, even if that seat has moved up since. If its occupant "
        "has changed, you get 409 and no other seat is touched."
    ),
]


@router.post("", status_code=201, summary="Open a table", tags=[Tag.PLAYING])
async def open_table(
    body: bodies.NewTable,
    caller: Playing,
    hub: TheHub,
    extras: TheExtras,
    limits: TheLimits,
    secrets: TheSecrets,
    draws: TheDraws,
) -> Seated:
    """Opens a table, and gives you one of its human seats at random. You become the table's host.

    The game starts as soon as no seat is free, unless `auto_start` is false. Keep the `token` of
    the answer: you need it to move.

    Anyone may call this. A club's table needs the cookie of a member.

    - 404 if you are not in the `club`, or if no saved edition has that id.
    - 422 for an unknown game, edition or bot, for a number of seats that the edition does not
      allow, or if no seat is `human`.
    """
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


@router.post("/{table}/join", summary="Take a free seat", tags=[Tag.PLAYING])
async def join(body: bodies.Join, visit: Talking, draws: TheDraws) -> Seated:
    """Gives you one of the table's free seats at random, and that seat's token.

    If your name is taken, it gets a number. So read your name from the state's `players`. At a
    club's table, a member can have only one seat, and gets that seat again.

    Anyone who may see the table may call this.

    - 409 if no seat is free.
    """
    table, caller, hub = visit.id, visit.caller, visit.hub
    claim = Claim.of(caller, table, body.key)
    if (await hub.room(table)).table.club:
        claim = Claim.of(caller, table, "one")
        if held := await hub.store.ask(owners.held_at, caller.require_player().id, table):
            claim = Claim(caller.address, table, owners.OWN + held[0], held[0])
    decide = partial(seating.join, name=body.name, digest=claim.digest, draws=draws)
    return claim.seated_at(await hub.change(table, decide, also=claim.also))


@router.post(
    "/{table}/invitation",
    status_code=201,
    summary="Invite friends to a closed server",
    tags=[Tag.WAITING_ROOM],
)
async def invite(visit: Talking) -> NewKey:
    """Makes a key that admits your friends to a closed server. They give it to `POST /api/me`.

    The key lasts two days. It admits as many people as the largest table of this edition has other
    seats.

    Needs a player's cookie, and the token of that player's seat.

    - 403 if the seat is not the player's own.
    - 409 once the game has started.
    """
    table, player = await visit.look(), visit.caller.require_player()
    await visit.own_digest()
    if table.match:
        raise Refusal(409, "started")
    people = table.edition.max_players - 1
    return {"key": await visit.hub.store.do(links.invite, people, INVITATION_DAYS, player.device)}


@router.patch(
    "/{table}",
    response_model=State,
    summary="Change the edition or settings",
    tags=[Tag.WAITING_ROOM],
)
async def change_rules(
    body: bodies.Rules, visit: Talking, extras: TheExtras, draws: TheDraws
) -> Response:
    """Changes the fields that you give, and leaves the others as they are.

    If a new edition needs more seats, free seats are added. If it allows fewer, free seats are
    removed first, and then bots.

    Needs the token of the table's host.

    - 403 for any other seat's token.
    - 409 once the game has started.
    - 422 if more people are seated than the edition allows.
    """
    table, choice = await visit.look(), None
    if body.edition is not None:
        asked = extras, table.book, body.edition, table.club
        choice = await visit.hub.store.ask(shelf.choose, *asked)

    def decide(now: Table) -> list[Entry]:
        settings = body.laid_over(now.settings)
        return seating.change_rules(now, visit.caller.digest, choice, settings, draws)

    return await visit.change(decide)


@router.put(
    "/{table}/seats/{seat}",
    response_model=State,
    summary="Free, fill or add a seat",
    tags=[Tag.WAITING_ROOM],
)
async def change_seat(
    seat: int,
    body: bodies.SeatKind,
    visit: Talking,
    extras: TheExtras,
    draws: TheDraws,
    id: SeatId = None,
) -> Response:
    """Frees a seat, or gives it to a bot. Whoever sat there loses the seat.

    To add a seat, give the number after the last seat. At a table with three seats, that is 3.

    Needs the token of the table's host. Any other person can only free their own seat.

    - 403 if you are not the host.
    - 409 once the game has started, or if no seat has the `id` any more.
    - 422 if the edition allows no more seats, or if no human seat would be left.
    """

    def decide(now: Table) -> list[Entry]:
        new = seating.empty_seat(extras.bots_of(now.book), body.kind)
        place = seating.find_seat(now, seat, id)
        return seating.change_seat(now, visit.caller.digest, place, new, draws)

    return await visit.change(decide)


@router.delete(
    "/{table}/seats/{seat}", response_model=State, summary="Remove a seat", tags=[Tag.WAITING_ROOM]
)
async def remove_seat(seat: int, visit: Talking, draws: TheDraws, id: SeatId = None) -> Response:
    """Removes a seat from the table. The seats after it move up by one.

    Needs the token of the table's host.

    - 403 for any other seat's token.
    - 409 once the game has started, or if no seat has the `id` any more.
    - 422 if the edition needs more seats, or if no human seat would be left.
    """

    def decide(now: Table) -> list[Entry]:
        place = seating.find_seat(now, seat, id)
        return seating.change_seat(now, visit.caller.digest, place, None, draws)

    return await visit.change(decide)


@router.post(
    "/{table}/start", response_model=State, summary="Start the game", tags=[Tag.WAITING_ROOM]
)
async def start(visit: AtTable, draws: TheDraws) -> Response:
    """Starts the game at a full table. If the game has started already, nothing changes.

    If the table's host has been away for longer than the grace period, the table need not be full.
    Its free seats are then removed, and bots are added if the edition needs more players.

    Needs the token of any seat.

    - 409 if a seat is free, and the host has not been away for that long.
    """

    def decide(now: Table) -> list[Entry]:
        hosts = [place for place, seat in enumerate(now.seats) if seat.host]
        is_deserted = all(visit.presence.has_left(now, place) for place in hosts)
        return seating.start(now, visit.caller.digest, draws, is_deserted)

    await visit.look()  # marks the caller as present, so a host who calls is not away
    return await visit.change(decide)
