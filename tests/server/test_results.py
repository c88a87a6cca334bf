"""A result says who played, and against whom."""

import random
import threading
from itertools import product
from types import SimpleNamespace

import pytest

from bricabrac.bots.players import built_in_bot
from bricabrac.games.registry import GAMES
from bricabrac.server.players import ratings, rebuilding
from bricabrac.server.players.ladder import ALL_TIME, Finish, Ladder, Result, Standing
from bricabrac.server.storage.database import connect, in_turn
from bricabrac.server.storage.removal import delete_tables
from tests.support.callers import Caller, play_out, until
from tests.support.games import command
from tests.support.people import Club, Person, ok
from tests.support.server import Server

GAME = "fundstuecke"


def changes_at(seat):
    found = until(lambda: (answer := ok(seat.call("GET", "/ratings")))["counted"] and answer)
    return {each["seat"]: each["change"] for each in found["changes"]}


def let_the_bot_finish(server, seat):
    return until(lambda: server.wait(2) or ((now := seat.state())["status"] == "over" and now))


@pytest.fixture
def own(tmp_path):
    """`easy` never delivers here, so whoever plays against it leads."""

    def never_deliver(view):
        return next(move for move in view.legal_moves if not move.startswith("deliver"))

    def bots(level, seed):
        idler = SimpleNamespace(choose=never_deliver)
        return idler if level.name == "easy" else built_in_bot(level, seed)

    with Server(tmp_path, bots=bots, draws=random.Random(1).random) as server:
        yield server


def test_a_bot_waits_its_turn_and_is_never_replaced_for_being_late(tmp_path):
    began, go_on, levels = threading.Event(), threading.Event(), set()

    def think(view):
        began.set()
        return go_on.wait(60) and view.legal_moves[-1]

    def bots(level, seed):
        levels.add(level.name)
        return (
            SimpleNamespace(choose=think) if level.name == "expert" else built_in_bot(level, seed)
        )

    with Server(tmp_path, bots=bots, thinkers=1) as server:
        seats = [server.open(GAME, ["human", "expert", "expert"]) for _ in range(3)]
        until(began.is_set)
        server.wait(20)
        assert [len(seat.state()["view"]["to_move"]) for seat in seats] == [3] * 3
        go_on.set()
        until(lambda: all(seat.state()["view"]["to_move"] == [0] for seat in seats))
        assert (levels, {seat.state()["unrated"] for seat in seats}) == ({"expert"}, {None})


def test_a_game_in_which_a_bot_fails_is_not_rated(tmp_path):
    def bots(level, seed):
        broken = SimpleNamespace(choose=lambda view: 1 / 0)
        return broken if level.name == "easy" else built_in_bot(level, seed)

    with Server(tmp_path, bots=bots) as server:
        club = Club(server, "Ada", "Ben")
        for seat, *others in (
            [club.organiser.open(GAME, ["human", "easy", "easy"])],
            club.table(game=GAME),
        ):
            until(lambda seat=seat: seat.state()["unrated"] == "bot_failed")
            for each in (seat, *others):
                ok(each.call("POST", "/abandon"))
            assert changes_at(seat) == {}


def test_a_seat_that_is_handed_to_a_bot_ranks_last_whatever_the_bot_scores(own):
    kim = Person(own)
    seat = kim.open(GAME, ["human", "easy", "easy"])
    ok(seat.call("PUT", "/seats/0/stand-in"))
    end = let_the_bot_finish(own, seat)
    assert end["scores"][0] == max(end["scores"]) > 0
    assert (end["places"][0], end["unearned"]) == (3, ["handed_over", None, None])
    assert changes_at(seat)[0] < 0
    until(lambda: ok(seat.call("POST", "/reviews/0"))["review"])
    history = kim.get("/me/history")[GAME]
    assert (history["reviewed"], [each["lost"] for each in history["levels"]]) == ([], [1])


def test_a_deal_that_a_bot_played_is_listed_last(server):
    club = Club(server, "Ada", "Ben")
    lazy, own = (person.play_deal(GAME) for person in club.people)
    ok(lazy.call("PUT", f"/seats/{lazy.seat}/stand-in"))
    let_the_bot_finish(server, lazy)
    play_out([own])
    results = club.organiser.get(f"/deals/{GAME}")["results"]
    marks = [(each["name"], each["table"]["seats"][own.seat]["unearned"]) for each in results]
    assert marks == [("Ben", None), ("Ada", "handed_over")]


