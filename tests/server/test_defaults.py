"""What keeps a server safe and fair with no setting."""

import asyncio
import sqlite3
import stat
import threading
from contextlib import closing

import pytest
import sqlalchemy as sa

from bricabrac.errors import BricabracError
from bricabrac.server.refusal import Refusal
from bricabrac.server.tables import names
from tests.support.callers import until
from tests.support.games import SHORT, command
from tests.support.people import Club, Person, ok
from tests.support.released import restore
from tests.support.server import Server


def backups_of(server):
    return sorted((server.folder / "tables-backups").iterdir())


def test_only_its_owner_can_read_a_database_and_its_copies(tmp_path):
    restore(5, tmp_path, "sqlite")
    (tmp_path / "tables.db").chmod(0o644)
    with Server(tmp_path) as old, Server(tmp_path / "new") as new:
        for server in (old, new):
            server.open()
            server.clock.advance(hours=1)
            server.do_chores()
        command("backup", tmp_path / "copy.db", "--database", old.database)
        files = [*tmp_path.rglob("*.db*"), *tmp_path.rglob("*-backups")]
        assert {".db", ".db-wal", ".db-shm", ".db-lock", ""} == {file.suffix for file in files}
        assert backups_of(old)
        assert backups_of(new)
        assert not [file for file in files if stat.S_IMODE(file.stat().st_mode) & 0o077]


def test_a_second_server_on_one_file_is_refused_and_commands_are_not(tmp_path):
    with Server(tmp_path) as server:
        table = server.open().table
        (alias := tmp_path / "alias.db").symlink_to(server.file)
        second = command("serve", "--port", 0, "--no-browser", "--database", f"sqlite:///{alias}")
        assert (second.returncode, "another Bricabrac is serving" in second.stderr) == (2, True)
        with pytest.raises(BricabracError, match="another Bricabrac"):
            Server(tmp_path / "other", server.database).start()
        assert table in command("tables", "list", "--database", server.database).stdout


def test_a_database_is_backed_up_before_it_is_upgraded(tmp_path):
    restore(5, tmp_path, "sqlite")
    with Server(tmp_path) as server:
        server.do_chores()
        (kept,) = backups_of(server)
    with closing(sqlite3.connect(kept)) as db:
        assert db.execute("SELECT * FROM alembic_version").fetchall() == [("5",)]


def test_a_backup_is_made_each_day_and_seven_are_kept(tmp_path):
    with Server(tmp_path) as server:
        server.do_chores()
        seat, counts = server.open(), []
        server.clock.advance(hours=1)
        for _ in range(18):
            server.do_chores()
            counts.append(len(backups_of(server)))
            server.clock.advance(hours=12, minutes=1)
        assert counts == [min(7, 1 + half_days // 2) for half_days in range(18)]
        state = seat.state()
    backups_of(server)[-1].rename(tmp_path / "restored.db")
    with Server(tmp_path, f"sqlite:///{tmp_path}/restored.db") as restored:
        assert seat.at(restored).state() == state


def test_deleted_text_is_in_no_file_of_the_database(tmp_path):
    with Server(tmp_path) as server:
        server.do_chores()  # so that no backup is due
        kim, edition = Person(server), SHORT["klunker"] | {"name": "my address"}
        saved = kim.post("/editions", game="klunker", edition=edition)["id"]
        seat = kim.open()
        seat.at(server).join("Lou")
        ok(seat.call("POST", "/chat", text="my number"))
        for path, words in ((f"/editions/{saved}", b"my address"), ("/me", b"my number")):
            assert words in server.everything_on_disk()
            ok(kim.call("DELETE", path))
            until(lambda words=words: words not in server.everything_on_disk())


def test_players_who_have_nothing_are_pruned_after_a_week(tmp_path):
    with Server(tmp_path) as server:
        idle, back, played, keyed, designer = people = [Person(server) for _ in range(5)]
        people += Club(server, "Ada").people
        played.open(), keyed.post("/me/recovery")
        designer.post("/editions", game="klunker", edition=SHORT["klunker"])
        for days, pruned in ((6, []), (2, [idle])):
            server.clock.advance(days=days)
            server.do_chores()
            assert [each for each in people if not each.call("GET", "/me").is_success] == pruned
            back.overview()


def test_health_fails_while_writes_do(tmp_path):
    with Server(tmp_path) as server, closing(sqlite3.connect(server.file)) as db:
        db.executescript("""
            CREATE TABLE outage AS SELECT 'not JSON' AS cause;
            CREATE TRIGGER full BEFORE UPDATE ON probes BEGIN SELECT json(cause) FROM outage; END
        """)
        assert server.http.get("/api/health").status_code == 503
        db.executescript("DELETE FROM outage")
        assert server.http.get("/api/health").status_code == 200


def test_a_restart_of_postgresql_logs_one_line(tmp_path, postgres, caplog):
    with Server(tmp_path, postgres) as server:
        seats = [server.open() for _ in range(8)]
        admin = sa.create_engine(sa.make_url(postgres).set(drivername="postgresql+psycopg"))
        with admin.connect() as db:
            db.exec_driver_sql(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        admin.dispose()
        for seat in seats:
            until(lambda seat=seat: seat.call("POST", "/chat", text="back").is_success)
    (told,) = (record for record in caplog.records if record.levelname == "ERROR")
    assert (told.message.startswith("The database failed"), told.exc_info) == (True, None)


def test_the_cookie_is_secure_behind_a_proxy_that_drops_the_port(tmp_path):
    with Server(tmp_path, public_url="https://games.example.org:8443/") as server:
        hosts = "games.example.org", "127.0.0.1"
        answers = [server.http.post("/api/me", json={}, headers={"host": host}) for host in hosts]
        assert ["Secure" in answer.headers["set-cookie"] for answer in answers] == [True, False]


def test_equal_names_are_told_apart_with_one_look_at_each(monkeypatch):
    looks, look = [], names._look
    monkeypatch.setattr(names, "_look", lambda name: looks.append(name) or look(name))
    name = "\ufdfa" * 40
    told = [*names.all_told_apart([name, f"{name} 3", *[name] * 300])]
    assert told[:4] == [name, f"{name} 3", f"{name} 2", f"{name} 4"]
    assert len({*told}) == len(looks) == 302


def test_a_slow_read_fails_only_its_own_request(tmp_path, monkeypatch):
    with Server(tmp_path) as server:
        seat, ended = server.open(), threading.Event()

        async def read_slowly():
            """Only this task runs out of time. The server's chores keep theirs."""
            own, timeout = asyncio.current_task(), asyncio.timeout
            monkeypatch.setattr(
                asyncio, "timeout", lambda s: timeout(0 if asyncio.current_task() is own else s)
            )
            await server.parts.store.ask(lambda _: ended.wait())

        with pytest.raises(Refusal, match="Nothing will be done twice"):
            server.run(read_slowly())
        ok(seat.call("POST", "/chat", text="still here"))
        ended.set()


def test_one_address_cannot_chat_without_limit_by_opening_more_tables(tmp_path):
    with Server(tmp_path, address_messages_per_minute=5) as server:
        seats = [server.open() for _ in range(6)]
        answers = [seat.call("POST", "/chat", text="x" * 500).status_code for seat in seats]
        assert (answers, seats[0].call("PATCH", hints=True).status_code) == ([200] * 5 + [429], 429)
