"""Who may see a table. It is one rule, for a table's own routes and for every list of tables.

Only members may see a club's tables. A table that would give away a deal's draws may be seen by the
people who sit there, and by anyone who can no longer use those draws in a first try.
"""

from collections.abc import Collection

import sqlalchemy as sa

from bricabrac.server.refusal import Refusal
from bricabrac.server.storage import database
from bricabrac.server.storage.schema import deal_tables, members, seats, tables, tries

_VIEWER: sa.BindParameter[str] = sa.bindparam("viewer")
_IS_MEMBER = sa.exists().where(members.c.club_id == tables.c.club, members.c.player_id == _VIEWER)
_CLUB_ALLOWS = tables.c.club.is_(None) | _IS_MEMBER.correlate(tables)


def _deals_in_the_way() -> sa.Select[str]:
    """The deals that hide a table from the viewer: open deals, and deals the viewer has begun.

    None hides it from a viewer who sits there, or who has finished one of the table's deals.
    """
    shown, own, tried = deal_tables.alias(), seats.alias(), tries.alias()
    sits_there = sa.exists().where(own.c.table_id == tables.c.id, own.c.player_id == _VIEWER)
    has_begun = sa.exists().where(tried.c.deal == deal_tables.c.deal, tried.c.player_id == _VIEWER)
    has_finished_one = sa.exists().where(
        shown.c.table_id == tables.c.id,
        (tried.c.deal == shown.c.deal) & (tried.c.player_id == _VIEWER),
        (own.c.table_id == tried.c.table_id) & (own.c.seat == tried.c.seat),
        own.c.ended.is_not(None),
    )
    query = sa.select(deal_tables.c.deal).where(
        deal_tables.c.table_id == tables.c.id,
        tables.c.id.not_in(sa.bindparam("keyed", expanding=True)),
        (deal_tables.c.until > sa.bindparam("now")) | has_begun.correlate(deal_tables),
        ~sits_there.correlate(tables),
        ~has_finished_one.correlate(tables),
    )
    return query.correlate(tables)


# A condition on `tables`. Run its query with the parameters of `viewer`.
IN_SIGHT = _CLUB_ALLOWS & ~_deals_in_the_way().exists()
_OBSTACLES = sa.select(_CLUB_ALLOWS, _deals_in_the_way().limit(1).scalar_subquery()).where(
    tables.c.id == sa.bindparam("table")
)


def viewer(db: sa.Connection, player: str | None, keyed: Collection[str] = ()) -> dict[str, object]:
    """The parameters for `IN_SIGHT`. `keyed` are the tables where the viewer has a seat's key."""
    return {"viewer": player or "", "keyed": [*keyed], "now": database.now(db)}


def check(db: sa.Connection, table: str, player: str | None, has_key: bool) -> None:
    asking = viewer(db, player, [table] if has_key else []) | {"table": table}
    club_allows, deal = db.execute(_OBSTACLES, asking).first() or (False, None)
    if not club_allows:
        raise Refusal(404, "no_table")
    if deal:
        raise Refusal(403, "deal_hidden", deal=deal)
