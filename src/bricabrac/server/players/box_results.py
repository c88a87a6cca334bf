"""Games that a club has played at a real table. They count like its other games."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import sqlalchemy as sa

from bricabrac.server.keys import new_id
from bricabrac.server.players import clubs, ratings, rebuilding
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage import database
from bricabrac.server.storage.removal import delete_tables
from bricabrac.server.storage.schema import box_results, seats, tables
from bricabrac.server.tables.erasure import NOBODY
from bricabrac.server.tables.names import all_told_apart


class Scored(NamedTuple):
    score: int
    player: str | None  # a member
    name: str | None  # or a guest


def enter(db: sa.Connection, club: str, by: str, game: str, scores: Sequence[Scored]) -> str:
    clubs.membership(db, club, by)
    id, times = new_id(), dict.fromkeys(("opened", "started", "ended", "changed"), database.now(db))
    db.execute(tables.insert().values(id=id, club=club, status="over", counted_order=0, **times))
    db.execute(box_results.insert().values(table_id=id, player_id=by, corrections=0))
    _write(db, club, id, game, scores)
    ratings.count_due(db)
    return id


def correct(
    db: sa.Connection,
    club: str,
    by: str,
    id: str,
    seen: int | None,
    game: str,
    scores: Sequence[Scored],
) -> None:
    """`seen` is how many corrections the caller knows of. The result keeps its date."""
    corrections = _find_own(db, club, by, id)
    if seen not in (None, corrections):
        raise Refusal(409, "result_changed")
    db.execute(box_results.update().filter_by(table_id=id).values(corrections=corrections + 1))
    _write(db, club, id, game, scores)
    rebuilding.begin(db, club)


def delete(db: sa.Connection, club: str, by: str, id: str) -> None:
    _find_own(db, club, by, id)
    delete_tables(db, [id])
    rebuilding.begin(db, club)


def erase_name(db: sa.Connection, player: str) -> None:
    entered = seats.c.table_id.in_(sa.select(box_results.c.table_id))
    db.execute(seats.update().filter_by(player_id=player).where(entered).values(name=NOBODY))


def results_of(db: sa.Connection, player: str) -> list[dict[str, object]]:
    """The entered results that the player has played in, or has entered."""
    played = box_results.c.table_id.in_(sa.select(seats.c.table_id).filter_by(player_id=player))
    query = sa.select(*tables.c["id", "game", "ended"], *seats.c["name", "score"])
    query = query.join_from(box_results, tables).join(seats)
    query = query.where(played | (box_results.c.player_id == player))
    rows = db.execute(query.order_by(tables.c.number, seats.c.seat))
    return [
        {"game": game, "at": at, "scores": [(row.name, row.score) for row in group]}
        for (_, game, at), group in groupby(rows, lambda row: row[:3])
    ]


def _find_own(db: sa.Connection, club: str, by: str, id: str) -> int:
    """Refuse unless the member may change this result. Returns how often it was corrected."""
    is_organiser = clubs.membership(db, club, by)["organiser"]
    query = box_results.select().join(tables).filter_by(id=id, club=club)
    if not (found := db.execute(query).first()):
        raise Refusal(404, "no_result")
    if found.player_id != by and not is_organiser:
        raise Refusal(403, "not_own_result")
    return int(found.corrections)


def _write(db: sa.Connection, club: str, id: str, game: str, scores: Sequence[Scored]) -> None:
    """Store a result's seats.

    A player who is in the result may stay, even after leaving the club.
    """
    before = db.execute(sa.select(seats.c.player_id, seats.c.name).filter_by(table_id=id)).all()
    known = {each["player"]: each["name"] for each in clubs.members_of(db, club)} | dict(before)
    members = [each.player for each in scores if each.player]
    if not members or len({*members}) < len(members):
        raise Refusal(422, "member_twice" if members else "needs_member")
    if not {*members} <= known.keys():
        raise Refusal(422, "no_member")
    # Members come first, so that a guest of the same name gets the number.
    in_order = sorted(scores, key=lambda each: each.player is None)
    names = all_told_apart(known[e.player] if e.player else e.name or "" for e in in_order)
    unrated = "alone" if len(members) < 2 else None
    db.execute(tables.update().filter_by(id=id).values(game=game, unrated=unrated))
    ended = db.scalar(sa.select(tables.c.ended).filter_by(id=id))
    shared = {"table_id": id, "ended": ended, "to_move": False, "abandoned": False}
    rows = [
        shared
        | {"seat": seat, "name": name, "score": own.score, "player_id": own.player}
        | {"place": 1 + sum(other.score > own.score for other in scores)}
        for seat, (own, name) in enumerate(zip(in_order, names, strict=True))
    ]
    db.execute(seats.delete().filter_by(table_id=id))
    db.execute(seats.insert(), rows)
