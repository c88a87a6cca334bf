"""Each seat of each table has its own owner, and its own private links."""

import pytest

from tests.support.callers import Caller, until
from tests.support.people import Person, ok

ALONE = ["human", "easy", "normal"]


def two_games(first):
    """A finished game, and its finished rematch."""
    ok(first.call("POST", "/abandon"))
    second = Caller(first.server, ok(first.call("POST", "/rematch"))["table"], token=first.token)
    ok(second.call("POST", "/abandon"))
    return first, second


def link_to(seat):
    return ok(seat.call("POST", "/link"))["token"]


def games_of(person):
    person.server.do_chores()
    listed = [row["table"] for row in person.overview()["past"]]
    assert [point["table"] for point in person.get("/me/history")["klunker"]["ratings"]] == listed
    return listed


@pytest.mark.parametrize("moved", [0, 1])
def test_only_the_seat_that_is_moved_changes_hands(server, moved):
    kim, lou = Person(server), Person(server, "Lou")
    first = kim.open(seats=ALONE)
    link_to(first)  # as when the menu is opened during the game
    games = two_games(first)
    given, kept = games[moved], games[1 - moved]
    key = link_to(given)
    assert Caller(server, kept.table, token=key).call("GET").status_code == 401
    ok(given.call("DELETE", "/owner"))
    (own,) = lou.post("/me/seats", tokens=[key]).values()
    assert (games_of(kim), games_of(lou)) == ([kept.table], [given.table])
    assert Caller(lou, kept.table, token=own).call("GET").status_code == 401
    assert [seat.call("GET").status_code for seat in (given, kept)] == [401, 200]


def test_a_browser_without_cookies_gives_away_one_game_too(server):
    first, second = two_games(server.open(seats=ALONE))
    lou = Person(server, "Lou")
    lou.post("/me/seats", tokens=[link_to(second)])
    assert (games_of(lou), first.state()["seat"]) == ([second.table], 0)


def test_a_seat_that_is_given_up_is_adopted_through_its_link(server):
    tablet, phone = Person(server), Person(server, "Lou")
    guest = tablet.open().join("Lou")
    lent = Caller(phone, guest.table, token=link_to(guest))
    assert (phone.post("/me/seats", tokens=[lent.token]), link_to(lent)) == ({}, lent.token)
    assert lent.call("DELETE", "/owner").status_code == 403
    with guest.socket() as socket:
        socket.hear()
        ok(guest.call("DELETE", "/owner"))
        assert "no seat" in socket.hear(lambda message: "detail" in message)["detail"]
    assert lent.state()["seat"] == guest.seat
    (own,) = phone.post("/me/seats", tokens=[lent.token]).values()
    assert Caller(phone, guest.table, token=own).state()["seat"] == guest.seat


def test_whoever_gives_a_seat_away_can_do_nothing_there_any_more(server):
    kim, lou, first_key = Person(server), Person(server, "Lou"), server.open(seats=ALONE)
    (token,) = kim.post("/me/seats", tokens=[first_key.token]).values()
    own = Caller(kim, first_key.table, token=token)
    lent, spare = (Caller(server, own.table, token=link_to(by)) for by in (own, first_key))
    ok(own.call("DELETE", "/owner"))
    lou.post("/me/seats", tokens=[lent.token])
    for old in (first_key, own, lent, spare):
        assert old.call("POST", "/abandon").status_code == 401
    ok(kim.call("DELETE", "/me"))
    until(lambda: "N. N." in lou.seat_at(own.table).state()["players"])


def test_a_private_link_follows_its_seat_into_a_rematch(server):
    kim = Person(server)
    own = kim.open(seats=ALONE)
    _, second = two_games(Caller(server, own.table, token=link_to(own)))
    assert {row["table"] for row in kim.overview()["past"]} == {own.table, second.table}
