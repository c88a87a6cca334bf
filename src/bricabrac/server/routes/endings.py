"""After a game: what it did to the ratings, and the rematch."""

from contextlib import suppress
from functools import partial

import sqlalchemy as sa
from fastapi import APIRouter

from bricabrac.engine.match import Draws
from bricabrac.games.registry import find_game
from bricabrac.server.extras import Extras
from bricabrac.server.keys import new_id
from bricabrac.server.players import evenings, history, leaving, owners, seat_keys, shelf
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies
from bricabrac.server.routes.given import TheClock, TheDraws, TheExtras, TheLimits, TheSecrets
from bricabrac.server.routes.guide import Tag
from bricabrac.server.routes.state import NextTable
from bricabrac.server.routes.visits import AtTable, Visit
from bricabrac.server.tables import opening, seating
from bricabrac.server.tables.entries import Rematch
from bricabrac.server.tables.seating import EditionChoice
from bricabrac.server.tables.table import Table

router = APIRouter(prefix="/api/tables/{table}", tags=[Tag.AFTER_A_GAME])


@router.get("/ratings", summary="Get a game's rating changes")
async def ratings(visit: AtTable) -> history.RatingChanges:
    """Tells how a finished game has changed the ratings, by seat.

    At a club's table, you get the changes of all members. After a game against bots, you get only
    your own change, and only with your player's cookie. Ask again while `counted` is false.

    Anyone who may see the table may call this.

    - 403 until the game is over.
    """
    (await visit.look()).finished_match()
    return await visit.hub.store.ask(history.changes_at, visit.id, visit.caller.player_id)


@router.post("/rematch", summary="Open or find the rematch")
async def rematch(
    visit: AtTable,
    limits: TheLimits,
    extras: TheExtras,
    secrets: TheSecrets,
    clock: TheClock,
    draws: TheDraws,
    body: bodies.Rematch | None = None,
) -> NextTable:
    """Gives the next table for the same people. Your token holds there too.

    The first call opens that table, with everyone one seat further on. Later calls get the same
    table, and their body is ignored.

    The rematch starts at once, unless a seat is free or `auto_start` is false. It has no `deadline`
    until each seat in `awaited` has looked at the table or moved. If you had left the game, your
    seat stays free until you call this yourself.

    Needs a seat's token.

    - 403 until the game is over.
    - 422 if more people are seated than the new edition allows.
    """
    old = await visit.look()
    seat = visit.seat_at(old)
    if not old.rematch:
        limits.openings.spend(visit.caller.address)
        body = body or bodies.Rematch()
        choice = await visit.hub.store.ask(_choose, extras, old, body)
        code = old.code if evenings.is_on(old, visit.presence, clock.now()) else None
        if not code and len(old.people) > 1:
            code = await visit.hub.store.ask(evenings.new_code, secrets.screens)
        old = await _open_rematch(visit, old, choice, code, body.auto_start, draws)
    assert old.rematch
    with suppress(Refusal):  # the rematch may be full by now, or deleted
        await _come_back(visit, old.rematch, old.seats[seat].name or "", draws)
    return {"table": old.rematch}


def _choose(db: sa.Connection, extras: Extras, old: Table, body: bodies.Rematch) -> EditionChoice:
    book = old.book if body.game is None else find_game(body.game)
    if body.edition is None and book is old.book:
        return shelf.choose_again(db, extras, old)
    return shelf.choose(db, extras, book, body.edition, old.club)


async def _open_rematch(
    visit: Visit,
    old: Table,
    choice: EditionChoice,
    code: str | None,
    auto_start: bool,
    draws: Draws,
) -> Table:
    hub, asker, id = visit.hub, visit.caller.digest, new_id()
    gone = opening.absent_from(old) | await hub.store.ask(leaving.gone_from, old.id, old.club)
    gone.discard(asker)
    staying = [seat.digest for seat in old.seats if seat.digest and seat.digest not in gone]
    carried = [each for digest in staying for each in owners.carry_over(old.id, id, digest)]
    if code and code == old.code:
        carried.append(seat_keys.carry_links(old.id, id, seat_keys.NO_SEAT))
    entries = opening.rematch_of(old, choice, code, asker, gone, auto_start, draws)
    write, _ = await hub.build(id, entries, carried)
    return await hub.change(old.id, lambda now: [] if now.rematch else [Rematch(table=id)], write)


async def _come_back(visit: Visit, rematch: str, name: str, draws: Draws) -> None:
    hub, digest = visit.hub, visit.caller.digest
    assert digest
    is_club = (await hub.room(rematch)).table.club is not None
    player = visit.caller.lender or visit.caller.player_id
    held = await hub.store.ask(owners.held_at, player, rematch)
    if not (is_club and held):  # at a club's table, a member has only one seat
        sit_down = partial(seating.join, name=name, digest=digest, draws=draws)
        await hub.change(rematch, sit_down, also=owners.carry_over(visit.id, rematch, digest))
