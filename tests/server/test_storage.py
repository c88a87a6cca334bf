"""Nothing is lost, on either database."""

import json
import resource
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bricabrac.server.storage.database import connect
from bricabrac.server.storage.schema import entries, metadata
from tests.support.crashing import crash_test
from tests.support.games import RECORDS, command
from tests.support.server import Caller, Server, play_out, until


@pytest.fixture
def own(tmp_path, database):
    with Server(tmp_path, database) as server:
        yield server


@pytest.fixture
def engine(database):
    engine = connect(database)
    yield engine
    engine.dispose()


@pytest.fixture
def pair(tmp_path, postgres):
    with Server(tmp_path / "one", postgres) as one, Server(tmp_path / "two", postgres) as two:
        yield one, two


def test_the_migrations_make_the_schema(engine):
    with engine.connect() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_seats_picks_chat_clocks_and_reviews_survive_a_kill(own):
    players = own.full_table("fundstuecke", ["human"] * 6, clock=3600)
    for player in players[:3]:
        player.move(f"pick {player.seat}")
    players[4].call("POST", "/chat", text="Grüße <b>")
    studied = own.upload((RECORDS / "klunker-standard-5p.json").read_bytes())
    review = until(lambda: studied.call("POST", "/reviews/0").json()["review"], 300)
    before = [(player.state(), player.story()) for player in players]
    own.kill()
    own.start()
    assert [(player.state(), player.story()) for player in players] == before
    assert studied.call("POST", "/reviews/0").json()["review"] == review
    for player in players[3:]:
        player.move("pick 5")
    assert players[0].state()["view"]["picks"] == [0, 1, 2, 5, 5, 5]


def test_a_bot_that_was_about_to_move_does_so_after_a_kill_with_nobody_looking(own, engine):
    me = own.full_table()[0]
    position = me.call("PUT", "/seats/0/stand-in").json()["position"]
    own.kill()
    own.start()

    def stored():
        with engine.connect() as db:
            return db.scalar(sa.select(entries.c.data).where(entries.c.position == position))

    assert json.loads(until(stored))["by"] == "stand_in"


def test_every_acknowledged_move_survives_kills(own):
    assert crash_test([own], kills=3, tables=2) > 100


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


@pytest.mark.parametrize("fault", ["full", "vanished"])
def test_a_failed_sqlite_write_changes_nothing(tmp_path, fault):
    if fault == "full" and not hasattr(resource, "prlimit"):
        pytest.skip("a full disk is staged with Linux's prlimit")
    with Server(tmp_path) as server:
        me = server.full_table()[0]
        before = me.state()

        def break_it(broken):
            if fault == "full":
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


def test_one_damaged_table_never_stops_the_rest(own, engine):
    broken, sound = own.full_table(clock=1)[0], own.open(seats=["human", "easy", "easy"])
    own.kill()
    with engine.begin() as db:
        db.execute(
            entries.update()
            .where(entries.c.table_id == broken.table, entries.c.position == 1)
            .values(data="{")
        )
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


def test_the_first_released_database_opens_whole(tmp_path):
    released = RECORDS.with_name("databases")
    shutil.copy(released / "1.sqlite", tmp_path / "tables.db")
    with Server(tmp_path) as server:
        for table in json.loads((released / "1.json").read_text("utf-8")):
            callers = [Caller(server, table["table"], token=token) for token in table["tokens"]]
            state = callers[0].state()
            assert {key: state[key] for key in table["state"]} == table["state"]
            assert (state["view"] or {}).get("log") == table["log"]
            assert [said["say"] for said in callers[0].story()] == table["story"]
            if "review" in table:
                assert (
                    callers[0].call("POST", "/reviews/0").json()["review"]["from_luck"]
                    == table["review"]
                )
            if state["status"] == "playing":
                play_out(callers)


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
        assert (
            socket.hear(lambda state: state["view"]["to_move"] == [1])["position"] == position + 1
        )


def test_every_acknowledged_move_survives_kills_of_two_processes(pair):
    assert crash_test(pair, kills=3, tables=2) > 100
