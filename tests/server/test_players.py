"""Cookies, devices, and whose seats are whose."""

import json

import pytest

from tests.support.callers import Caller, play_out, until
from tests.support.games import RECORDS
from tests.support.people import Club, Person, ok
from tests.support.server import Server

ALONE = ["human", "easy", "normal"]


def tables_of(person, part="going", **body):
    return [row["table"] for row in person.overview(**body)[part]]


def test_the_cookie_is_out_of_scripts_reach_and_changes_nothing_for_another_site(server):
    kim = Person(server, enter=False)
    cookie = kim.call("POST", "/me").headers["set-cookie"].lower()
    assert ("httponly" in cookie, "samesite=strict" in cookie) == (True, True)
    seat = kim.open()
    forged = kim.http.delete("/api/me", headers={"origin": "https://other.example"})
    del kim.http.headers["x-bricabrac"]
    refused = [forged, kim.call("DELETE", "/me"), seat.call("POST", "/abandon")]
    assert [answer.status_code for answer in refused] == [403, 401, 401]
    assert seat.state()["status"] == "waiting"


def test_a_program_gets_no_cookie_and_a_players_token_is_nothing_without_one(server):
    assert not server.open().token.startswith("own.")
    assert not server.http.cookies
    seat = Person(server).open()
    for other in (server, Person(server)):
        assert seat.at(other).call("GET").status_code == 401


def test_tabs_that_enter_at_once_are_one_player(server):
    one, same, other = (Person(server, nonce=nonce).id for nonce in ("a-1", "a-1", "a-2"))
    assert one == same != other


def test_a_link_adds_one_device_once(server):
    laptop = Person(server)
    seat, key = laptop.open(seats=ALONE), laptop.post("/me/devices")["key"]
    phone, late = Person(server, enter=False), Person(server, enter=False)
    assert phone.post("/links", key=key) == {"kind": "device", "name": "Kim", "done": False}
    assert phone.post("/me", key=key)["player"] == laptop.id
    assert phone.seat_at(seat.table).state()["view"]["hand"] == seat.state()["view"]["hand"]
    assert late.call("POST", "/me", key=key).status_code == 404
    assert len(laptop.get("/me")["devices"]) == 2


def test_links_and_nonces_expire(tmp_path):
    with Server(tmp_path) as server:
        kim = Person(server, nonce="once")
        key = kim.post("/me/devices")["key"]
        server.clock.advance(minutes=10)
        assert "expired" in Person(server).call("POST", "/me", key=key).json()["detail"]
        assert Person(server, nonce="once").id != kim.id


def test_a_recovery_key_outlasts_leaving_a_device_and_may_be_typed_loosely(server):
    kim = Person(server)
    old, key = (kim.post("/me/recovery")["key"] for _ in range(2))
    ok(kim.call("DELETE", f"/me/devices/{kim.get('/me')['device']}"))
    assert kim.call("GET", "/me").status_code == 401
    assert kim.call("POST", "/me", key=old).status_code == 404
    for typed in (key, key.lower().replace("-", " ").replace("o", "0")):
        assert Person(server, key=typed).id == kim.id


def test_a_recovery_key_outlasts_the_lost_device_on_which_it_was_made(server):
    lost = Person(server)
    key = lost.post("/me/recovery")["key"]
    ok(Person(server, key=key).call("DELETE", f"/me/devices/{lost.get('/me')['device']}"))
    assert Person(server, key=key).id == lost.id


def test_a_removed_device_is_locked_out_with_its_sockets_links_and_keys(server):
    laptop = Person(server)
    phone, own = laptop.another_device(), laptop.open(seats=ALONE)
    lent = Caller(server, own.table, token=ok(own.at(phone).call("POST", "/link"))["token"])
    keys = [phone.post(path)["key"] for path in ("/me/devices", "/me/recovery")]
    keys.append(phone.post("/clubs", name="Junk")["key"])
    with own.socket() as kept, own.at(phone).socket() as first, lent.socket() as second:
        for socket in (kept, first, second):
            socket.hear()
        ok(laptop.call("DELETE", f"/me/devices/{phone.get('/me')['device']}"))
        own.call("POST", "/chat", text="secret")
        for socket in (first, second):
            assert "detail" in socket.hear(lambda m: "detail" in m or "secret" in json.dumps(m))
        kept.hear(lambda state: "secret" in json.dumps(state))
    assert [caller.call("GET").status_code for caller in (own.at(phone), lent)] == [401, 401]
    assert {phone.call("POST", "/links", key=key).status_code for key in keys} == {404}


