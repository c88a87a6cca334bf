"""The daily deal, and challenges."""

import datetime as dt
import random
from collections import Counter
from itertools import takewhile

import pytest
from scipy.stats import chisquare

from bricabrac.bots.levels import NORMAL
from bricabrac.bots.rivals import rivals_near
from bricabrac.engine.match import Match
from bricabrac.games.registry import GAMES
from bricabrac.server.tables.dealing import draws_in, settle
from bricabrac.server.tables.entries import Deal
from tests.support.callers import Caller, play_out, until
from tests.support.clocks import FakeClock
from tests.support.people import Club, Person, ok
from tests.support.server import Server

LOOKS = [("GET", ""), ("GET", "/record"), ("GET", "/replay"), ("POST", "/reviews/0")]


def log_of(seat):
    return ok(seat.call("GET", "/record"))["log"]


def dealt(game, seed, choose=None, draws=()):
    """A match after its first draws, or with `choose` at its end."""
    book, deal = GAMES[game], Deal(id="", until=0, seed=str(seed), draws=draws)
    match = Match(book, book.edition.built_in("standard"), 4)
    settle(match, deal, None)
    while choose and match.to_move:
        match.play(match.to_move[0], choose([*match.legal]))
        settle(match, deal, None)
    return match


def test_a_deals_draws_have_the_odds_of_the_rules(game):
    book = GAMES[game]
    odds = Match(book, book.edition.built_in("standard"), 4).draws()
    first = Counter(dealt(game, seed).log[0][2:] for seed in range(600))
    seen = [first[book.texts[code]] for code in odds]
    assert chisquare(seen, [600 * chance for chance in odds.values()]).pvalue > 0.01


def test_other_moves_leave_the_orders_as_they_were():
    def orders(match):
        return [draw for draw in draws_in(match) if draw.startswith("order")]

    dice = random.Random(0)
    one, other = (dealt("fundstuecke", 1, dice.choice) for _ in range(2))
    sent = dealt("fundstuecke", 2, dice.choice, draws_in(one))
    assert draws_in(one) != draws_in(other)
    shared = min(len(orders(each)) for each in (one, other, sent))
    assert shared > 5
    assert orders(one)[:shared] == orders(other)[:shared] == orders(sent)[:shared]


def test_the_same_moves_make_the_same_game_and_club_mates_see_each_other(server, game):
    club, outsider = Club(server, "Ada", "Ben"), Person(server, "Eve")
    ada, ben = club.people
    seats = [person.play_deal(game) for person in (ada, ben, outsider)]
    play_out(seats[:1])
    ok(seats[2].call("POST", "/abandon"))
    assert ben.get(f"/deals/{game}")["results"] is None
    play_out(seats[1:2])
    # Sealed moves come in any order.
    assert sorted(log_of(seats[0])) == sorted(log_of(seats[1]))
    results = ben.get(f"/deals/{game}")["results"]
    assert [(each["name"], each["own"]) for each in results] == [("Ada", False), ("Ben", True)]
    assert [each["name"] for each in outsider.get(f"/deals/{game}")["results"]] == ["Eve"]


def par_of(person, deal):
    return until(lambda: (page := person.get(f"/deals/{deal}"))["par"] and page)


def test_par_is_what_the_levels_make_of_the_same_deal_and_is_worked_out_once(server, game):
    kim, lou = Person(server), Person(server, "Lou")
    play_out([own := kim.play_deal(game)])
    page = par_of(kim, game)
    assert [*page["par"]] == ["easy", "normal", "expert"]
    opening = [*takewhile(lambda line: not line.startswith(f"{own.seat} "), log_of(own))]
    for result in page["par_results"]:
        table = Caller(kim, result["table"]["table"])
        state = table.state()
        bots, scores = [seat["bot"] for seat in state["seats"]], state["scores"]
        assert bots == [level or result["name"] for level in page["levels"]]
        assert state["players"][own.seat] == result["name"]
        assert scores.pop(own.seat) - max(scores) == page["par"][result["name"]]
        assert [line for line in opening if line not in log_of(table)] == []
        assert table.at(lou).call("GET", "/replay").status_code == 403

    begun = lou.play_deal(game)
    hidden = lou.get(f"/deals/{game}")
    assert (hidden["par"], hidden["par_results"]) == (None, [])
    ok(begun.call("POST", "/abandon"))
    assert lou.get(f"/deals/{game}")["par_results"] == page["par_results"]