def rate(*places, skills=(), unearned=None):
    """What one game among members does to their skills. The first may have had a bot's help."""
    ladder = Ladder()
    ladder.standings = {("game", ALL_TIME, str(i)): Standing(*s) for i, s in enumerate(skills)}
    seats = [Finish(str(i), None, place, None if i else unearned) for i, place in enumerate(places)]
    ladder.add(Result("table", "game", "club", 0, 1, seats))
    return ladder, [after - before for *_, before, after in ladder.changes]


def test_a_tie_gets_the_mean_of_the_places_that_it_shares():
    (_, alone), (_, tied) = rate(1, 2, 3, 4), rate(1, 1, 3, 4)
    assert tied[0] == tied[1] == pytest.approx((alone[0] + alone[1]) / 2, abs=1)
    assert tied[2:] == alone[2:]


@pytest.mark.parametrize("seed", range(3))
def test_a_better_place_never_earns_less(seed):
    dice = random.Random(seed)
    skills = [(dice.uniform(15, 35), dice.uniform(2, 8)) for _ in range(4)]
    for others in product((2, 4, 6), repeat=3):
        ladders = [rate(place, *others, skills=skills)[0] for place in range(1, 8)]
        earned = [round(ladder.standings["game", ALL_TIME, "0"].mu, 9) for ladder in ladders]
        assert earned == sorted(earned, reverse=True)


def test_a_member_for_whom_a_bot_stepped_in_can_lose_but_not_gain():
    (ladder, won), (_, lost) = rate(1, 2, unearned="assisted"), rate(2, 1, unearned="assisted")
    assert (won[0], ladder.standings["game", ALL_TIME, "0"].wins, dict(ladder.meetings)) == (
        0,
        0,
        {},
    )
    assert lost == rate(2, 1)[1]


def test_a_clock_that_moves_for_a_member_marks_the_seat(server):
    ada, ben = Club(server, "Ada", "Ben").table(game=GAME, clock=5)
    ok(ada.move("pick 1"))
    until(lambda: server.wait(2) or ben.state()["turn"])
    assert ada.state()["unearned"][ben.seat] == "assisted"


def test_one_who_abandons_while_leading_is_the_winner_nowhere(own):
    leader, other = own.full_table(GAME, ["human", "human", "easy"])
    ok(leader.call("POST", "/abandon"))

    def idle_to_the_end():
        state = other.state()
        if moves := [move for move in state["legal_moves"] if not move.startswith("deliver")]:
            other.move(moves[0], turn=state["turn"])
        return state["status"] == "over" and state

    end = until(idle_to_the_end)
    assert end["scores"][leader.seat] > max(end["scores"][other.seat], end["scores"][2])
    winners = [seat for seat, place in enumerate(end["places"]) if place == 1]
    last = ok(other.call("GET", "/replay"))["frames"][-1]
    assert leader.seat not in winners
    assert end["view"]["winners"] == last["view"]["winners"] == winners
    assert other.story()[-1]["seats"] == last["story"][-1]["seats"] == winners


def test_a_list_tells_when_a_bot_has_the_seat(server):
    kim = Person(server)
    seat = kim.open(seats=["human", "easy", "easy"])
    for method in ("PUT", "DELETE"):
        ok(seat.call(method, "/seats/0/stand-in"))
        assert kim.overview()["going"][0]["seats"][0]["stand_in"] == (method == "PUT")


def test_a_rematch_can_have_another_built_in_edition(server):
    me = server.open("klunker", ["human", "easy", "easy"])
    ok(me.call("POST", "/abandon"))
    assert "no built-in edition" in me.call("POST", "/rematch", edition="1998").json()["detail"]
    me.table = ok(me.call("POST", "/rematch", edition="1999"))["table"]
    assert me.state()["view"]["edition"]["name"] == "1999"


def test_a_rematch_seats_those_who_are_still_there_and_others_when_they_ask(server):
    gone, stays = server.full_table(GAME, ["human", "human", "easy"], clock=86_400)
    ok(gone.call("POST", "/abandon"))
    play_out([stays])
    rematch = Caller(server, ok(stays.call("POST", "/rematch"))["table"], token=stays.token)
    room = rematch.state()
    assert (room["status"], room["players"].count(None), room["awaited"]) == ("waiting", 1, [])
    assert room["seats"][room["seat"]]["host"]
    assert ok(gone.call("POST", "/rematch"))["table"] == rematch.table
    assert Caller(server, rematch.table, token=gone.token).state()["status"] == "playing"