def test_old_tokens_are_adopted_with_their_results_and_keep_working(server):
    old, foreign = server.open(seats=ALONE), server.open()
    ok(old.call("POST", "/abandon"))
    rematch = ok(old.call("POST", "/rematch"))["table"]
    kim, tokens = Person(server), [old.token, foreign.token, "nonsense", "link.nonsense"]
    Person(server).post("/me/seats", tokens=[foreign.token])
    assert (kim.overview(tokens=tokens)["can_adopt"], tables_of(kim)) == (True, [])
    assert kim.post("/me/seats", tokens=tokens).keys() == {old.token}
    assert (tables_of(kim), tables_of(kim, "past")) == ([rematch], [old.table])
    assert not kim.overview(tokens=[foreign.token])["can_adopt"]
    assert old.state()["seat"] == 0
    until(lambda: kim.get("/me/history")["klunker"]["games"] == 1)


def test_a_key_in_somebody_elses_browser_leaves_two_people_and_locks_neither_out(server):
    kim, browser = Person(server), Person(server, "Lou")
    own, theirs = kim.open(seats=ALONE), [browser.open(seats=ALONE) for _ in range(2)]
    key = kim.post("/me/recovery")["key"]
    promise = browser.post("/links", key=key)
    assert (promise["name"], promise["games"], promise["own_games"]) == ("Kim", 1, 2)
    welcome = browser.post("/me", key=key)
    assert (welcome["player"], tables_of(browser)) == (kim.id, [own.table])
    lou = Person(server, key=welcome["left_key"])
    assert (lou.id, {*tables_of(lou)}) == (browser.id, {seat.table for seat in theirs})
    assert "left_key" not in lou.post("/me", key=key)  # Lou has a key now


def test_a_merged_player_keeps_the_paper_keys_of_both(server):
    one, other = Person(server), Person(server)
    keys = [each.post("/me/recovery")["key"] for each in (one, other)]
    other.post("/me", key=keys[0], bring=True)
    assert {Person(server, key=key).id for key in keys} == {one.id}


@pytest.mark.parametrize("lost", ["true", "false"])
def test_removing_the_device_that_made_the_paper_key_leaves_a_working_key(server, lost):
    old = Person(server)
    paper, new = old.post("/me/recovery")["key"], old.another_device()
    answer = ok(new.call("DELETE", f"/me/devices/{old.get('/me')['device']}?lost={lost}"))
    assert old.call("GET", "/me").status_code == 401
    assert old.call("POST", "/links", key=paper).is_success == (lost == "false") == (not answer)
    assert Person(server, key=answer["key"] if answer else paper).id == old.id


@pytest.mark.parametrize("bring", [True, False])
def test_a_device_that_had_a_player_can_bring_everything_along(server, bring):
    club = Club(server, "Ada", "Kim")
    (ada, phone), laptop = club.people, Person(server)
    club.result(ada, phone)
    seat, before = phone.open(seats=ALONE), club.standings(2)["Kim"]
    phone.post("/me", key=laptop.post("/me/devices")["key"], bring=bring)
    assert phone.get("/me")["player"] == laptop.id
    assert tables_of(laptop) == [seat.table] * bring
    assert [each["club"] for each in laptop.overview()["clubs"]] == [club.id] * bring
    assert club.standings(2)["Kim"] == before | ({"player": laptop.id} if bring else {})


def test_two_identities_that_met_in_a_club_can_still_become_one(server):
    club = Club(server, "Ada", "Kim", "Kim")
    _, laptop, phone = club.people
    club.result(*club.people)
    first, second = (person.play_deal("klunker") for person in (phone, laptop))
    ok(second.call("POST", "/abandon"))
    until(lambda: laptop.get("/me/history")["klunker"]["games"])
    assert club.standings(3).keys() == {"Ada", "Kim", "Kim 2"}
    phone.post("/me", key=laptop.post("/me/devices")["key"], bring=True)
    assert {name: rank["wins"] for name, rank in club.standings(2).items()} == {"Kim": 1, "Ada": 0}
    assert laptop.get("/deals/klunker")["unfinished"] == first.table
    assert laptop.get("/me/history")["klunker"]["games"] == 0


