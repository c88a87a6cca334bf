import base64
import json

import pytest

from tests.support.callers import Caller, play_out, until
from tests.support.games import stored


def test_the_same_key_gets_the_same_seat_and_the_last_seat_starts_the_game(server):
    host = server.open()
    guest = host.join("Guest", key="secret")
    assert host.state()["status"] == "waiting"
    host.join("Other")
    again = host.join("Guest", key="secret")
    assert (again.seat, again.token, again.state()["status"]) == (
        guest.seat,
        guest.token,
        "playing",
    )
    assert host.call("POST", "/join", name="Late").status_code == 409


def test_the_host_is_seated_at_random(server):
    assert len({server.open().seat for _ in range(30)}) > 1


def test_only_the_host_arranges_the_waiting_room(server):
    host = server.open(seats=["human"] * 4, auto_start=False)
    guest = host.join("Guest")
    assert guest.call("PATCH", edition="1999").status_code == 403
    assert guest.call("PUT", f"/seats/{host.seat}", kind="easy").status_code == 403
    assert host.call("POST", "/start").status_code == 409
    host.call("PUT", f"/seats/{guest.seat}", kind="human")
    assert guest.call("GET").status_code == 401
    host.call("DELETE", f"/seats/{guest.seat}")
    for seat, name in enumerate(host.state()["players"]):
        if name is None:
            host.call("PUT", f"/seats/{seat}", kind="easy")
    file = base64.b64encode('base = "1999"\nhand_size = 4'.encode("utf-16")).decode()
    read = server.http.post("/api/editions/check", json={"game": "klunker", "edition_file": file})
    host.call("PATCH", edition=read.json()["edition"])
    view = host.call("POST", "/start").json()["view"]
    assert (len(view["players"]), view["edition"]["hand_size"]) == (3, 4)
    assert host.call("PATCH", edition="standard").status_code == 409


def test_a_table_outlives_its_host(server):
    host = server.open(auto_start=False)
    guest = host.join("Guest")
    host.call("PUT", f"/seats/{host.seat}", kind="human")
    assert guest.state()["seats"][guest.seat]["host"]


def test_a_rematch_is_one_table_where_the_tokens_hold(server):
    players = server.full_table(seats=["human", "human", "easy"])
    assert players[0].call("POST", "/rematch").status_code == 403
    play_out(players)
    (table,) = {player.call("POST", "/rematch").json()["table"] for player in players}
    states = [Caller(server, table, token=player.token).state() for player in players]
    assert [(state["status"], state["seat"]) for state in states] == [
        ("playing", 1),
        ("playing", 2),
    ]


def test_an_absent_seat_goes_to_a_bot_only_after_the_grace_and_comes_back(server):
    absent, other, _ = server.full_table()
    with other.socket() as socket:
        with absent.socket():
            socket.hear(lambda state: state["seats"][0]["away_since"] is None)
            assert other.call("PUT", "/seats/0/stand-in").status_code == 409
        left = socket.hear(lambda state: state["seats"][0]["away_since"])["seats"][0]["away_since"]
        for seconds, status in ((59, 409), (2, 200)):
            server.wait(seconds)
            absent.call("GET", "?glance=true")  # as the list of tables does
            assert other.call("PUT", "/seats/0/stand-in").status_code == status
        handed = socket.hear(lambda state: state["seats"][0]["stand_in"])
        assert handed["now"] >= left + handed["grace"]
        server.wait(2)
        assert (
            socket.hear(lambda state: state["view"]["to_move"] == [1])["story"][0]["by"]
            == "stand_in"
        )
    assert other.call("DELETE", "/seats/0/stand-in").status_code == 403
    assert not absent.call("DELETE", "/seats/0/stand-in").json()["seats"][0]["stand_in"]


@pytest.mark.parametrize("second", ["Kim", "kim", "K\u200bim", "\uff2bim"])
def test_a_second_kim_is_told_apart(server, second):
    host = server.open(name="Kim")
    guest = host.join(second)
    names = host.state()["players"]
    assert (names[host.seat], names[guest.seat]) == ("Kim", f"{second} 2")


