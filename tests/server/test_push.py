"""Web Push, against a stand-in service."""

import json
import socket
import sqlite3
from contextlib import closing

import pytest

from bricabrac.server.config import Config
from bricabrac.server.jobs.web_push import NO_CONTACT, contact_of
from bricabrac.server.players.subscriptions import service_of
from tests.support.callers import play_out, until
from tests.support.games import SHORT
from tests.support.people import Club, Person, ok
from tests.support.push_service import HANG, PushService
from tests.support.server import Server


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as service:
        yield service


@pytest.fixture
def own(tmp_path, service):
    with Server(tmp_path) as server:
        yield server


def to_pick(person, **more):
    """A game with a friend that waits for this person."""
    seat = person.open("fundstuecke", ["human", "human", "easy"], **more)
    return seat, seat.at(person.server).join("Zoë")


def waiting_in(server, which="kind != 'clock'"):
    with closing(sqlite3.connect(server.file)) as db:
        return db.execute(f"SELECT count(*) FROM outbox WHERE {which}").fetchone()[0]


def test_a_turn_is_pushed_to_each_device_that_asked_and_holds_no_secret(own, service):
    laptop = Person(own)
    phone, tablet = laptop.another_device(), laptop.another_device()
    boxes = [
        service.subscribe(laptop),
        service.subscribe(phone, language="de"),
        service.subscribe(tablet),
    ]
    ok(tablet.call("DELETE", "/me/push"))
    laptop.open(seats=["human", "easy", "easy"])
    seat, friend = to_pick(laptop)
    ok(friend.move("pick 1"))
    until(lambda: not waiting_in(own))
    message = {"body": "Fundstücke · Zoë", "table": seat.table[:6]}
    titles = [["Your turn"], ["Du bist dran"], []]
    assert [box.got for box in boxes] == [[message | {"title": t} for t in ts] for ts in titles]
    assert boxes[0].path[1:] not in own.log.read_text() + json.dumps(laptop.get("/me"))


def test_nothing_is_pushed_while_the_player_looks_or_once_they_have_moved(own, service):
    kim = Person(own)
    box = service.subscribe(kim)
    kim.overview(looking=True)
    (moved, _), (left, _) = to_pick(kim), to_pick(kim)
    witness = service.subscribe(other := Person(own))
    for pushes in (1, 2):  # the outbox is at work meanwhile
        to_pick(other)
        own.wait(10)
        kim.overview(looking=True)
        until(lambda n=pushes: len(witness.got) == n)
    assert not box.tries
    ok(moved.move("pick 1"))
    until(lambda: own.wait(2) or not waiting_in(own))
    assert [message["table"] for message in box.got] == [left.table[:6]]


def test_invitations_and_a_clock_that_is_nearly_out(own, service):
    club = Club(own, "Ada", "Ben")
    ada, ben = club.people
    first, _ = seats = club.table(edition=SHORT["klunker"])
    play_out(seats)
    own_box, box = service.subscribe(ada), service.subscribe(ben)
    ok(first.call("POST", "/rematch"))
    until(lambda: box.got)
    ada.open(club=club.id)
    until(lambda: len(box.got) == 2)
    seat, friend = to_pick(ben, clock=20)
    until(lambda: len(box.got) == 3)
    own.wait(16.1)
    until(lambda: len(box.got) == 4)
    for caller in (seat, friend):
        caller.call("POST", "/abandon")
    assert box.titles()[:4] == [
        "You are invited to a rematch",
        "A table is open in your club",
        "Your turn",
        "Your time is nearly up",
    ]
    assert set(own_box.titles()) <= {"Your turn"}


def test_each_answer_of_a_service_is_dealt_with(own, service):
    scripts = [[404], [410], [429], [500, 503], [HANG], [307], [403]]
    people = [Person(own) for _ in scripts]
    boxes = [service.subscribe(p, *script) for p, script in zip(people, scripts, strict=True)]
    for person in people:
        to_pick(person)

    def after(seconds, tries, failures):
        """By then there have been so many tries, and so many wait with 0, 1 and 2 failures."""
        own.clock.advance(seconds=seconds)  # `wait` would wait for the push that hangs
        until(lambda: [len(box.tries) for box in boxes] == tries)
        which = [f"kind = 'turn' AND attempts = {n}" for n in (0, 1, 2)]
        until(lambda: [waiting_in(own, each) for each in which] == failures)

    # A push waits 10 seconds for its answer, and is tried again after 5, then 15, or as it is told.
    for seconds, tries, failures in (
        (0, [1, 1, 1, 1, 1, 1, 1], [1, 2, 0]),
        (5.1, [1, 1, 1, 2, 1, 1, 1], [1, 1, 1]),
        (5, [1, 1, 1, 2, 1, 1, 1], [0, 2, 1]),
        (5.1, [1, 1, 1, 2, 2, 1, 1], [0, 1, 1]),
        (5, [1, 1, 1, 3, 2, 1, 1], [0, 1, 0]),
        (10, [1, 1, 2, 3, 2, 1, 1], [0, 0, 0]),
    ):
        after(seconds, tries, failures)
    answers = [box.tries for box in boxes]
    assert answers == [[404], [410], [429, 201], [500, 503, 201], [HANG, 201], [307], [403]]
    assert [p.get("/me/push")["subscribed"] for p in people] == [False] * 2 + [True] * 5
    log = own.log.read_text()
    assert ("failed: 500" in log, any(box.path in log for box in boxes)) == (True, False)


