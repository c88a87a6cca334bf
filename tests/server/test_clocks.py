import time

import pytest

from bricabrac.server.tables.clocks import BEAT_SECONDS, RETURN_SECONDS
from tests.support.games import SHORT, thorough
from tests.support.server import Caller, Server, play_out, to_move, until


def test_when_the_clock_runs_out_a_bot_moves_for_the_seat(server):
    assert server.full_table()[0].state()["deadline"] is None
    me = to_move(server.full_table(clock=1))
    until(lambda: me.state()["turn"])
    assert next(said["by"] for said in me.story() if said["say"] == "klunker.show") == "clock"
    assert not me.state()["seats"][me.seat]["stand_in"]


def test_a_turn_has_one_deadline_however_many_moves_it_takes(server):
    me = server.full_table(clock=600)[0]
    deadline = me.state()["deadline"]
    for _ in range(2):
        assert me.move(me.state()["legal_moves"][0]).json()["deadline"] == deadline
    assert me.move("done").json()["deadline"] > deadline


@pytest.mark.parametrize("database", ["sqlite", thorough("postgres")], indirect=True)
def test_downtime_does_not_count(tmp_path, database):
    with Server(tmp_path, database) as server:
        me = server.full_table("fundstuecke", clock=5)[0]
        deadline = me.state()["deadline"]
        server.kill()
        time.sleep(deadline + 1 - time.time())
        server.start()
        time.sleep(1)  # in which an overdue move would be made
        assert me.state()["deadline"] > time.time()
        assert me.move("pick 4", turn=0).json()["view"]["picks"][0] == 4
        until(lambda: me.state()["view"]["phase"] != "picks")
        assert {said["seat"] for said in me.story() if said.get("by") == "clock"} == {1, 2}


def test_time_that_had_run_before_a_restart_stays_spent(tmp_path):
    with Server(tmp_path) as server:
        me = server.full_table(clock=600)[0]
        deadline = me.state()["deadline"]
        time.sleep(2 * BEAT_SECONDS + 1)
        server.kill()
        server.start()
        left = me.state()["deadline"] - RETURN_SECONDS - time.time()
        assert deadline - time.time() < left < 599


def test_a_rematch_holds_its_clock_until_everyone_has_come(server):
    players = server.full_table(clock=1, edition=SHORT["klunker"])
    play_out(players)
    table = players[0].call("POST", "/rematch").json()["table"]
    asker, second, third = (Caller(server, table, token=player.token) for player in players)
    assert third.call("GET", "?glance=true").json()["awaited"] == [0, 2]
    assert second.state()["awaited"] == [0]
    time.sleep(1.5)
    state = asker.state()
    assert (state["deadline"], state["view"]["windows"]) == (None, [{}, {}, {}])
    with third.socket() as socket:
        assert socket.hear()["awaited"] == []
        socket.hear(lambda state: any(said.get("by") == "clock" for said in state["story"]))
