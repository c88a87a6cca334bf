"""Nothing is lost, on either database."""

import json
import os
import resource
import shutil
import signal
import socket
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bricabrac.server.storage.schema import entries, metadata
from tests.support.callers import Caller, play_out, until
from tests.support.clocks import FakeClock, HastyClock
from tests.support.crashing import crash_test
from tests.support.games import RECORDS, command, integration, thorough
from tests.support.push_service import PushService
from tests.support.server import COACH_EFFORT, Server, ServerProcess
from tests.support.summaries import check_summary


@pytest.fixture
def own(tmp_path, database):
    """A process, so that a kill is a real one. Its clock stands still until it is started again."""
    with ServerProcess(tmp_path, database, clock=FakeClock(), coach_effort=COACH_EFFORT) as server:
        yield server


@pytest.fixture
def pair(tmp_path, postgres):
    one = ServerProcess(tmp_path / "one", postgres, clock=FakeClock())
    with one, Server(tmp_path / "two", postgres) as two:
        yield one, two


def test_the_migrations_make_the_schema(engine):
    with engine.connect() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_a_tables_summary_is_stored_with_every_change(own, engine):
    host = own.open("fundstuecke", ["human"] * 5, auto_start=False)
    guests = [host.join(name) for name in "AB"]
    for _ in range(2):
        check_summary(engine, host)
        host.call("DELETE", f"/seats/{host.state()['players'].index(None)}")
    host.call("POST", "/start")
    for caller in (host, *guests):
        check_summary(engine, host)
        caller.move("pick 1")
    play_out([host, *guests])
    check_summary(engine, host)
    check_summary(engine, Caller(own, host.call("POST", "/rematch").json()["table"]))


def test_seats_picks_chat_clocks_and_reviews_survive_a_kill(own):
    players = own.full_table("fundstuecke", ["human"] * 6, clock=3600)
    for player in players[:3]:
        player.move(f"pick {player.seat}")
    players[4].call("POST", "/chat", text="Grüße <b>")
    studied = own.upload((RECORDS / "klunker-standard-5p.json").read_bytes())
    review = until(lambda: studied.call("POST", "/reviews/0").json()["review"], 300)
    before = [(player.state(), player.story()) for player in players]
    own.kill()
    own.clock.advance(minutes=1)
    own.start()
    later = players[0].state()["deadline"]  # by the downtime
    assert later >= before[0][0]["deadline"]
    before = [(state | {"deadline": later}, story) for state, story in before]
    assert [(player.state(), player.story()) for player in players] == before
    assert studied.call("POST", "/reviews/0").json()["review"] == review
    for player in players[3:]:
        player.move("pick 5")
    assert players[0].state()["view"]["picks"] == [0, 1, 2, 5, 5, 5]


def test_a_bot_that_was_about_to_move_does_so_after_a_kill_with_nobody_looking(own, engine):
    me = own.full_table()[0]
    position = me.call("PUT", "/seats/0/stand-in").json()["position"]
    own.kill()

    def stored():
        with engine.connect() as db:
            return db.scalar(sa.select(entries.c.data).where(entries.c.position == position))

    assert stored() is None
    own.clock.advance(minutes=1)
    own.start()
    assert json.loads(until(stored))["by"] == "stand_in"


@pytest.mark.parametrize("processes", [thorough(1), integration(2)])
def test_moves_results_and_notifications_survive_kills(tmp_path, request, processes):
    url = request.getfixturevalue("postgres") if processes > 1 else None
    clock = HastyClock()
    with PushService(tmp_path) as service, ExitStack() as stack:
        servers = [ServerProcess(tmp_path / str(n), url, clock=clock) for n in range(processes)]
        servers = [stack.enter_context(server) for server in servers]
        survived = crash_test(servers, service, kills=3, tables=2)
    assert (survived.moves > 100, survived.results > 2, survived.pushes > 0) == (True,) * 3


def test_a_locked_database_changes_nothing(own, engine):
    me = own.full_table()[0]
    before = me.state()
    with engine.begin() as db:
        db.exec_driver_sql(
            "BEGIN IMMEDIATE" if engine.name == "sqlite" else "LOCK entries IN EXCLUSIVE MODE"
        )
        refused = me.move(before["legal_moves"][0])
    assert (refused.status_code, "try again" in refused.json()["detail"]) == (503, True)
    assert me.state() == before
    assert me.move(before["legal_moves"][0]).json()["turn"] == 1


@pytest.mark.parametrize("failure", ["full", "vanished"])
def test_a_failed_sqlite_write_changes_nothing(tmp_path, failure):
    if failure == "full" and not hasattr(resource, "prlimit"):
        pytest.skip("a full disk is staged with Linux's prlimit")
    with ServerProcess(tmp_path) as server:
        me = server.full_table()[0]
        before = me.state()

        def break_it(broken):
            if failure == "full":
                resource.prlimit(
                    server.process.pid, resource.RLIMIT_FSIZE, (4096 if broken else -1, -1)
                )
            else:
                here, away = server.file, tmp_path / "away"
                here.rename(away) if broken else away.rename(here)

        break_it(True)
        assert me.move(before["legal_moves"][0]).status_code == 503
        assert me.state() == before
        break_it(False)
        after = me.move(before["legal_moves"][0]).json()
        server.kill()
        assert me.at(server.start()).state() == after