def test_a_throttled_push_waits_until_the_date_that_it_is_given(own, service):
    box = service.subscribe(kim := Person(own), 406)
    to_pick(kim)
    until(lambda: waiting_in(own, "attempts = 1"))
    own.wait(21)
    assert box.tries == [406]
    until(lambda: own.wait(2) or box.got)


def test_a_signature_is_used_again_until_it_is_old(own, service):
    box = service.subscribe(kim := Person(own))
    for pushes, hours in enumerate((0, 2, 11), 1):
        own.clock.advance(hours=hours)
        to_pick(kim)
        until(lambda n=pushes: len(box.got) == n and not waiting_in(own))
    first, same, later = box.signatures
    assert first == same != later


@pytest.mark.parametrize(
    ("url", "contact"),
    [
        ("https://example.org:8443/games/", "https://example.org"),
        *(
            (url, NO_CONTACT)
            for url in (None, "https://localhost", "https://pi.local", "https://[::1]")
        ),
        ("https://192.168.1.2", NO_CONTACT),
    ],
)
def test_the_contact_is_never_a_host_without_a_public_name(url, contact):
    assert contact_of(Config(public_url=url)) == contact


def test_a_push_goes_through_the_hosts_proxy(own, service, monkeypatch):
    service.subscribe(kim := Person(own))
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{proxy.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        proxy.settimeout(30)
        to_pick(kim)
        with proxy.accept()[0] as connection:
            assert connection.recv(100).startswith(f"CONNECT {service.host} ".encode())


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://notfcm.googleapis.com/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://example.org\\@fcm.googleapis.com/a",
        "https://example.org/.push.apple.com/a",
        "https://example.org#.push.apple.com/a",
        "https://examplepush.apple.com/a",
        "https://fcm.googleapis.com/a\r\nHost: example.org",
        "https://localhost/a",
        "https://192.0.2.1/a",
        "https://[::1]/a",
        "file:///etc/passwd",
    ],
)
def test_other_addresses_are_refused(endpoint):
    assert service_of(endpoint, "push.example.net") is None


def test_the_browsers_services_and_the_hosts_own_are_known():
    hosts = ["fcm.googleapis.com", "updates.push.services.mozilla.com", "web.push.apple.com"]
    hosts += ["jmt17.google.com", "wns2-par02p.notify.windows.com", "push.example.net:8443"]
    assert [
        service_of(f"https://{h}/w/?t=a%2b", "x.example,push.example.net:8443") for h in hosts
    ] == hosts


def test_a_refused_subscription_is_never_written_to(tmp_path, service, caplog):
    caplog.set_level("INFO")
    with Server(tmp_path, push_hosts="") as server:
        kim, box = Person(server), service.box()
        assert kim.call("PUT", "/me/push", **box.subscription).status_code == 422
        assert not kim.get("/me/push")["subscribed"]
    host = box.subscription["endpoint"].split("/")[2]
    assert f"{host}, which BRICABRAC_PUSH_HOSTS lacks" in caplog.text


@pytest.mark.parametrize("keys", [{"p256dh": "B" + "A" * 86}, {"p256dh": "AAAAA"}, {"auth": "AA"}])
def test_bad_keys_are_refused(own, service, keys):
    given = service.box().subscription
    assert (
        Person(own).call("PUT", "/me/push", **given | {"keys": given["keys"] | keys}).status_code
        == 422
    )


def test_two_processes_push_once_and_know_who_looks_at_the_other(tmp_path, postgres, service):
    one, two = (Server(tmp_path / name, postgres) for name in "12")
    with one, two:
        people = [Person(one) for _ in range(12)]
        boxes = [service.subscribe(person) for person in people]
        for person in people:
            to_pick(person)
        until(lambda: all(box.got for box in boxes))
        looker = people[0].at(two)

        def looking_while_pushed(person, box):
            before, _ = len(box.got), to_pick(person)
            until(lambda: looker.overview(looking=True) and len(box.got) > before)

        for number in (1, 2, 3):
            looking_while_pushed(people[number], boxes[number])
        to_pick(people[0])
        for number in (4, 5):
            looking_while_pushed(people[number], boxes[number])
        assert [len(box.got) for box in boxes] == [1] + [2] * 5 + [1] * 6
