"""Members, results and standings."""

import json

import pytest
from openskill.models import PlackettLuce

from bricabrac.server.players.ladder import Finish, Ladder, Result, season_of
from tests.support.callers import Caller, play_out, until
from tests.support.games import command
from tests.support.people import Club, Person, ok
from tests.support.server import Server


@pytest.fixture
def club(server):
    return Club(server, "Ada", "Ben", "Cleo")


def test_ratings_are_openskills_counted_once_and_rebuilt_alike(tmp_path, database):
    with Server(tmp_path, database) as server:
        club, model = Club(server, "Ada", "Ben", "Cleo"), PlackettLuce()
        ada, ben, cleo = club.people
        skills = {person: model.rating() for person in club.people}
        for order in ([ada, ben, cleo], [cleo, ben], [ada, cleo, ben]):
            for seat in club.result(*order):  # whatever follows the end changes nothing
                ok(seat.call("POST", "/chat", text="gg"))
            teams = model.rate([[skills[person]] for person in reversed(order)])
            skills |= {person: team[0] for person, team in zip(order[::-1], teams, strict=True)}
        standings = club.standings(8)
        assert {name: (r["rating"], r["games"], r["wins"]) for name, r in standings.items()} == {
            person.name: (round(500 + 20 * skills[person].mu), games, wins)
            for person, games, wins in ((ada, 2, 0), (ben, 3, 2), (cleo, 3, 1))
        }
        assert club.standings(8, f"?season={season_of(server.clock.now())}") == standings
        met = ada.get(f"{club.path}/members/{ben.id}")
        assert {m["rival"]: (m["won"], m["lost"]) for m in met} == {ada.id: (2, 0), cleo.id: (2, 1)}
        page = ada.get(club.path)
        changes = [s["change"] for b in page["results"] for s in b["seats"] if s["name"] == "Ben"]
        assert 1000 + sum(changes) == standings["Ben"]["rating"]
        assert command("players", "rate", "--database", database).stdout == "Games counted: 3\n"
        assert (ada.get(club.path), ada.get(f"{club.path}/members/{ben.id}")) == (page, met)


def test_a_season_starts_afresh_and_a_tie_moves_equals_nowhere():
    ladder, quarter = Ladder(), 92 * 86_400
    for counted_order, places in enumerate([(1, 1), (1, 2), (1, 2)]):
        seats = [
            Finish("a", None, places[0]),
            Finish("b", None, places[1]),
            Finish(None, "hard", 1),
        ]
        ladder.add(Result("t", "game", "club", counted_order * quarter, counted_order, seats))
    rating = {season: s.rating for (_, season, who), s in ladder.standings.items() if who == "a"}
    assert 1000 == rating["1970-Q1"] < rating["1970-Q2"] == rating["1970-Q3"] < rating[""]
    assert ladder.meetings["b", "game", "a"] == {"drawn": 1, "lost": 2}


def test_only_fair_games_among_members_count(club):
    ada, ben, _ = club.people
    void = [
        club.result(ada, ben, hints=True),
        club.result(ada, ben, edition={"base": "standard", "name": "standard", "hand_size": 5}),
        club.result(ada, hints=False),
    ]
    assert [seats[0].state()["unrated"] for seats in void] == ["hints", "house_rules", "alone"]
    branch = club.result(ada, ben)[0].branch(0, 0).state()
    assert (branch["club"], branch["unrated"]) == (None, "branch")
    assert [rank["games"] for rank in club.standings(2).values()] == [1, 1]


@pytest.mark.parametrize("way", ["abandons", "leaves the club", "deletes themselves"])
def test_leaving_a_game_loses_it(club, way):
    ada, ben, _ = club.people
    stays, goes = club.table(ada, ben, game="fundstuecke")
    if way == "abandons":
        ok(goes.call("POST", "/abandon"))
    else:
        ok(ben.call("DELETE", f"{club.path}/members/{ben.id}" if "club" in way else "/me"))
    until(lambda: stays.state()["abandoned"] == [goes.seat])
    play_out([stays])
    assert club.standings(1)["Ada"]["wins"] == 1
    names = Caller(ada, ok(stays.call("POST", "/rematch"))["table"]).state()["players"]
    assert ("Ben" in names, None in names) == (False, True)


def test_an_open_table_is_offered_and_a_member_gets_one_seat(club):
    ada, ben, cleo = club.people
    host = ada.open(club=club.id)
    assert [row["table"] for row in ben.overview()["open"]] == [host.table]
    assert (ben.join(host).seat, ada.join(host).seat) == (ben.join(host).seat, host.seat)
    assert not ben.overview()["open"]
    assert host.call("DELETE", "/owner").status_code == 409
    cleo.join(host)
    assert [row["status"] for row in ben.get(club.path)["going"]] == ["playing"]


def test_a_removed_member_is_locked_out_with_their_sockets_and_links(club, server):
    ada, ben, _ = club.people
    club.result(ada, ben)
    own, theirs, _ = club.table()
    lent = Caller(server, own.table, token=ok(theirs.call("POST", "/link"))["token"])
    with theirs.socket() as one, theirs.spectator().socket() as two, lent.socket() as three:
        for socket in (one, two, three):
            socket.hear()
        link = ok(ada.call("DELETE", f"{club.path}/members/{ben.id}"))
        own.call("POST", "/chat", text="secret")
        for socket in (one, two, three):
            assert "detail" in socket.hear(lambda m: "detail" in m or "secret" in json.dumps(m))
    assert {caller.call("GET").status_code for caller in (theirs, lent)} == {404}
    seen = ben.overview(tokens=[lent.token], tables=[own.table])
    assert seen["clubs"] == seen["going"] == seen["past"] == []
    assert ben.call("POST", "/me/clubs", key=club.key).status_code == 404
    assert club.standings(1).keys() == {"Ada"}
    assert Person(server).post("/me/clubs", key=link["key"])["club"] == club.id


def test_a_private_link_opens_no_other_table_of_the_club(club, server):
    seat, other = club.table()[0], club.table()[0]
    token = ok(seat.call("POST", "/link"))["token"]
    assert Caller(server, seat.table, token=token).state()["seat"] == seat.seat
    assert (
        Caller(server, other.table, token=token).call("POST", "/join", name="X").status_code == 404
    )


def test_a_club_keeps_an_organiser_and_ends_with_its_last_member(club):
    ada, ben, cleo = club.people
    ok(ada.call("DELETE", "/me"))
    assert [(m["name"], m["organiser"]) for m in ben.get(club.path)["members"]] == [
        ("Ben", True),
        ("Cleo", False),
    ]
    for person in (ben, cleo):
        ok(person.call("DELETE", f"{club.path}/members/{person.id}"))
    assert ben.call("POST", "/me/clubs", key=club.key).status_code == 404


def test_a_removal_reaches_the_sockets_of_another_process(tmp_path, postgres):
    with Server(tmp_path / "1", postgres) as one, Server(tmp_path / "2", postgres) as two:
        club = Club(one, "Ada", "Ben")
        ada, ben = club.people
        with club.table()[1].at(ben.at(two)).socket() as socket:
            socket.hear()
            ok(ada.call("DELETE", f"{club.path}/members/{ben.id}"))
            assert "no such table" in socket.hear(lambda message: "detail" in message)["detail"]