def test_a_bot_makes_way_for_a_person_of_its_name(server):
    state = server.open(seats=["human", "easy", "easy"], name="Jade").state()
    assert state["players"] == state["view"]["players"] == ["Jade", "Topaz", "Onyx"]


def test_a_record_that_repeats_a_name_is_told_apart_and_downloaded_as_it_came(server):
    record = stored("klunker-standard-3p.json") | {"players": ["Kim", "Kim", "\u200b"]}
    table = server.upload(json.dumps(record))
    assert table.state()["players"] == ["Kim", "Kim 2", "\u200b 2"]
    assert table.call("GET", "/record").json() == record


def test_a_seat_that_is_named_by_its_id_is_never_mistaken_for_another(server):
    host = server.open(seats=["easy", "easy", "human", "easy", "easy"], auto_start=False)
    ids = [seat["id"] for seat in host.state()["seats"]]
    removals = [host.call("DELETE", f"/seats/{n}?id={ids[n]}").status_code for n in (1, 1, 3)]
    assert removals == [200, 409, 200]
    assert [seat["id"] for seat in host.state()["seats"]] == ids[::2]
    additions = [host.call("PUT", "/seats/3?id=new", kind="human").status_code for _ in range(2)]
    assert additions == [200, 409]
    free = host.state()["seats"][3]["id"]
    guest = host.join("Guest")
    assert host.call("DELETE", f"/seats/3?id={free}").status_code == 409
    assert guest.state()["seat"] == 3


def test_the_room_adapts_to_an_edition_but_turns_nobody_out(server):
    host = server.open(seats=["easy", "human", "human"], auto_start=False)

    def for_exactly(players):
        edition = {"base": "standard", "min_players": players, "max_players": players}
        return host.call("PATCH", edition=edition)

    assert for_exactly(2).json()["players"] == ["Opal", "Host"]
    assert for_exactly(4).json()["players"] == ["Opal", "Host", None, None]
    host.join("Second"), host.join("Third")
    assert "2 players at most" in for_exactly(2).json()["detail"]
    assert sorted(for_exactly(3).json()["players"]) == ["Host", "Second", "Third"]


def test_an_abandoned_seat_is_a_bots_for_good_and_the_last_to_go_ends_the_game(server):
    first, second, third = server.full_table()
    assert first.call("POST", "/abandon").json()["abandoned"] == [0]
    until(lambda: second.state()["legal_moves"])
    assert "for good" in first.call("DELETE", "/seats/0/stand-in").json()["detail"]
    assert third.call("POST", "/abandon").json()["status"] == "playing"
    for _ in range(2):
        state = second.call("POST", "/abandon").json()
        assert (state["status"], state["abandoned"]) == ("over", [0, 2, 1])
    assert second.call("GET", "/record").json()["log"]


def test_to_abandon_a_waiting_room_frees_the_seat(server):
    host = server.open()
    assert host.join("Guest").call("POST", "/abandon").json()["players"].count(None) == 2


def test_a_program_without_a_socket_is_here_for_as_long_as_it_keeps_asking(server):
    program, other, _ = server.full_table()
    with other.socket() as socket:
        assert socket.hear()["seats"][0]["away_since"]
        program.state()
        socket.hear(lambda state: state["seats"][0]["away_since"] is None)
        server.wait(61)
        gone = socket.hear(lambda state: state["seats"][0]["away_since"])
    assert gone["now"] >= gone["seats"][0]["away_since"] + gone["grace"]


def test_at_a_slow_table_a_seat_goes_to_a_bot_only_after_days(server):
    _, other, _ = server.full_table(clock=86_400)
    with other.socket() as socket:
        state = socket.hear()
    assert (state["slow"], state["grace"]) == (True, 3 * 86_400)
    assert [bool(seat["away_since"]) for seat in state["seats"]] == [True, False, False]
    quick = server.full_table()[1]
    server.wait(61)
    assert quick.call("PUT", "/seats/0/stand-in").status_code == 200
    assert other.call("PUT", "/seats/0/stand-in").status_code == 409
