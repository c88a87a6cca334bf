from collections import Counter
from contextlib import ExitStack

import pytest

from tests.support.callers import at_the_safes, until
from tests.support.server import Server


def keeps(caller, count):
    return [f"keep {kind}" for kind in Counter(caller.state()["view"]["hand"]).elements()][:count]


def line_up(caller, moves):
    return caller.call("PUT", "/plan", turn=caller.state()["turn"], moves=moves)


def test_a_line_up_outlasts_a_kill_and_is_played_with_nobody_there(tmp_path, database):
    with Server(tmp_path, database) as server:
        first, me, last = at_the_safes(server)
        moves = [*keeps(me, 2), "pass"]
        assert line_up(me, moves).json()["plan"] == moves
        server.kill()
        server.start()
        first.move("pass")
        until(lambda: last.state()["legal_moves"])
        assert me.state()["plan"] == moves[1:]
        last.move("pass")
        until(lambda: first.state()["view"]["phase"] == "buying")
        assert [line[2:] for line in me.state()["view"]["log"] if line[0] == "1"][-3:] == moves
        assert me.state()["plan"] == me.state()["dropped_plan"] == []
        assert not any("by" in said for said in me.story())


def test_a_line_up_shows_on_the_seats_own_devices_and_nowhere_else(server):
    first, me, _ = at_the_safes(server)
    others = first, first.spectator()
    before, moves = [other.state() for other in others], keeps(me, 1)
    with me.socket() as mine, ExitStack() as later:
        position = mine.hear()["position"]
        # Only now, or it might be told of the first socket's coming.
        theirs = later.enter_context(first.spectator().socket())
        theirs.hear()
        line_up(me, moves)
        assert mine.hear(lambda state: state["plan"])["position"] > position
        assert [other.state() for other in others] == before
        first.call("POST", "/chat", text="Well?")
        assert theirs.hear()["story"][0]["text"] == "Well?"


def test_a_line_up_can_be_replaced_and_cancelled(server):
    first, me, _ = at_the_safes(server)
    line_up(me, keeps(me, 3))
    assert line_up(me, [" Pass "]).json()["plan"] == ["pass"]
    assert [me.call("DELETE", "/plan").json()["plan"] for _ in range(2)] == [[], []]
    first.move("pass")
    assert me.move("pass", turn=2).json()["turn"] == 3


def test_a_line_up_is_dropped_whole_when_the_seat_moves_otherwise(tmp_path):
    with Server(tmp_path) as server:
        server.parts.moves.stop()  # or the line-up would be played at once
        me = at_the_safes(server)[0]
        card, *moves = [*keeps(me, 2), "pass"]
        line_up(me, moves)
        state = me.move(card).json()
        assert (state["plan"], state["dropped_plan"]) == ([], moves)


def test_a_bad_line_up_is_refused_and_leaves_the_old_one(server):
    _, me, _ = at_the_safes(server)
    (card,) = keeps(me, 1)
    line_up(me, [card])
    assert me.call("PUT", "/plan", turn=0, moves=["pass"]).status_code == 409
    assert me.spectator().call("PUT", "/plan", turn=2, moves=["pass"]).status_code == 401
    for moves, cause in [
        ([card] * 6, "in your hand"),
        (["pass", card], "Nothing can be lined up"),
        (["buy 0"], "Safes are being filled"),
        (["dance"], "not a move"),
    ]:
        answer = line_up(me, moves)
        assert (answer.status_code, cause in answer.json()["detail"]) == (422, True), answer.text
    assert me.state()["plan"] == [card]


@pytest.mark.parametrize(("game", "move"), [("klunker", "pass"), ("fundstuecke", "pick 1")])
def test_only_safes_take_a_line_up(server, game, move):
    assert line_up(server.full_table(game)[0], [move]).status_code == 422


def test_rewriting_a_line_up_cannot_fill_the_database(server):
    _, me, _ = at_the_safes(server)
    both = keeps(me, 1), ["pass"]
    assert [line_up(me, both[n % 2]).status_code for n in range(51)][-2:] == [200, 422]
    assert me.call("DELETE", "/plan").json()["plan"] == []
