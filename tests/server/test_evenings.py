"""Codes, screens, rematches that change the game, and the running score."""

import re

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.callers import Caller, play_out
from tests.support.games import SHORT
from tests.support.people import Club, Person, ok
from tests.support.server import Server

HOUR = 3600


def look_up(server, code, address="203.0.113.1"):
    return server.http.get(f"/api/codes/{code}", headers={"x-forwarded-for": address})


def abandon(seats):
    for seat in seats:
        ok(seat.call("POST", "/abandon"))


def rematch(seats, **body):
    tables = [ok(seat.call("POST", "/rematch", **body))["table"] for seat in seats]
    return [Caller(seat.server, tables[0], token=seat.token) for seat in seats]


def test_a_code_leads_to_the_latest_table_until_the_evening_is_over(tmp_path):
    with Server(tmp_path) as server:
        assert server.open(seats=["human", "easy", "easy"]).state()["code"] is None
        first = server.full_table()
        code = first[0].state()["code"]
        assert re.fullmatch("[^AEIOULQY\\W\\d]{5}", code)
        assert first[0].spectator().state()["code"] is None
        assert look_up(server, code.lower()).json() == {"table": first[0].table}
        abandon(first)
        server.clock.advance(seconds=5 * HOUR)
        second = rematch(first)
        assert look_up(server, code).json() == {"table": second[0].table}
        server.clock.advance(seconds=7 * HOUR)
        server.do_chores()
        assert look_up(server, code).status_code == 404
        assert second[0].state()["code"] == code  # somebody is at the table again
        assert look_up(server, code).status_code == 200
        abandon(second)
        server.clock.advance(seconds=7 * HOUR)
        assert rematch(second)[0].state()["code"] not in (None, code)
        assert look_up(server, code).status_code == 404


def test_wrong_guesses_are_limited_for_each_address(tmp_path):
    with Server(tmp_path) as server:
        code = server.open().state()["code"]
        assert {look_up(server, code).status_code for _ in range(30)} == {200}
        for address in "1.2.3.4,203.0.113.1", "2001:db8::{}":
            guesses = [look_up(server, "AAAAA", address.format(n)).status_code for n in range(21)]
            assert guesses == [404] * 20 + [429]
        assert [look_up(server, code, a).status_code for a in ("203.0.113.1", "::2")] == [429, 200]
        server.clock.advance(seconds=180)
        assert look_up(server, code).status_code == 200


def test_a_rematch_changes_the_game_and_keeps_the_score(server):
    first = server.full_table("klunker", ["human", "human", "pippa"], edition=SHORT["klunker"])
    ends = [play_out(first)]
    second = rematch(first, game="fundstuecke")
    bots = [seat["bot"] for seat in second[0].state()["seats"] if seat["bot"]]
    assert bots == ["wilma"]  # who is the nearest to Pippa in rating
    ends.append(play_out(second))
    assert [end["game"] for end in ends] == ["klunker", "fundstuecke"]
    expected = {}
    for end in ends:
        for name, own in zip(end["players"], end["scores"], strict=True):
            points, wins = expected.get(name, (0, 0))
            behind = sum(score < own for score in end["scores"])
            expected[name] = points + behind, wins + (own == max(end["scores"]))
    abandon(third := rematch(second))
    evenings = [
        ok(seats[0].spectator().call("GET", "/evening")) for seats in (first, second, third)
    ]
    assert [evening["games"] for evening in evenings] == [1, 2, 2]
    assert {s["name"]: (s["points"], s["wins"]) for s in evenings[1]["scores"]} == expected


def test_a_latecomer_joins_a_rematch_that_waits(server):
    play_out(first := server.full_table(edition=SHORT["klunker"]))
    asker, *_ = rematch(first[::-1], auto_start=False)
    ok(asker.call("PUT", "/seats/3", kind="human"))
    Caller(server, **look_up(server, asker.state()["code"]).json()).join("Late")
    assert "Late" in ok(asker.call("POST", "/start"))["view"]["players"]


def test_six_cannot_go_on_to_a_game_for_five(server):
    abandon(seats := server.full_table("fundstuecke", ["human"] * 6))
    for seat in seats[:1]:  # the others have gone, so their seats are free and make way
        assert len(rematch([seat], game="klunker")[0].state()["seats"]) == 5
    play_out(seats := server.full_table("fundstuecke", ["human"] * 6, edition=SHORT["fundstuecke"]))
    refusal = seats[0].call("POST", "/rematch", game="klunker")
    assert (refusal.status_code, "5 players at most" in refusal.text) == (422, True)


@pytest.mark.parametrize("end", ["time", "leaving"])
def test_a_screen_follows_a_clubs_evening_and_no_longer(tmp_path, end):
    with Server(tmp_path) as server:
        club = Club(server, "Ada", "Ben", "Cleo")
        ada, ben, cleo = club.people
        first, other = club.table(ada, ben), club.table(ada, ben)
        code = ok(first[0].spectator().at(cleo).call("POST", "/screen"))["code"]
        abandon(first)
        second = rematch(first)
        screen = Caller(Person(server, enter=False), **look_up(server, code).json())
        assert screen.table == second[0].table
        assert (
            Caller(server, other[0].table, token=screen.token).call("GET", "/evening").status_code
            == 404
        )
        with screen.socket() as socket:
            seen = socket.hear()
            assert (seen["seat"], seen["club"], seen["view"]["hand"]) == (None, None, None)
            if end == "time":
                server.clock.advance(seconds=13 * HOUR)
            else:
                ok(cleo.call("DELETE", f"{club.path}/members/{cleo.id}"))
            ok(second[0].call("POST", "/chat", text="Not for the screen"))
            assert socket.hear(lambda state: "table" not in state or state["story"])["phrase"]
            with pytest.raises(ConnectionClosed):
                socket.hear()


def test_while_the_host_is_away_a_guest_starts_without_the_free_seats(tmp_path):
    with Server(tmp_path) as server:
        host = server.open(seats=["human"] * 5)
        guest = host.join("Lou")
        host.state()
        assert guest.call("POST", "/start").status_code == 409
        server.wait(130)
        state = ok(guest.call("POST", "/start"))
        assert (state["status"], len(state["seats"])) == ("playing", 3)
        assert host.state()["seat"] is not None
