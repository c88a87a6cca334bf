"""Databases that a release wrote open whole."""

import json
import sqlite3
from contextlib import closing

import sqlalchemy as sa

from bricabrac.coach.review import VERSION
from bricabrac.server.storage.schema import reviews
from tests.support.callers import Caller, play_out, until
from tests.support.clocks import FakeClock
from tests.support.people import Person, ok
from tests.support.released import RELEASED, restore
from tests.support.server import Server
from tests.support.summaries import check_summary


def test_a_damaged_table_does_not_stop_the_upgrade(tmp_path):
    restore(1, tmp_path, "sqlite")
    with closing(sqlite3.connect(tmp_path / "tables.db")) as db:
        with db:
            first = "SELECT id FROM tables WHERE number = 1"
            db.execute(f"UPDATE entries SET data = '[' WHERE table_id = ({first}) AND position = 1")
        with Server(tmp_path):
            statuses = [
                status for (status,) in db.execute("SELECT status FROM tables ORDER BY number")
            ]
    assert statuses == ["damaged", "playing", "over", "playing", "over"]


def check_released_review(caller, engine):
    """A review of version 1 is made again when it is opened."""

    def stored():
        with engine.connect() as db:
            return json.loads(db.scalar(sa.select(reviews.c.data).filter_by(table_id=caller.table)))

    old, new = stored(), until(lambda: caller.call("POST", "/reviews/0").json()["review"], 300)
    assert ("version" in old, new["version"]) == (False, VERSION)
    assert [each["line"] for each in new["decisions"]] == [
        each["line"] for each in old["decisions"]
    ]
    assert stored() == new


def test_the_first_released_database_opens_whole(tmp_path, database, request):
    restore(1, tmp_path, database)
    with Server(tmp_path, database) as server:
        engine, kim = request.getfixturevalue("engine"), Person(server)
        for table in json.loads((RELEASED / "1.json").read_text("utf-8")):
            callers = [Caller(server, table["table"], token=token) for token in table["tokens"]]
            check_summary(engine, callers[0])
            state = callers[0].state()
            assert {key: state[key] for key in table["state"]} == table["state"]
            assert (state["view"] or {}).get("log") == table["log"]
            assert [said["say"] for said in callers[0].story()] == table["story"]
            if "review" in table:
                check_released_review(callers[0], engine)
            if token := table["tokens"][0]:
                (own,) = kim.post("/me/seats", tokens=[token]).values()
                assert Caller(kim, table["table"], token=own).state()["seat"] == state["seat"]
            if state["status"] == "playing":
                play_out(callers)
        assert [len(kim.overview()[part]) for part in ("going", "past")] == [1, 3]


def as_far_as(found, then):
    """Without the keys that have been added since."""
    if isinstance(then, dict):
        return {key: as_far_as(found[key], then[key]) for key in then}
    return [*map(as_far_as, found, then), *found[len(then) :]] if isinstance(then, list) else found


def test_the_second_released_database_opens_whole(tmp_path, database):
    # The upgrade rates one game anew, in which Ada came last behind three bots that tied.
    text = (RELEASED / "5.json").read_text("utf-8").replace('"value": 932', '"value": 874')
    then = json.loads(text.replace('"change": -68', '"change": -126'))
    restore(5, tmp_path, database)
    with Server(tmp_path, database, clock=FakeClock(then["written"])) as server:
        ada, phone, ben, cleo = people = [Person(server, enter=False) for _ in then["cookies"]]
        for person, cookies in zip(people, then["cookies"].values(), strict=True):
            person.http.cookies.update(cookies)
        server.do_chores()
        for path, answer in then["answers_to_ada"].items():
            found = ada.get(path)
            if "day" in answer:  # a day ends by the server's time zone
                found |= {key: answer[key] for key in ("until", "is_open")}
            assert as_far_as(found, answer) == answer, path
        assert [each.get("/me")["name"] for each in (phone, ben)] == ["Ada", "Ben"]
        assert cleo.get("/me/push")["subscribed"]
        assert Person(server, key=then["recovery_key"]).id == ada.get("/me")["player"]
        assert Person(server).post("/me/clubs", key=then["club_key"])["name"] == "Tuesday Junk"
        for table, end in then["records"].items():
            assert ok(Caller(ada, table).call("GET", "/record"))["log"][-3:] == end
        reviewed = Caller(ada, then["review"]["table"])
        review = until(lambda: ok(reviewed.call("POST", "/reviews/0"))["review"], 300)
        assert (review["version"], review["left_out"]) == (VERSION, 0)
        table, own, lent = then["running"].values()
        seats = Caller(ada, table, token=own), Caller(server, table, token=lent)
        assert play_out(seats)["status"] == "over"
