"""Opening tables, and the waiting room."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response
from typing_extensions import TypedDict

from bricabrac.engine.contract import Rulebook
from bricabrac.formats.edition import Edition
from bricabrac.games.registry import find_game
from bricabrac.server.keys import new_id
from bricabrac.server.players import clubs, leaving, owners
from bricabrac.server.routes import bodies
from bricabrac.server.routes.calls import Call, Claim
from bricabrac.server.routes.state import Seated, State
from bricabrac.server.tables import opening, seating
from bricabrac.server.tables.entries import Entry, Rematch, Settings
from bricabrac.server.tables.table import Table

router = APIRouter(prefix="/api/tables", tags=["Getting together"])
SeatId = Annotated[
    str | None,
    Query(description='The seat\'s `id`, wherever it is now, or "new". 409 if it has changed.'),
]


class NextTable(TypedDict):
    table: str


@router.post("", status_code=201)
async def open_table(body: bodies.NewTable, call: Call) -> Seated:
    """The caller gets one of the human seats at random, and is the host."""
    call.services.openings.spend(call.address)
    if body.club is not None:
        await call.store.ask(clubs.membership, clubs.Asking(body.club, call.player))
    book, claim = find_game(body.game), call.claim()
    edition = _edition_in(body, book, call)
    seats = seating.seat_host(
        call.services.offers.levels_of(book), body.seats, body.name, claim.digest
    )
    settings = body.laid_over(Settings(hints=not any(seat.is_free for seat in seats)))
    entries = opening.open_table(book, edition, seats, settings, call.draws, body.club)
    return await call.open(claim, entries)


def _edition_in(body: bodies.Rules, book: Rulebook, call: Call) -> Edition:
    offered = call.services.offers.editions_of(book)
    return seating.choose_edition(book, offered, body.edition)


@router.post("/{table}/join")
async def join(table: str, body: bodies.Join, call: Call) -> Seated:
    """Take a free seat. 409 when there is none. At a club's table, a member has only one."""
    hub, claim = call.services.hub, call.claim(table, body.key)
    if (await hub.room(table)).table.club:
        held = await call.store.ask(owners.held_at, call.who.player, table)
        claim = (
            Claim(table, owners.OWN + held[0], held[0], ()) if held else call.claim(table, "one")
        )
    decide = partial(seating.join, name=body.name, token=claim.digest, draws=call.draws)
    return claim.seated_at(await hub.change(table, decide, also=claim.also))


@router.patch("/{table}", response_model=State)
async def change_rules(table: str, body: bodies.Rules, call: Call) -> Response:
    """For the host, before the start. What is not given stays as it is."""

    def decide(now: Table) -> list[Entry]:
        edition = None if body.edition is None else _edition_in(body, now.book, call)
        settings = body.laid_over(now.settings)
        return seating.change_rules(now, call.token, edition, settings, call.draws)

    return await call.change(table, decide)


@router.put("/{table}/seats/{seat}", response_model=State)
async def change_seat(
    table: str, seat: int, body: bodies.SeatKind, call: Call, id: SeatId = None
) -> Response:
    """Before the start, the host frees, fills or adds a seat. A guest can free their own."""
    return await call.change(table, partial(_change_seat, call, seat, id, body.kind))


@router.delete("/{table}/seats/{seat}", response_model=State)
async def remove_seat(table: str, seat: int, call: Call, id: SeatId = None) -> Response:
    """For the host, before the start. The later seats move up."""
    return await call.change(table, partial(_change_seat, call, seat, id, None))


def _change_seat(
    call: Call, seat: int, id: str | None, kind: str | None, now: Table
) -> list[Entry]:
    levels = call.services.offers.levels_of(now.book)
    new = None if kind is None else seating.empty_seat(levels, kind)
    return seating.change_seat(now, call.token, seating.find_seat(now, seat, id), new, call.draws)


@router.post("/{table}/start", response_model=State)
async def start(table: str, call: Call) -> Response:
    """Start a full table that was opened without `auto_start`."""
    return await call.change(table, lambda now: seating.start(now, call.token, call.draws))


@router.post("/{table}/rematch")
async def rematch(table: str, call: Call) -> NextTable:
    """The next table for the same players, where their tokens hold. All get the same one.

    Its clock waits until each of them has looked at it.
    """
    hub, old, id = call.services.hub, await call.look_at(table), new_id()
    call.seat_at(old)
    if not old.rematch:
        call.services.openings.spend(call.address)
        gone = await call.store.ask(leaving.gone_from, table, old.club)
        write, _ = await hub.build(id, opening.rematch_of(old, call.token, gone, call.draws))
        old = await hub.change(table, lambda now: [] if now.rematch else [Rematch(table=id)], write)
    assert old.rematch
    return {"table": old.rematch}
