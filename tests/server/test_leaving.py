"""A player's download and deletion, and the host's commands."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing

import sqlalchemy as sa

import bricabrac
from bricabrac.server.players.archive import stored_rows
from bricabrac.server.storage.database import connect
from bricabrac.server.storage.schema import departures, metadata
from tests.support.callers import Caller, play_out, until
from tests.support.games import SHORT, command, stored
from tests.support.people import Club, Person, ok
from tests.support.push_service import subscription_to
from tests.support.server import Server

ALONE = ["human", "easy", "easy"]


def everything_in(database):
    engine = connect(database)
    with engine.connect() as db:
        until(lambda: db.rollback() or not db.execute(sa.select(departures)).all())
        rows = [db.execute(table.select()).all() for table in metadata.tables.values()]
    engine.dispose()
    return "\n".join(str(tuple(row)) for table in rows for row in table)


def download_of(person):
    with zipfile.ZipFile(io.BytesIO(person.call("GET", "/me/archive").content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_the_download_has_all_games_and_chat_also_of_a_club_that_was_left(server):
    club = Club(server, "Ada", "Kim")
    kim = club.people[1]
    friend, seat = club.table(game="fundstuecke")
    running = kim.open(seats=ALONE)
    for caller, text in ((seat, "Grüße"), (friend, "not Kim's"), (running, "so far")):
        caller.call("POST", "/chat", text=text)
    play_out([seat, friend])
    log, rating = ok(seat.call("GET", "/record"))["log"], club.standings(2)["Kim"]["rating"]
    ok(kim.call("DELETE", f"{club.path}/members/{kim.id}"))
    files = download_of(kim)
    (record,) = (text for name, text in files.items() if name.startswith("games/"))
    assert bricabrac.load_game(json.loads(record)).log == log
    assert {text for name, text in files.items() if "chat/" in name} == {"Grüße\n", "so far\n"}
    facts = json.loads(files["player.json"])
    assert (facts["name"], facts["stored"]["results"][0]["rating"]) == ("Kim", rating)


def test_all_that_a_player_can_put_on_the_server_is_downloaded_and_deleted(tmp_path, database):
    """Each kind of thing that they store has their mark."""
    with Server(tmp_path, database, push_hosts="127.0.0.1:9") as server:
        me, lou = Person(server, "Xaverine"), Person(server, "Lou")
        edition = SHORT["klunker"] | {"name": "Xaverine's rules"}
        me.post("/editions", game="klunker", edition=edition)
        club = me.post("/clubs", name="Xaverine's")["club"]
        me.post("/editions", game="klunker", edition=edition, club=club)
        scores = [{"player": me.id, "score": 1}, {"name": "Xaverine's guest", "score": 2}]
        me.post(f"/clubs/{club}/results", game="klunker", seats=scores)
        ok(me.call("PATCH", f"/me/devices/{me.get('/me')['device']}", name="Xaverine's phone"))
        me.post("/me/recovery"), me.post("/me/devices")
        me.post("/first-games", game="klunker", name=me.name)
        me.play_deal("klunker")
        me.post("/ladder/klunker/1", name=me.name)
        puzzle = me.get("/puzzles/klunker")[0]["id"]
        me.post("/me/puzzles/klunker", answers=[{"puzzle": puzzle, "how": "solved"}])
        upload = stored("klunker-standard-3p.json") | {"players": ["Xaverine's aunt", "B", "C"]}
        Server.upload(me, json.dumps(upload))
        alone = me.open(seats=ALONE, edition=edition)
        shared = me.open(seats=["human", "human", "easy"], edition=edition)
        ok(shared.call("POST", "/screen")), ok(shared.call("POST", "/invitation"))
        play_out([shared, friend := lou.join(shared)])
        until(lambda: ok(shared.call("POST", f"/reviews/{shared.seat}"))["review"])
        until(lambda: ok(friend.call("POST", f"/reviews/{friend.seat}"))["review"])
        shared.branch(0, 0, me.name)
        Person(server, "Ada").play_deal(ok(shared.call("POST", "/challenge"))["deal"])
        ok(friend.call("POST", "/rematch"))
        given = me.open(seats=ALONE)
        for seat in (alone, shared, given):
            ok(seat.call("POST", "/chat", text="Xaverine's address"))
        key = ok(given.call("POST", "/link"))["token"]
        ok(given.call("DELETE", "/owner"))
        lou.post("/me/seats", tokens=[key])
        ok(lou.seat_at(given.table).call("POST", "/chat", text="By Lou"))
        files = download_of(me)
        assert "".join(files.values()).count("Xaverine's address") == 3
        assert ["aunt" in str(files), "By Lou" in str(files)] == [True, False]
        rows = json.loads(files["player.json"])["stored"]
        assert (rows["puzzle_answers"][0]["puzzle"], rows["climbs"][0]["rung"]) == (puzzle, 1)
        assert [bool(link["until"]) for link in rows["seat_links"]].count(True) == 2  # the screen
        assert all(f"Xaverine's {it}" in files["player.json"] for it in ("guest", "phone"))
        assert sum(name.startswith("reviews/") for name in files) == 1
        ok(me.call("PUT", "/me/push", **subscription_to("https://127.0.0.1:9/Xaverine")))

        ok(me.call("DELETE", "/me"))
        left = everything_in(database)
        assert ([row for row in left.split("\n") if "Xaverine" in row], "By Lou" in left) == (
            [],
            True,
        )
        with (engine := connect(database)).connect() as db:
            assert {name for name, rows in stored_rows(db, me.id).items() if rows} == {"seats"}
        engine.dispose()
        assert friend.state()["status"] == "over"


def test_the_par_of_a_challenge_that_nobody_took_goes_with_its_sender(tmp_path, database):
    with Server(tmp_path, database) as server:
        kim = Person(server)
        play_out([seat := kim.open(seats=ALONE, edition=SHORT["klunker"])])
        deal = ok(seat.call("POST", "/challenge"))["deal"]
        until(lambda: kim.get(f"/deals/{deal}")["par"])
        ok(kim.call("DELETE", "/me"))
        assert deal not in everything_in(database)


def test_a_deleted_players_name_and_chat_go_and_the_others_games_stay(tmp_path, database):
    with Server(tmp_path, database) as server:
        club = Club(server, "Ada", "Xaverine")
        ada, leaver = club.people
        finished, running = club.result(leaver, ada), club.table(ada, leaver)
        host, alone = ada.open(seats=["human"] * 4), leaver.open(seats=ALONE)
        visited = leaver.join(host)
        old = server.open(name="Xaverine")
        old.join("Lou")
        leaver.post("/me/seats", tokens=[old.token])
        for seat in (finished[0], running[1], visited, alone, old):
            ok(seat.call("POST", "/chat", text="my address is"))
        ok(visited.call("POST", "/abandon"))
        successor = host.at(server).join("Lou")
        for seat in (finished[1], successor):
            ok(seat.call("POST", "/chat", text="this stays"))
        record, standing = ok(finished[1].call("GET", "/record")), club.standings(2)["Ada"]

        *_, cleo = trio = [ada, leaver, Person(server, "Cleo")]
        cleo.post("/me/clubs", key=club.key)
        _, earlier, _ = club.result(*trio, hints=True)
        ok(cleo.call("DELETE", f"{club.path}/members/{cleo.id}"))
        rematch = Caller(leaver, ok(earlier.call("POST", "/rematch"))["table"], token=earlier.token)
        assert ok(rematch.call("POST", "/abandon"))["status"] == "waiting"

        ok(leaver.call("DELETE", "/me"))
        left = everything_in(database)
        assert ("Xaverine" in left, "my address" in left) == (False, False)
        assert left.count("this stays") == 2
        names = [name.replace("Xaverine", "N. N.") for name in record["players"]]
        assert ok(finished[1].call("GET", "/record")) == record | {"players": names}
        told = [said["say"] for said in finished[1].story()]
        assert told[-2:] == ["table.chat_erased", "table.chat"]
        assert running[0].state()["abandoned"] == [running[1].seat]
        assert (
            Caller(server, alone.table).call("GET").status_code,
            old.call("GET").status_code,
        ) == (404, 401)
        assert command("players", "rate", "--database", database).returncode == 0
        assert club.standings(1) == {"Ada": standing}


def test_the_host_lists_prunes_and_deletes_while_the_server_runs(tmp_path):
    with Server(tmp_path, max_tables=6) as server:

        def tables(*arguments):
            done = command("tables", *arguments, "--database", server.database)
            return done.stdout + done.stderr

        club = Club(server, "Ada", "Ben")
        rated, broken = club.result(*club.people)[0], server.full_table()[0]
        stale, fresh, watched = server.open(), server.open(name="Zoë"), server.open()
        running = club.table()[0]
        club.standings(2)
        with closing(sqlite3.connect(server.file)) as db, db:
            db.execute("UPDATE entries SET data = '{' WHERE table_id = ?", [broken.table])
            db.execute(
                "UPDATE tables SET changed = 1 WHERE id IN (?, ?)", [stale.table, rated.table]
            )
        assert f"{fresh.table}  klunker  waiting" in tables("list")
        assert "count for a rating: 1" in tables("prune", "--status", "playing")
        assert "(1 waiting)? To confirm, add --yes" in tables("prune", "--older-than", 30)
        assert "count for a rating: 1" in tables("prune", "--older-than", 30, "--yes")
        assert "Deleted 1 table." in tables("prune", "--status", "damaged", "--yes")
        assert "no tables have an id" in tables("delete", rated.table, stale.table, "--yes")
        with watched.socket() as socket:
            socket.hear()
            assert "Deleted 2 tables." in tables("delete", watched.table[:6], rated.table, "--yes")
            until(lambda: watched.call("GET").status_code == 404)
        assert {s.spectator().call("GET").status_code for s in (rated, broken, stale)} == {404}
        assert (club.organiser.get(club.path)["standings"], running.state()["status"]) == (
            [],
            "playing",
        )
        assert [fresh.state()["status"], *(server.open().state()["status"] for _ in range(4))] == [
            "waiting"
        ] * 5
        assert "Traceback" not in server.log.read_text()


def test_the_hosts_commands_make_no_database(tmp_path):
    done = command("players", "invite", "--database", f"sqlite:///{tmp_path}/typo.db")
    assert (done.returncode, "no database" in done.stderr, [*tmp_path.iterdir()]) == (2, True, [])
