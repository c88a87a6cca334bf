import pytest

from bricabrac.server.tables.turn_clocks import RETURN_SECONDS
from tests.support.callers import Caller, play_out, to_move, until
from tests.support.games import SHORT
from tests.support.server import Server


def test_when_the_clock_runs_out_a_bot_moves_for_the_seat(server):
    assert server.full_table()[0].state()["deadline"] is None
    me = to_move(server.full_table(clock=10))
    server.wait(9.9)
    assert me.state()["turn"] == 0
    server.wait(0.2)
    until(lambda: me.state()["turn"])
    assert next(said["by"] for said in me.story() if said["say"] == "klunker.show") == "clock"
    assert not me.state()["seats"][me.seat]["stand_in"]


def test_a_turn_has_one_deadline_however_many_moves_it_takes(server):
    me = server.full_table(clock=600)[0]
    deadline = me.state()["deadline"]
    for _ in range(2):
        assert me.move(me.state()["legal_moves"][0]).json()["deadline"] == deadline
    assert me.move("done").json()["deadline"] > deadline


def test_downtime_does_not_count(tmp_path, database):
    with Server(tmp_path, database) as server:
        me = server.full_table("fundstuecke", clock=5)[0]
        server.kill()
        server.clock.advance(minutes=5)
        server.start()
        server.wait(5)  # in which an overdue move would be made
        assert me.state()["deadline"] > server.clock.now()
        assert me.move("pick 4", turn=0).json()["view"]["picks"][0] == 4
        server.wait(RETURN_SECONDS + 1)
        until(lambda: me.state()["view"]["phase"] != "picks")
        assert {said["seat"] for said in me.story() if said.get("by") == "clock"} == {1, 2}


def test_time_that_had_run_before_a_restart_stays_spent(tmp_path):
    with Server(tmp_path) as server:
        me = server.full_table(clock=600)[0]
        server.wait(20)
        server.kill()
        server.clock.advance(hours=1)
        server.start()
        left = me.state()["deadline"] - server.clock.now()
        assert left == pytest.approx(600 - 20 + RETURN_SECONDS, abs=0.1)


def test_a_rematch_holds_its_clock_until_everyone_has_come(server):
    players = server.full_table(clock=1, edition=SHORT["klunker"])
    play_out(players)
    table = players[0].call("POST", "/rematch").json()["table"]
    asker, second, third = (Caller(server, table, token=player.token) for player in players)
    assert third.call("GET", "?glance=true").json()["awaited"] == [0, 2]
    assert second.state()["awaited"] == [0]
    server.wait(4)
    state = asker.state()
    assert (state["deadline"], state["view"]["windows"]) == (None, [{}, {}, {}])
    with third.socket() as socket:
        assert socket.hear()["awaited"] == []
        server.wait(1.1)
        socket.hear(lambda state: any(said.get("by") == "clock" for said in state["story"]))
