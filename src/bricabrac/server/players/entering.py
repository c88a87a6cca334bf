"""How a browser becomes a player's device: as a newcomer, or by a link or a recovery key."""

from typing import Annotated, Literal, NamedTuple, NotRequired

import sqlalchemy as sa
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.players import clubs, devices, links, puzzle_answers, rebuilding
from bricabrac.server.players.devices import Player
from bricabrac.server.players.leaving import HAS_ANYTHING
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage import schema
from bricabrac.server.storage.revocations import revoke
from bricabrac.server.storage.schema import members, owners, players, seats, tables, tries


class Arrival(NamedTuple):
    cookie: str | None
    nonce: str | None
    label: str
    name: str
    key: str | None  # from a link, or a recovery key
    bring: bool  # whether to merge the cookie's player into the key's player


class Promise(TypedDict):
    """What a key would do."""

    kind: Literal["device", "recovery", "invitation", "club"]
    name: Annotated[
        str | None,
        Field(description="The name of the key's player or club. Null for an invitation."),
    ]
    done: Annotated[
        bool,
        Field(
            description="Whether you have no need of the key: you are that player, are in that "
            "club, or are invited already."
        ),
    ]
    games: NotRequired[
        Annotated[
            int,
            Field(
                description="How many games the key's player has. Given only if you are another "
                "player."
            ),
        ]
    ]
    own_games: NotRequired[
        Annotated[
            int, Field(description="How many games you have. Given only together with `games`.")
        ]
    ]


class Entered(NamedTuple):
    cookie: str
    player: Player
    # A recovery key for the cookie's previous player, if they would have had no other way back.
    left_key: str | None


def peek(db: sa.Connection, known: Player | None, key: str, closed: bool) -> Promise:
    invited, player = bool(known and known.invited), known.id if known else None
    link = _find(db, key, invited, closed)
    if link.kind == "invitation":
        return {"kind": link.kind, "name": None, "done": invited}
    if link.club_id:
        name = db.scalar(sa.select(schema.clubs.c.name).filter_by(id=link.club_id))
        return {"kind": "club", "name": name, "done": clubs.is_member(db, link.club_id, player)}
    name = db.scalar(sa.select(players.c.name).filter_by(id=link.player_id))
    kind: Literal["device", "recovery"] = "device" if link.kind == "device" else "recovery"
    promise = Promise(kind=kind, name=name, done=link.player_id == player)
    if player and not promise["done"]:
        promise |= {"games": _games_of(db, link.player_id), "own_games": _games_of(db, player)}
    return promise


def _find(db: sa.Connection, key: str, invited: bool, closed: bool) -> links.Link:
    """A club's link admits to a closed server, unless no organiser of that club is invited."""
    link = links.find(db, key, "device", "recovery", "invitation", "club", is_invited=invited)
    if link.club_id and closed and not invited:
        leads = (
            sa.select(players.c.id).join(members).filter_by(club_id=link.club_id, organiser=True)
        )
        if not db.scalar(leads.where(players.c.invited).limit(1)):
            raise Refusal(403, "closed")
    return link


def _games_of(db: sa.Connection, player: str | None) -> int:
    tables_of = sa.func.count(seats.c.table_id.distinct())
    return db.scalar(sa.select(tables_of).where(seats.c.player_id == player)) or 0


def enter(db: sa.Connection, arrival: Arrival, secret: str, closed: bool) -> Entered:
    cookie, known = arrival.cookie or "", devices.player_with(db, arrival.cookie)
    if known is None:
        cookie = devices.key_for(db, secret, arrival.nonce)
        known = devices.player_with(db, cookie)
    invited = bool(known and known.invited)
    link = _find(db, arrival.key, invited, closed) if arrival.key else None
    if closed and not link and not invited:
        raise Refusal(403, "closed")
    owner, left_key = link.player_id if link else None, None
    player = owner or (known.id if known else devices.add_player(db, arrival.name))
    if known is None:
        devices.add(db, player, cookie, arrival.label)
    elif known.id != player:
        if arrival.bring:
            _merge(db, known, player)
        else:
            left_key = _switch(db, known, player)
        revoke(db, [known.id])
    if link and not (known and (known.id == owner if owner else known.invited)):
        links.spend(db, link)
    if link and not owner and (closed or not link.club_id):
        devices.change_player(db, player, invited=True)
    entered = devices.player_with(db, cookie)
    assert entered
    if link and link.kind == "recovery":  # move it here, or removing a lost device would end it
        db.execute(schema.links.update().filter_by(key=link.key).values(device_id=entered.device))
    return Entered(cookie, entered, left_key)


def _switch(db: sa.Connection, old: Player, player: str) -> str | None:
    """Give the device to another player. Returns a recovery key if its old player needs one."""
    links.part_from(db, old.device)
    db.execute(schema.outbox.delete().filter_by(device_id=old.device))
    devices.change(db, old.device, player_id=player)
    has_a_way = devices.devices_of(db, old.id) or links.made_at(db, "recovery", player_id=old.id)
    if has_a_way or not db.scalar(sa.select(HAS_ANYTHING).where(players.c.id == old.id)):
        return None
    return devices.make_recovery_key(db, old.id, None)


def _merge(db: sa.Connection, old: Player, player: str) -> None:
    """Merge two players who are one person. All that `old` had goes to `player`."""
    both = [old.id, player]
    played_in = sa.select(tables.c.club).join(seats).where(seats.c.player_id == old.id)
    ladders = [*both, *filter(None, db.scalars(played_in.distinct()))]
    in_order = sa.select(tries).join(tables).order_by(tables.c.number)
    second = [
        row["table_id"] for row in _keep_first(db, tries, "deal", in_order, both) if not row["sent"]
    ]
    db.execute(tables.update().where(tables.c.id.in_(second)).values(unrated="again"))
    _keep_first(db, members, "club_id", sa.select(members).order_by(~members.c.organiser), both)
    _keep_first(db, schema.departures, "club", sa.select(schema.departures), both)
    links.void(db, "device", player_id=old.id)
    kept = schema.devices, schema.links, schema.seat_links, schema.departures, schema.editions
    for table in (*kept, owners, seats, tries, members, schema.climbs, schema.box_results):
        db.execute(table.update().filter_by(player_id=old.id).values(player_id=player))
    puzzle_answers.hand_over(db, old.id, player)
    if old.invited:
        devices.change_player(db, player, invited=True)
    db.execute(players.delete().where(players.c.id == old.id))
    for ladder in ladders:
        rebuilding.begin(db, ladder)


def _keep_first(
    db: sa.Connection,
    table: sa.Table,
    key: str,
    rows: sa.Select[*tuple[object, ...]],
    both: list[str],
) -> list[sa.RowMapping]:
    """Where both players have a row with the same key, delete the later.

    Returns the deleted rows.
    """
    seen, gone = set(), []
    for row in db.execute(rows.where(table.c.player_id.in_(both))).mappings().all():
        if row[key] in seen:
            db.execute(table.delete().filter_by(**{key: row[key]}, player_id=row["player_id"]))
            gone.append(row)
        seen.add(row[key])
    return gone
