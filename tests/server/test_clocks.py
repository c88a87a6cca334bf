import time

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