def test_a_link_from_a_daily_deal_compares_two_friends_who_share_no_club(server):
    def names(person, deal="klunker"):
        return sorted(each["name"] for each in person.get(f"/deals/{deal}")["results"])

    kim, lou, ada, eve = (Person(server, name) for name in ("Kim", "Lou", "Ada", "Eve"))
    play_out([sent := kim.play_deal("klunker")])
    link = ok(sent.call("POST", "/challenge"))["deal"]
    own, theirs = kim.get(f"/deals/{link}"), lou.get(f"/deals/{link}")
    assert (own["link"], own["sender"]) == (link, None)
    assert (theirs["sender"], theirs["results"]) == ("Kim", None)
    assert sent.at(lou).spectator().call("GET", "/replay").status_code == 403
    begun = ada.play_deal("klunker")
    assert ada.play_deal(link).table == begun.table
    for seat in (lou.play_deal(link), begun, eve.play_deal("klunker")):
        ok(seat.call("POST", "/abandon"))
    assert (names(lou), names(ada)) == (["Kim", "Lou"], ["Ada", "Kim"])
    assert (names(eve), names(eve, link)) == (["Eve"], ["Eve", "Kim"])
    assert names(kim) == ["Ada", "Kim", "Lou"]
    ok(kim.call("DELETE", "/me"))
    assert (names(lou, link), lou.get(f"/deals/{link}")["sender"]) == (["Lou"], None)


def test_only_the_first_try_counts(server):
    kim = Person(server)
    first = kim.play_deal("klunker")
    assert kim.another_device().play_deal("klunker").table == first.table
    assert first.call("POST", "/hint").status_code == 403
    ok(first.call("POST", "/abandon"))
    again = ok(kim.play_deal("klunker").call("POST", "/abandon"))
    assert (first.state()["unrated"], again["unrated"]) == (None, "again")
    assert [each["table"]["table"] for each in kim.get("/deals/klunker")["results"]] == [
        first.table
    ]


def test_nothing_gives_an_open_deal_away(server):
    done, other = Person(server).play_deal("klunker"), Person(server)
    ok(done.call("POST", "/abandon"))
    tables = done.table, done.branch(0, 0).table

    def answers(person):
        return {
            Caller(person, t).call(*look).json().get("phrase", {}).get("say")
            for t in tables
            for look in LOOKS[:3]
        }

    assert answers(server) == answers(other) == {"error.deal_hidden"}
    own = other.play_deal("klunker")
    assert answers(other) == {"error.deal_hidden"}
    with Caller(other, done.table).socket() as socket:
        assert socket.hear()["phrase"]["deal"] == own.state()["deal"]
    assert "seed" not in own.call("GET").text
    ok(own.call("POST", "/abandon"))
    assert "error.deal_hidden" not in answers(other)


def test_no_list_shows_a_table_that_a_deal_hides(server):
    club = Club(server, "Ada", "Ben")
    ada, ben = club.people
    daily, (sent,) = ada.play_deal("klunker"), club.table(ada, game="fundstuecke")
    ok(daily.call("POST", "/abandon"))
    play_out([sent])
    deal, tables = ok(sent.call("POST", "/challenge"))["deal"], [daily.table, sent.table]

    def seen_by(person):
        lists = (
            person.post("/overview/past", before=1e12, tables=tables),
            person.overview(tables=tables)["past"],
            person.get(club.path)["results"],
            person.get(f"{club.path}/results?before=1e12"),
        )
        return [len([row for row in rows if row["table"] in tables]) for rows in lists]

    assert (seen_by(ada), seen_by(ben)) == ([2, 2, 1, 1], [0] * 4)
    for each in ("klunker", deal):
        ok(ben.play_deal(each).call("POST", "/abandon"))
    assert seen_by(ben) == [2, 2, 1, 1]


def test_a_challenge_and_its_results_outlast_its_sender(server):
    kim, lou = Person(server), Person(server, "Lou")
    play_out([sent := kim.open("fundstuecke", ["human", "easy", "easy"])])
    deal = ok(sent.call("POST", "/challenge"))["deal"]
    ok(lou.play_deal(deal).call("POST", "/abandon"))
    ok(kim.call("DELETE", "/me"))
    page = until(lambda: (now := lou.get(f"/deals/{deal}"))["sender"] != "Kim" and now)
    assert [page["sender"], *(each["name"] for each in page["results"])] == [
        "N. N.",
        "N. N.",
        "Lou",
    ]


def test_a_deal_shows_a_name_that_was_chosen_after_the_game(server):
    kim = Person(server, "Guest")
    play_out([seat := kim.play_deal("fundstuecke")])
    play_out([own := kim.open("fundstuecke", ["human", "easy", "easy"])])
    challenge = ok(own.call("POST", "/challenge"))["deal"]
    ok(kim.call("PATCH", "/me", name="Kim"))
    pages = [kim.get(f"/deals/{deal}") for deal in (seat.state()["deal"], challenge)]
    assert [page["results"][0]["name"] for page in pages] + [pages[1]["sender"]] == ["Kim"] * 3


