"""Noting that a ladder must be rebuilt, in the transaction of the change that calls for it."""

import sqlalchemy as sa

from bricabrac.server.keys import new_id

_MARK = sa.text(
    "INSERT INTO stale_ladders VALUES (:ladder, :mark) "
    "ON CONFLICT (ladder) DO UPDATE SET mark = excluded.mark"
)


def stale(ladder: str) -> tuple[sa.TextClause, dict[str, str]]:
    """The statement that marks a ladder as stale, and the statement's values."""
    return _MARK, {"ladder": ladder, "mark": new_id()}
