"""Compares the stored summary of a table with its state."""

import json

import sqlalchemy as sa

from bricabrac.server.storage.schema import entries, seats, tables


def check_summary(engine, caller):
    """Check that the rows in `tables` and `seats` match the state built from the entries."""
    state = caller.state()
    with engine.connect() as db:
        row = db.execute(tables.select().where(tables.c.id == caller.table)).one()
        query = seats.select().where(seats.c.table_id == caller.table).order_by(seats.c.seat)
        places = db.execute(query).all()
        data = db.scalars(sa.select(entries.c.data).where(entries.c.table_id == caller.table))
        times = sorted(json.loads(entry)["at"] for entry in data)
    assert (row.game, row.status) == (state["game"], state["status"])
    assert (row.opened, row.changed) == (times[0], times[-1])
    assert (row.started in times, row.ended in times) == (bool(state["view"]), row.status == "over")
    assert [place.score for place in places] == (state["scores"] or [None] * len(state["seats"]))
    to_move = state["view"]["to_move"] if row.status == "playing" else []
    assert [place.seat for place in places if place.to_move] == to_move
    assert [place.name for place in places] == state["players"]
    assert (row.round, row.unrated) == (state["view"] and state["view"]["round"], state["unrated"])
    winners = state["view"]["winners"] if row.status == "over" else []
    assert [place.seat for place in places if place.place == 1] == winners
