"""Deletes the reviews that judged turns which their person did not choose, or judged nothing.

Such a game counts as not yet reviewed. All other reviews keep their marks.
"""

import json
from collections.abc import Iterable
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "17"
down_revision = "16"
ENTRIES = sa.text("SELECT data FROM entries WHERE table_id = :table ORDER BY position")
REVIEW = sa.text("SELECT data FROM reviews WHERE table_id = :table AND seat = :seat")
DELETE = sa.text("DELETE FROM reviews WHERE table_id = :table AND seat = :seat")


def upgrade() -> None:
    db = op.get_bind()
    for table, seat in db.execute(sa.text("SELECT table_id, seat FROM reviews")).all():
        key = {"table": table, "seat": seat}
        with suppress(ValueError, LookupError, TypeError):  # a damaged table stays as it is
            decisions = json.loads(db.scalar(REVIEW, key))["decisions"]
            judged = {each["line"] + i for each in decisions for i in range(len(each["played"]))}
            if not judged or judged & _not_chosen_by(seat, db.scalars(ENTRIES, key).all()):
                db.execute(DELETE, key)


def _not_chosen_by(seat: int, entries: Iterable[str]) -> set[int]:
    """A frozen copy of `Table.not_chosen_by`, since a migration must never change."""
    unchosen: list[bool] = []  # for each line of the log
    is_upload = is_bot = False
    for entry in map(json.loads, entries):
        match entry["kind"]:
            case "open" | "arrange":
                is_upload |= entry.get("closed", False)
                is_bot = any(each.get("bot") for each in entry["seats"][seat : seat + 1])
            case "start":
                unchosen += [not is_upload] * len(entry["lines"])
            case "moves":
                unchosen += [entry.get("by") in ("stand_in", "clock")] * len(entry["lines"])
            case "take_back":
                del unchosen[entry["lines"] :]
    return {line for line, holds in enumerate(unchosen, 1) if holds and not is_bot}