def test_tables_that_wait_come_first_and_rows_tell_games_apart(server):
    kim = Person(server)

    def with_friends(**more):
        """A game in which everyone is to move."""
        seat = kim.open("fundstuecke", **more)
        for name in ("Ada", "Lou"):
            seat.at(server).join(name)
        return seat

    alone, longest, timed = (
        kim.open(seats=ALONE, edition="1999"),
        with_friends(),
        with_friends(clock=600),
    )
    later, moved, room = with_friends(), with_friends(), kim.open()
    ok(moved.move("pick 1"))
    ok(room.call("POST", "/chat", text="Anyone?"))
    going = kim.overview()["going"]
    order = [timed, longest, later, alone, room, moved]
    assert [(b["table"], b["waits"]) for b in going] == [(s.table, s in order[:4]) for s in order]
    assert going[0]["deadline"] == pytest.approx(timed.state()["deadline"], abs=10)
    assert (going[3]["edition"], going[3]["round"], going[3]["held"]) == ("1999", 1, [0])
    assert [seat["name"] for seat in going[1]["seats"]] == longest.state()["players"]


def test_without_a_cookie_the_same_lists_come_from_tokens(server):
    stranger, seat = Person(server, enter=False), server.open()
    upload = server.upload((RECORDS / "klunker-standard-3p.json").read_bytes()).table
    answer = stranger.overview(tokens=[seat.token], tables=[upload, server.open().table])
    assert [(b["table"], b["tokens"]) for b in answer["going"]] == [(seat.table, [seat.token])]
    assert [b["table"] for b in answer["past"]] == [upload]


def test_finished_games_come_in_pages(server):
    kim = Person(server)
    tables = [ok(kim.open(seats=ALONE).call("POST", "/abandon"))["table"] for _ in range(22)]
    first = kim.post("/overview/past", before=1e12)
    rest = kim.post("/overview/past", before=first[-1]["left"])
    assert (len(first), [row["table"] for row in first + rest]) == (20, tables[::-1])


def test_a_game_in_which_a_player_has_two_seats_is_listed_once(server):
    kim = Person(server)
    host = kim.open(seats=["human", "human", "easy"])
    guest = kim.join(host)
    ok(host.call("POST", "/abandon"))
    assert [row["left"] for row in kim.overview()["going"]] == [None]
    assert tables_of(kim, "past") == []
    ok(guest.call("POST", "/abandon"))
    assert tables_of(kim) == []
    (row,) = kim.post("/overview/past", before=1e12)
    assert kim.post("/overview/past", before=row["left"]) == []


def test_history_counts_fair_games_against_bots_and_keeps_reviews_marks(server):
    kim, game = Person(server), "fundstuecke"
    helped, house = kim.open(game, ALONE), kim.open(game, ALONE, edition={"base": "standard"})
    ok(helped.call("POST", "/hint"))
    played = kim.open(game, ["human", "random", "easy"])
    won = play_out([played])["view"]["winners"]
    branch = played.branch(0, 0)
    for seat in (helped, house, branch, kim.open(game, ALONE)):
        ok(seat.call("POST", "/abandon"))
    assert [s.state()["unrated"] for s in (helped, house, branch)] == [
        "hints",
        "house_rules",
        "branch",
    ]
    review = until(lambda: ok(played.call("POST", "/reviews/0"))["review"], 300)
    history = until(lambda: (h := kim.get("/me/history")[game])["games"] > 1 and h)
    assert (history["games"], history["provisional"]) == (2, True)
    assert history["ratings"][1]["value"] < history["ratings"][0]["value"]
    record = {each["rival"]: (each["won"], each["lost"]) for each in history["levels"]}
    assert record == {"easy": (won == [0], 0 not in won), "normal": (0, 1)}
    (marks,) = history["reviewed"]
    assert (marks["value"], marks["faults"]) == (review["accuracy"], len(review["faulted"]))


@pytest.mark.parametrize(
    ("path", "body", "key"),
    [
        ("/join", {"name": " \t"}, "empty_name"),
        ("/join", {"name": "x" * 41}, "long_name"),
        ("/join", {"name": 7}, "unusable"),
        ("/chat", {"text": " "}, "empty_text"),
        ("/chat", {"text": "x" * 501}, "long_text"),
    ],
)
def test_what_is_wrong_in_a_form_is_a_phrase_for_any_language(server, path, body, key):
    answer = server.open().call("POST", path, **body).json()
    assert (answer["phrase"]["say"], answer["detail"][:4]) == (f"error.{key}", *body)


def test_a_device_can_be_named(server):
    kim = Person(server)
    phone = kim.another_device().get("/me")["device"]
    ok(kim.call("PATCH", f"/me/devices/{phone}", name="Old  phone"))
    labels = {device["id"]: device["label"] for device in kim.get("/me")["devices"]}
    assert labels == {phone: "Old phone", kim.get("/me")["device"]: ""}