def test_a_deleted_log_is_refused_and_what_it_held_is_rescued(tmp_path):
    with ServerProcess(tmp_path) as server:
        me = server.full_table()[0]
        before = me.state()
        (tmp_path / "tables.db-wal").unlink()
        assert me.move(before["legal_moves"][0]).status_code == 503
        assert server.http.get("/api/health").status_code == 503
        assert server.log.read_text().count("tables.db-wal was deleted") == 1
        server.kill()
        assert me.at(server.start()).state() == before


@pytest.fixture
def bouncer(tmp_path, postgres):
    """PgBouncer with a session pool in front of the database: its process, and its URL."""
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("this needs pgbouncer")
    url = sa.make_url(postgres)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    login = f"user={url.username}" + (f" password={url.password}" if url.password else "")
    (tmp_path / "bouncer.ini").write_text(
        f"[databases]\n* = host={url.host} port={url.port or 5432} {login}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = session\n"
    )
    unprivileged = ["-u", "nobody"] if os.geteuid() == 0 else []
    line = [program, *unprivileged, tmp_path / "bouncer.ini"]
    with (tmp_path / "bouncer.log").open("w") as log, subprocess.Popen(line, stderr=log) as process:
        try:
            until(lambda: "process up" in (tmp_path / "bouncer.log").read_text())
            yield process, url.set(host="127.0.0.1", port=port).render_as_string(False)
        finally:
            process.kill()


def test_a_session_pool_works_and_a_frozen_one_gets_503(tmp_path, bouncer):
    process, url = bouncer
    with Server(tmp_path, url) as server:
        me = server.full_table()[0]
        move = me.state()["legal_moves"][0]
        process.send_signal(signal.SIGSTOP)
        with ThreadPoolExecutor(12) as pool:
            asked = [pool.submit(me.move, move, turn=0) for _ in range(11)]
            asked.append(pool.submit(server.http.get, "/api/health"))
            assert {answer.result().status_code for answer in asked} == {503}
        process.send_signal(signal.SIGCONT)
        until(lambda: me.move(move, turn=0).status_code == 200)
        assert me.state()["turn"] == 1
        assert "Traceback" not in server.log.read_text()


def test_one_damaged_table_never_stops_the_rest(own, engine):
    broken, sound = own.full_table(clock=1)[0], own.open(seats=["human", "easy", "easy"])
    own.kill()
    with engine.begin() as db:
        db.execute(
            entries.update()
            .where(entries.c.table_id == broken.table, entries.c.position == 1)
            .values(data="{")
        )
    own.clock.advance(minutes=1)
    own.start()
    assert "damaged" in broken.call("GET").json()["detail"]
    assert play_out([sound])["status"] == "over"


def test_a_backup_of_a_live_database_serves_the_same_tables(server, tmp_path):
    me = server.full_table()[0]
    line = ["backup", tmp_path / "tables.db", "--database", server.database]
    assert [command(*line).returncode for _ in range(2)] == [0, 2]
    with Server(tmp_path) as restored:
        assert me.at(restored).state() == me.state()


def test_a_database_from_a_newer_version_is_refused(server, tmp_path):
    command("backup", tmp_path / "new.db", "--database", server.database)
    with closing(sqlite3.connect(tmp_path / "new.db")) as db, db:
        db.execute("UPDATE alembic_version SET version_num = 'future'")
    assert (
        "newer Bricabrac"
        in command("serve", "--port", 0, "--database", f"sqlite:///{tmp_path}/new.db").stderr
    )


def test_two_processes_share_a_table(pair):
    players = pair[0].full_table("fundstuecke", ["human"] * 6)
    players = [player.at(pair[player.seat % 2]) for player in players]
    with players[0].socket() as socket, players[1].socket():
        socket.hear(lambda state: state["seats"][1]["away_since"] is None)
        with ThreadPoolExecutor(6) as pool:
            answers = list(
                pool.map(lambda player: player.move("pick 2", turn=0).status_code, players)
            )
        assert answers == [200] * 6
        socket.hear(lambda state: state["view"]["picks"] == [2] * 6)
        players[1].call("POST", "/chat", text="over here")
        assert socket.hear(lambda state: state["story"])["story"][0]["text"] == "over here"


def test_when_a_process_dies_another_makes_its_moves_once(pair):
    me = pair[0].full_table()[0]
    with me.at(pair[1]).socket() as socket:
        position = me.call("PUT", "/seats/0/stand-in").json()["position"]
        pair[0].kill()
        assert me.at(pair[1]).state()["position"] == position
        pair[1].wait(6)  # for the stand-in's pause, and then for the other process
        assert (
            socket.hear(lambda state: state["view"]["to_move"] == [1])["position"] == position + 1
        )
