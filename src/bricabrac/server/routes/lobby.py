"""Opening tables, and the waiting room."""

from fastapi import APIRouter, Response

from bricabrac.games.registry import find_game
from bricabrac.server.routes import bodies
from bricabrac.server.routes.calls import ANSWERS_STATE, Call
from bricabrac.server.routes.state import Seated
from bricabrac.server.tables import seating
from bricabrac.server.tables.hub import draft
from bricabrac.server.tables.table import Entry, Settings, Table, digest

router = APIRouter(prefix="/api/tables", tags=["Getting together"])


@router.post("", status_code=201)
async def open_table(body: bodies.NewTable, call: Call) -> Seated:
    """The caller gets one of the human seats at random, and is the host."""
    call.services.openings.spend(call.address)
    book, token = find_game(body.game), seating.new_token()
    edition = seating.choose_edition(book, body.edition, body.edition_file)
    seats = seating.seat_host(body.seats, body.name, digest(token))
    settings = Settings(hints=not any(seat.is_free for seat in seats))._replace(**body.settings())
    entries = seating.open_table(book, edition, seats, settings)
    table = await call.services.hub.open(seating.new_table_id(), entries)
    return {"table": table.id, "seat": table.seat_of(digest(token)), "token": token}


@router.post("/{table}/join")
async def join(table: str, body: bodies.Join, call: Call) -> Seated:
    """Take a free seat. 409 when there is none."""
    token = seating.new_token(table, body.key)
    joined = await call.services.hub.change(
        table, lambda t: seating.join(t, body.name, digest(token))
    )
    return {"table": table, "seat": joined.seat_of(digest(token)), "token": token}


@router.patch("/{table}", responses=ANSWERS_STATE)
async def change_rules(table: str, body: bodies.Rules, call: Call) -> Response:
    """For the host, before the start. What is not given stays as it is."""

    def decide(now: Table) -> list[Entry]:
        given = body.edition_file is not None or body.edition is not None
        edition = (
            seating.choose_edition(now.book, body.edition, body.edition_file) if given else None
        )
        return seating.change_rules(now, call.token, edition, body.settings())

    return call.answer(await call.services.hub.change(table, decide))


@router.put("/{table}/seats/{seat}", responses=ANSWERS_STATE)
async def change_seat(table: str, seat: int, body: bodies.SeatKind, call: Call) -> Response:
    """Before the start, the host frees, fills or adds a seat. A guest can free their own."""
    hub = call.services.hub
    return call.answer(
        await hub.change(table, lambda t: seating.change_seat(t, call.token, seat, body.kind))
    )


@router.delete("/{table}/seats/{seat}", responses=ANSWERS_STATE)
async def remove_seat(table: str, seat: int, call: Call) -> Response:
    """For the host, before the start. The later seats move up."""
    hub = call.services.hub
    return call.answer(
        await hub.change(table, lambda t: seating.change_seat(t, call.token, seat, None))
    )


@router.post("/{table}/start", responses=ANSWERS_STATE)
async def start(table: str, call: Call) -> Response:
    """Start a full table that was opened without `auto_start`."""
    return call.answer(
        await call.services.hub.change(table, lambda t: seating.start(t, call.token))
    )


@router.post("/{table}/rematch")
async def rematch(table: str, call: Call) -> dict[str, str | None]:
    """The next table for the same players, where their tokens hold. All get the same one."""
    old, id = await call.look_at(table), seating.new_table_id()
    call.seat_at(old)
    if not old.rematch:
        call.services.openings.spend(call.address)
        write, _ = draft(id, None, seating.rematch_of(old))
        entry = {"kind": "rematch", "table": id}
        old = await call.services.hub.change(table, lambda t: [] if t.rematch else [entry], write)
    return {"table": old.rematch}
