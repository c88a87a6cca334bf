"""A club's results and standings as CSV."""

import csv
import io
import time
from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from bricabrac.formats.spreadsheet import as_name
from bricabrac.server.players import club_page, clubs
from bricabrac.server.players.sight import IN_SIGHT, viewer
from bricabrac.server.storage import schema
from bricabrac.server.storage.schema import box_results, seats, tables

_COUNTED = (schema.results.c.table_id == tables.c.id) & (
    schema.results.c.player_id == seats.c.player_id
)
_RESULTS = (
    sa.select(
        *tables.c["id", "ended", "game", "edition", "unrated"],
        *seats.c["place", "name", "score", "bot", "player_id"],
        *schema.results.c["rating", "change"],
        box_results.c.table_id.label("box"),
    )
    .select_from(tables.join(seats).outerjoin(box_results).outerjoin(schema.results, _COUNTED))
    .where(tables.c.club == sa.bindparam("club"), tables.c.ended.is_not(None), IN_SIGHT)
    .order_by(tables.c.ended, tables.c.number, seats.c.place, seats.c.seat)
)


def results(db: sa.Connection, club: str, player: str, separator: str) -> str:
    clubs.membership(db, club, player)
    numbers: dict[str, int] = {}
    rows = (
        (
            numbers.setdefault(row.id, len(numbers) + 1),
            time.strftime("%Y-%m-%d %H:%M", time.localtime(row.ended)),
            row.game,
            "box" if row.box else row.edition or "house rules",
            _yes_or_no(row.unrated is None),
            row.place,
            as_name(row.name),
            "bot" if row.bot else "member" if row.player_id else "guest",
            *(row.score, row.rating, row.change),
        )
        for row in db.execute(_RESULTS, viewer(db, player) | {"club": club})
    )
    head = "result", "date", "game", "edition", "counts", "place", "name", "role"
    return _as_csv((*head, "score", "rating", "change"), rows, separator)


def standings(db: sa.Connection, club: str, player: str, season: str, separator: str) -> str:
    page = club_page.page_of(db, club, player, season)
    names = {member["player"]: as_name(member["name"]) for member in page["members"]}
    rows = (
        (
            *(rank["game"], names[rank["player"]], rank["rating"]),
            *(_yes_or_no(rank["provisional"]), rank["games"], rank["wins"]),
        )
        for rank in sorted(page["standings"], key=lambda rank: rank["game"])
    )
    return _as_csv(("game", "name", "rating", "provisional", "games", "wins"), rows, separator)


def _yes_or_no(fact: bool) -> str:
    return "yes" if fact else "no"


def _as_csv(head: Sequence[str], rows: Iterable[Sequence[object]], separator: str) -> str:
    """All text is quoted, since a spreadsheet may split a name at the other separator too."""
    file = io.StringIO()
    csv.writer(file, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows([head, *rows])
    return file.getvalue()