def test_a_rematch_to_which_a_member_never_came_costs_them_nothing(server):
    club = Club(server, "Ada", "Ben", "Cleo")
    seats = club.table(game=GAME)
    play_out(seats)
    table = ok(seats[0].call("POST", "/rematch"))["table"]
    ada, ben, cleo = (Caller(seat.server, table, token=seat.token) for seat in seats)
    places = [caller.state()["seat"] for caller in (ada, ben)]
    for caller in (cleo, ben, ada):
        ok(caller.call("POST", "/abandon"))
    assert changes_at(ada).keys() == {*places}


def test_a_rating_against_bots_is_told_to_its_player_alone(server):
    seat = Person(server).open(seats=["human", "easy", "easy"])
    ok(seat.call("POST", "/abandon"))
    assert (changes_at(seat).keys(), changes_at(seat.spectator().at(server))) == ({0}, {})


def test_a_game_counts_by_the_rating_that_its_bots_had_then(tmp_path, database, monkeypatch):
    with Server(tmp_path, database) as server:
        seats = []
        for measured in (700, 1300):
            monkeypatch.setattr(ratings, "all_ratings", lambda _, it=measured: {"easy": it})
            seats.append(Person(server).open(seats=["human", "easy", "easy"]))
            ok(seats[-1].call("POST", "/abandon"))
            changes_at(seats[-1])
        to_weak, to_strong = before = [changes_at(seat)[0] for seat in seats]
        assert to_weak < to_strong < 0
        assert command("players", "rate", "--database", database).stdout == "Games counted: 2\n"
        assert [changes_at(seat)[0] for seat in seats] == before


def test_a_game_of_2012_from_before_its_thief_rested_keeps_its_rules_and_counts(server):
    edition = GAMES[GAME].edition.built_in("2012").to_dict()
    del edition["thief_rests"]
    seat = Person(server).open(GAME, ["human", "easy", "easy"], edition=edition)

    def rob_twice():
        if moves := (state := seat.state())["legal_moves"]:
            ok(seat.move("pick 0" if "pick 5" in moves else moves[-1], turn=state["turn"]))
        return seat.state()["view"]["log"].count("0 pick 0") == 2

    until(rob_twice)
    assert (play_out([seat])["unrated"], changes_at(seat).keys()) == (None, {0})


@pytest.mark.parametrize("finisher", ["command", "server"])
def test_ratings_that_an_interrupted_prune_owes_are_mended_by_whoever_runs_next(tmp_path, finisher):
    with Server(tmp_path) as server:
        club = Club(server, "Ada", "Ben")
        tables = [club.result(*club.people)[0].table for _ in range(3)]
        club.standings(6)
        server.kill()
        with in_turn(engine := connect(server.database)) as db:
            delete_tables(db, tables[:2])
        if finisher == "command":
            prune = "tables", "prune", "--status", "waiting", "--database", server.database
            assert "Deleted 0 tables" in command(*prune).stdout
            with engine.connect() as db:
                assert not rebuilding.pending(db)
        engine.dispose()
        server.start().do_chores()
        assert [rank["games"] for rank in club.standings(2).values()] == [1, 1]


def test_a_long_rebuild_goes_in_steps_and_takes_in_the_games_that_end_meanwhile(
    tmp_path, database, monkeypatch
):
    monkeypatch.setattr(rebuilding, "GAMES_A_STEP", 2)
    with Server(tmp_path, database) as server:
        club, merged = Club(server, "Ada", "Ben"), Person(server)
        ada, ben = club.people
        for order in [(ada, ben), (ben, ada)] * 3:
            club.result(*order)
        club.standings(12)
        goes_on = threading.Event()
        monkeypatch.setattr(rebuilding, "pending", lambda db: [club.id] * goes_on.is_set())
        ben.post("/me", key=merged.post("/me/devices")["key"], bring=True)
        assert club.standings(6).keys() == {"Ada"}  # the old standings, which lack the new player
        club.result(ada, ben)
        goes_on.set()
        after = club.standings(14)
        assert {name: rank["games"] for name, rank in after.items()} == {"Ada": 7, "Kim": 7}
        assert command("players", "rate", "--database", database).stdout == "Games counted: 7\n"
        assert club.standings(14) == after
