"""How fast the home page, history and a club's page load, with 1,000 stored games and 100,000.

This is the worst case: all games belong to one club or one player, over the same two years. To also
try PostgreSQL, set BRICABRAC_TEST_POSTGRES to an address that may create databases.
"""

import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import sqlalchemy as sa

import bricabrac
from benchmarks import scale
from benchmarks.crowd import LIMITS
from bricabrac.engine.game import match_of
from bricabrac.games import BUILT_IN
from bricabrac.server.keys import digest_of, new_id
from bricabrac.server.players import owners, ratings, rebuilding
from bricabrac.server.storage.database import alone, connect, parse_url
from bricabrac.server.storage.schema import tables
from bricabrac.server.storage.writes import Cursor, Write, statements_of
from bricabrac.server.tables import loading
from bricabrac.server.tables.entries import Moves, Open, Seat, Settings, Start
from bricabrac.server.tables.summary import write_of
from tests.support.callers import until
from tests.support.games import finished
from tests.support.people import Club, ok
from tests.support.server import ServerProcess

MEMBERS, MODELS, SPAN = 20, 200, 2 * 365 * 86_400


def model_game(club: Club, number: int, dice: random.Random) -> Write:
    """A finished game to store copies of.

    Three games in four are among the club's members. The fourth is the organiser's against bots.
    """
    people = dice.sample(club.people, 4) if number % 4 else [club.organiser]
    match = match_of(finished(bricabrac.new_game(dice.choice(BUILT_IN), 4, seed=number)))
    seats = [Seat(name=person.name, digest=digest_of(new_id())) for person in people]
    first = next(line for line, text in enumerate(match.log) if text[0] != "*")
    opening = Open(
        game=match.book.name,
        edition=match.edition.to_dict(),
        seats=(*seats, *[Seat(bot="normal")] * (4 - len(seats))),
        settings=Settings(),
        club=club.id if number % 4 else None,
    )
    entries = [opening, Start(lines=match.log[:first]), Moves(lines=match.log[first:])]
    claims = [owners.claim(p.id, "", s.digest) for p, s in zip(people, seats, strict=True)]
    return write_of(entries, None, loading.build("", entries), claims)


def stock(database: str, club: Club, games: int) -> None:
    dice, engine, start = random.Random(0), connect(database), time.time() - SPAN
    models = [model_game(club, number, dice) for number in range(MODELS)]
    with alone(engine) as db:
        cursor = Cursor(db.connection.cursor(), db.dialect)
        for number in range(games):
            model, ended = models[number % MODELS], start + SPAN * number / games
            row, seats, _ = model.summary
            summary = model.summary._replace(
                table=row._replace(ended=ended, changed=ended),
                seats=[seat._replace(ended=ended) for seat in seats],
            )
            id = new_id()
            claims = [(statement, {**values, "table": id}) for statement, values in model.also]
            cursor.run(statements_of(model._replace(table=id, summary=summary, also=claims), False))
        db.execute(
            tables.update().where(tables.c.counted_order == 0).values(counted_order=tables.c.number)
        )
        if engine.name != "sqlite":
            db.exec_driver_sql("ANALYZE")  # as autovacuum would
        rebuilding.mark_all(db)
    engine.dispose()


def move_during_rebuild(server: ServerProcess, games: int) -> None:
    """Measure a move's delay while the server rebuilds stale ladders, as after an upgrade."""
    engine, began, waits = connect(server.database), time.perf_counter(), []
    with engine.connect() as db:
        while rebuilding.pending(db):
            db.rollback()
            for player in server.full_table("fundstuecke"):
                start = time.perf_counter()
                ok(player.move("pick 1", turn=0))
                waits.append(1000 * (time.perf_counter() - start))
            time.sleep(0.2)
        assert ratings.games_counted(db) == games
    engine.dispose()
    if waits:
        print(
            f"{games} games: their ratings are rebuilt in {time.perf_counter() - began:.0f} s. "
            f"A move meanwhile: median {statistics.median(waits):.0f} ms, worst {max(waits):.0f} ms"
        )


@contextmanager
def new_database(address: str | None) -> Iterator[str | None]:
    if address is None:
        yield None
        return
    url, name = parse_url(address), f"pages_{new_id()}"
    with sa.create_engine(url, isolation_level="AUTOCOMMIT").connect() as db:
        db.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield url.set(database=name).render_as_string(hide_password=False)
        finally:
            db.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


def pages_at(server: ServerProcess, games: int) -> dict[str, Callable[[], object]]:
    club = Club(server, *(f"Member {number}" for number in range(MEMBERS)))
    server.kill()
    stock(server.database, club, games)
    server.start()
    until(lambda: server.health()["search"], 300)
    move_during_rebuild(server, games)
    me = club.organiser
    for first in range(1, 11, 2):
        club.table(me, *club.people[first : first + 2])
    return {
        "home": me.overview,
        "a club's page": lambda: me.get(club.path),
        "history": lambda: (me.post("/overview/past", before=1e12), me.get("/me/history")),
    }


def measure(name: str, address: str | None, counts: tuple[int, int]) -> None:
    with ExitStack() as stack:
        sites = []
        for games in counts:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            database = stack.enter_context(new_database(address))
            sites.append(
                pages_at(stack.enter_context(ServerProcess(folder, database, **LIMITS)), games)
            )
        for page in sites[0]:
            times: list[list[float]] = [[], []]
            for _ in range(200):  # the sites take turns, since a shared machine's pace drifts
                for site, own in zip(sites, times, strict=True):
                    start = time.perf_counter()
                    site[page]()
                    own.append(1000 * (time.perf_counter() - start))
            few, many = map(statistics.median, times)
            print(f"{name}, {page}: {few:.1f} ms, then {many:.1f} ms: {many / few:.2f} times")


if __name__ == "__main__":
    sizes = 1000, int(100_000 * scale(__doc__))
    measure("SQLite", None, sizes)
    if postgres := os.environ.get("BRICABRAC_TEST_POSTGRES"):
        measure("PostgreSQL", postgres, sizes)