def test_each_server_has_its_own_deal_and_a_day_ends(tmp_path, server):
    def hand(seat):
        return until(lambda: seat.state()["legal_moves"]) and seat.state()["view"]["log"]

    with Server(tmp_path) as own:
        today = dt.date.fromtimestamp(own.clock.now())
        late, finished = Person(own), Person(own).play_deal("klunker")
        begun = late.play_deal("klunker")
        assert hand(begun) != hand(Person(server).play_deal("klunker"))
        assert late.call("GET", f"/deals/klunker-{today + dt.timedelta(1)}").status_code == 404
        ok(finished.call("POST", "/abandon"))
        own.clock.advance(days=1)
        assert finished.spectator().at(own).call("GET", "/replay").status_code == 200
        assert finished.spectator().at(late).call("GET", "/replay").status_code == 403
        assert late.play_deal(f"klunker-{today}").table == begun.table
        assert hand(late.play_deal("klunker")) != hand(begun)
        refused = Person(own).call("POST", f"/deals/klunker-{today}/tables", name="Lou")
        assert "closed" in refused.json()["detail"]


def test_a_streak_grows_crosses_new_year_and_breaks(tmp_path):
    def streak():
        facts = kim.get("/me/streak")
        return facts["days"], facts["latest"], "".join(str(len(d["games"])) for d in facts["week"])

    with Server(tmp_path, clock=FakeClock(dt.datetime(2026, 12, 30, 12).timestamp())) as server:
        kim = Person(server)
        assert streak() == (0, 0, "0000000")
        play_out([kim.play_deal("klunker")]), play_out([kim.play_deal("fundstuecke")])
        assert streak() == (1, 1, "0000002")
        server.clock.advance(days=1)
        late = kim.play_deal("klunker")
        assert streak() == (1, 1, "0000020")
        server.clock.advance(hours=13)
        assert streak() == (0, 1, "0000200")
        play_out([late]), play_out([kim.play_deal("klunker")])
        assert streak() == (3, 3, "0000211")
        assert kim.get("/me/streak")["week"][-1] == {"day": "2027-01-01", "games": ["klunker"]}
        server.clock.advance(days=1)
        ok(kim.play_deal("klunker").call("POST", "/abandon"))
        play_out([kim.play_deal("klunker")])
        assert streak() == (3, 3, "0002110")
        server.clock.advance(days=1)
        assert streak() == (0, 3, "0021100")
        play_out([kim.play_deal("klunker")])
        assert streak() == (1, 1, "0021101")


def test_a_challenge_has_the_senders_seat_and_draws(server):
    kim, lou, ada = (Person(server, name) for name in ("Kim", "Lou", "Ada"))
    sender = kim.open("fundstuecke", ["human", "easy", "human"], edition="2012")
    rival = ada.join(sender)
    opening = sender.state()["view"]["log"]
    assert sender.call("POST", "/challenge").status_code == 403
    play_out([sender, rival])
    (deal,) = {ok(sender.call("POST", "/challenge"))["deal"] for _ in range(2)}
    page = lou.call("GET", f"/deals/{deal}")
    assert (page.json()["sender"], sender.table in page.text) == ("Kim", False)
    assert {sender.spectator().at(lou).call(*look).status_code for look in LOOKS} == {403}
    own = lou.play_deal(deal)
    state = own.state()
    assert (own.seat, state["view"]["edition"]["name"]) == (sender.seat, "2012")
    stand_in = rivals_near(GAMES[state["game"]], NORMAL)[0]
    assert sorted(seat["bot"] or "" for seat in state["seats"]) == sorted(["", "easy", stand_in])
    draws = [[line for line in log if line[0] == "*"] for log in (opening, state["view"]["log"])]
    assert draws[0] == draws[1]
    assert ada.play_deal(deal).state()["unrated"] == "again"
    play_out([own])
    assert ok(own.call("POST", "/challenge"))["deal"] == deal
    assert {each["name"] for each in kim.get(f"/deals/{deal}")["results"]} == {"Kim", "Lou"}
    assert sender.spectator().at(lou).call("GET", "/replay").status_code == 200
    (listed,) = kim.get("/me/history")["fundstuecke"]["challenges"]
    assert (listed["deal"], listed["takers"]) == (deal, 1)
    assert not ada.get("/me/history")["fundstuecke"]["challenges"]


def test_a_challenge_from_a_clubs_table_stays_in_the_club(server):
    club = Club(server, "Ada", "Ben")
    (seat,) = club.table(club.organiser, game="fundstuecke")
    play_out([seat])
    path = f"/deals/{ok(seat.call('POST', '/challenge'))['deal']}"
    assert [p.call("GET", path).status_code for p in (club.people[1], Person(server))] == [200, 404]


@pytest.mark.parametrize("id", ["chess", "klunker-2026-13-01", "klunker-0001-01-01", "a" * 24])
def test_an_unknown_deal_is_404(server, id):
    assert "no such deal" in server.http.get(f"/api/deals/{id}").json()["detail"]
