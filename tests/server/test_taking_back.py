"""Taking a turn back, against bots alone."""

import pytest

import bricabrac
from tests.support.callers import Caller, play_out, until
from tests.support.people import Person, ok
from tests.support.server import Server

SOLO = ["human", "easy", "easy"]


def on_turn(me):
    return until(lambda: (state := me.state())["legal_moves"] and state)


def take_turn(me):
    """Gives the state before it. Each move is a request of its own."""
    before = on_turn(me)
    ok(me.move(before["legal_moves"][0]))
    if before["view"]["phase"] == "windows" and before["legal_moves"] != ["done"]:
        ok(me.move("done"))
    return before


def take_back(me, turn=None):
    return me.call("POST", "/take-back", turn=on_turn(me)["turn"] if turn is None else turn)


def test_turn_after_turn_is_taken_back_and_that_is_stored(tmp_path):
    with Server(tmp_path) as server:
        me = server.open("klunker", SOLO)
        assert (me.state()["can_take_back"], take_back(me).status_code) == (False, 409)
        starts = [take_turn(me) for _ in range(3)]
        assert on_turn(me)["unrated"] is None
        for start in reversed(starts):
            state = ok(take_back(me))
            assert (state["view"], state["unrated"]) == (start["view"], "taken_back")
        assert (state["can_take_back"], take_back(me).status_code) == (False, 409)
        server.kill()
        assert me.at(server.start()).state() == state


def test_a_pick_is_taken_back_after_the_reveal(server):
    me = server.open("fundstuecke", SOLO)
    until(lambda: me.state()["view"]["to_move"] == [0])
    start = take_turn(me)
    assert ok(take_back(me))["view"] == start["view"]


def test_whatever_was_sent_before_is_stale(server):
    me = server.open("klunker", SOLO)
    first = me.state()
    moves = first["legal_moves"][0], "done"
    ok(me.move(*moves))
    turn = on_turn(me)["turn"]
    assert take_back(me, turn - 1).status_code == 409
    now = ok(take_back(me, turn))["turn"]
    assert [me.move(*moves, turn=old).status_code for old in range(now)] == [409] * now
    assert [me.move(*moves, turn=now).status_code for _ in range(2)] == [200, 200]
    assert (take_back(me, turn).status_code, on_turn(me)["turn"]) == (409, now + 2)
    assert me.move(*moves, turn=0).status_code == 409


def test_a_line_up_and_the_forced_moves_after_it_are_one_turn(server):
    me = server.open("klunker", SOLO, auto_forced=True)
    take_turn(me)
    start = on_turn(me)
    hand = [f"keep {kind}" for kind, n in start["view"]["hand"].items() for _ in range(n)]
    ok(me.call("PUT", "/plan", turn=start["turn"], moves=hand))
    until(lambda: (now := me.state())["view"]["phase"] != "safes" and now["legal_moves"])
    state = until(lambda: (answer := take_back(me)).is_success and answer.json())
    assert (state["view"], state["plan"]) == (start["view"], [])


def test_the_record_and_the_result_hold_the_game_as_it_was_finally_played(server):
    kim = Person(server)
    me = kim.open("klunker", SOLO)
    while "klunker.cash" not in {said["say"] for said in me.story()}:
        take_turn(me)
    while take_back(me).is_success:
        pass
    end = play_out([me])
    record = me.call("GET", "/record").json()
    assert bricabrac.load_game(record).scores == end["scores"]
    assert [sum(parts.values()) for parts in end["breakdown"]] == end["scores"]
    assert (take_back(me, end["turn"]).status_code, end["unrated"]) == (409, "taken_back")
    assert me.call("POST", "/challenge").status_code == 409


@pytest.mark.parametrize("table", ["people", "lesson", "deal"])
def test_it_is_not_offered_everywhere(server, table):
    if table == "people":
        me = server.full_table("fundstuecke", ["human", "human", "easy"])[0]
    elif table == "deal":
        me = Person(server).play_deal("fundstuecke")
    else:
        body = {"game": "fundstuecke", "name": "Kim"}
        me = Caller(server, **ok(server.http.post("/api/first-games", json=body)))
    state = on_turn(me)
    turn = ok(me.move(*(state["lesson"] or {"moves": ["pick 1"]})["moves"]))["turn"]
    assert (take_back(me, turn).status_code, me.state()["can_take_back"]) == (403, False)


def test_a_deal_that_is_played_again_can_be_taken_back(server):
    kim = Person(server)
    ok(kim.play_deal("fundstuecke").call("POST", "/abandon"))
    me = kim.play_deal("fundstuecke")
    take_turn(me)
    assert until(lambda: take_back(me).is_success)
