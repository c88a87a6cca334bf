"""A request whose answer is lost can be sent again."""

import secrets
import sqlite3
from contextlib import closing

import pytest

from bricabrac.server.app import Api
from tests.support.callers import at_the_safes, play_out
from tests.support.games import RECORDS, SHORT
from tests.support.people import Club, Person, ok
from tests.support.push_service import subscription_to
from tests.support.server import UNLIMITED, Server

T, NAMED = "/tables/{table}", {"name": "Lou"}
EDITION = {"game": "klunker", "edition": SHORT["klunker"]}
# They are posted for their bodies' sake. A review is made once by itself.
ONLY_ASK = {
    *(
        "/overview",
        "/overview/past",
        "/links",
        "/qr",
        f"{T}/qr",
        f"{T}/preview",
        f"{T}/reviews/{{seat}}",
    ),
    *(f"/editions/{what}" for what in ("check", "changes", "file", "trial")),
    *(f"{T}/reviews/{{seat}}/{{line}}/{what}" for what in ("preview", "try")),
    *(f"/puzzles/{{game}}/{{puzzle}}/{what}" for what in ("preview", "try")),
}


def requests_at(server):
    """For each route that changes something: who asks, the route, its names, and the body."""
    club, kim = Club(server, "Ada", "Ben", "Cleo"), Person(server)
    ada, ben, cleo = club.people

    def at(caller, **names):
        return {"table": caller.table, "token": caller.token, **names}

    yield kim, "POST /tables", {}, NAMED | {"game": "klunker", "seats": ["human"] * 3}
    yield kim, "POST /first-games", {}, NAMED | {"game": "klunker"}
    yield kim, "POST /records", {}, (RECORDS / "klunker-standard-3p.json").read_bytes()
    host = kim.open(seats=["human", "easy", "easy", "easy"], auto_start=False)
    yield kim, f"PUT {T}/seats/{{seat}}", at(host, seat=1), {"kind": "human"}
    yield kim, f"POST {T}/invitation", at(host), {}
    yield kim, f"POST {T}/screen", at(host), {}
    yield ben, f"POST {T}/join", {"table": host.table}, NAMED
    yield kim, f"DELETE {T}/seats/{{seat}}", at(host, seat=2), {}
    yield kim, f"PATCH {T}", at(host), {"hints": True}
    yield kim, f"POST {T}/start", at(host), {}
    yield kim, f"POST {T}/chat", at(host), {"text": "hello"}
    yield kim, f"POST {T}/hint", at(host), {}
    yield kim, f"POST {T}/moves", at(host), {"turn": 0, "moves": host.state()["legal_moves"][:1]}
    yield kim, f"PUT {T}/seats/{{seat}}/stand-in", at(host, seat=0), {}
    yield kim, f"DELETE {T}/seats/{{seat}}/stand-in", at(host, seat=0), {}
    yield kim, f"POST {T}/link", at(host), {}
    yield kim, f"DELETE {T}/owner", at(host), {}
    last = at_the_safes(server)[-1]
    yield kim, f"PUT {T}/plan", at(last), {"turn": 2, "moves": ["pass"]}
    yield kim, f"DELETE {T}/plan", at(last), {}
    yield kim, "POST /me/seats", {}, {"tokens": [last.token]}
    yield kim, f"POST {T}/abandon", at(kim.open()), {}
    alone = kim.open(seats=["human", "easy", "easy"])
    ok(alone.move(alone.state()["legal_moves"][0]))
    yield kim, f"POST {T}/take-back", at(alone), {"turn": 1}
    done = kim.open(seats=["human", "human", "easy"], edition=SHORT["klunker"])
    play_out([done, ben.join(done)])
    yield kim, f"POST {T}/branch", at(done), NAMED | {"line": 0, "seat": 0}
    yield kim, f"POST {T}/rematch", at(done), {}
    yield kim, f"POST {T}/challenge", at(done), {}
    yield kim, "POST /deals/{deal}/tables", {"deal": "klunker"}, NAMED
    yield kim, "POST /ladder/{game}/{rung}", {"game": "klunker", "rung": 1}, NAMED
    answers = [{"puzzle": kim.get("/puzzles/klunker")[0]["id"], "how": "solved"}]
    yield kim, "POST /me/puzzles/{game}", {"game": "klunker"}, {"answers": answers}
    yield kim, "POST /editions", {}, EDITION
    (saved,) = kim.get("/editions")["saved"]
    changed = {"game": "klunker", "edition": {"base": "1999"}, "version": 1}
    yield kim, "PUT /editions/{edition}", {"edition": saved["id"]}, changed
    yield kim, "DELETE /editions/{edition}", {"edition": saved["id"]}, {}
    yield kim, "POST /clubs", {}, NAMED
    yield kim, "POST /me/clubs", {}, {"key": club.key}
    yield ada, "PATCH /clubs/{club}", {"club": club.id}, NAMED
    scores = {"game": "klunker", "seats": [{"player": p.id, "score": 5} for p in (ada, ben)]}
    yield ada, "POST /clubs/{club}/results", {"club": club.id}, scores
    entered = {"club": club.id, **ada.post(f"{club.path}/results", **scores)}
    yield ada, "PUT /clubs/{club}/results/{result}", entered, scores
    yield ada, "DELETE /clubs/{club}/results/{result}", entered, {}
    chosen = {"club": club.id, "game": "klunker"}, {"counted": ["1999"]}
    yield ada, "PUT /clubs/{club}/editions/{game}", *chosen
    yield ada, "POST /clubs/{club}/link", {"club": club.id}, {}
    yield ada, "PUT /clubs/{club}/organisers/{player}", {"club": club.id, "player": ben.id}, {}
    yield ada, "DELETE /clubs/{club}/members/{player}", {"club": club.id, "player": cleo.id}, {}
    yield kim, "PATCH /me", {}, NAMED
    yield kim, "PUT /me/push", {}, subscription_to("https://127.0.0.1:9/nothing-is-sent")
    yield kim, "DELETE /me/push", {}, {}
    yield kim, "POST /me/recovery", {}, {}
    yield kim, "POST /me/devices", {}, {}
    phone = Person(server, enter=False)
    yield phone, "POST /me", {}, {"key": kim.post("/me/devices")["key"]}
    yield phone, "PATCH /me/devices/{device}", {"device": kim.get("/me")["device"]}, NAMED
    yield phone, "DELETE /me/devices/{device}", {"device": kim.get("/me")["device"]}, {}
    yield phone, "DELETE /me", {}, {}


def send(person, route, names, body, key):
    method, path = route.split()
    headers = {"idempotency-key": key}
    if "token" in names:
        headers["authorization"] = f"Bearer {names['token']}"
    given = {"content": body} if isinstance(body, bytes) else {"json": body}
    return person.http.request(method, f"/api{path.format(**names)}", headers=headers, **given)


def receipts_in(server):
    with closing(sqlite3.connect(server.file)) as db:
        return db.execute("SELECT count(answer) FROM receipts").fetchone()[0]


def test_every_route_that_changes_something_does_so_once_and_answers_alike(tmp_path, monkeypatch):
    with Server(tmp_path, push_hosts="127.0.0.1:9", **UNLIMITED) as server:
        seen, reached = set(), []
        api = Api.__call__

        async def counting(self, scope, receive, send):
            reached.append(scope["path"])
            await api(self, scope, receive, send)

        monkeypatch.setattr(Api, "__call__", counting)
        for person, route, names, body in requests_at(server):
            key, jar = secrets.token_hex(16), dict(person.http.cookies)
            lost = send(person, route, names, body, key)
            assert lost.is_success, (route, lost.text)
            person.http.cookies = jar  # as if the answer had not come
            reached.clear()
            again = send(person, route, names, body, key)
            seen.add(route)
            assert (again.status_code, again.content) == (lost.status_code, lost.content), route
            assert again.headers.get("set-cookie") == lost.headers.get("set-cookie"), route
            assert (reached, receipts_in(server)) == ([], len(seen)), route
    described = {
        f"{method.upper()} {path.removeprefix('/api')}"
        for path, ways in Api().openapi()["paths"].items()
        for method in ways.keys() - {"get"}
    }
    assert described - seen == {f"POST {path}" for path in ONLY_ASK}


def test_a_repeat_works_after_a_restart_and_its_answer_is_stored_unreadably(tmp_path, database):
    with Server(tmp_path, database) as server:
        kim, key = Person(server), secrets.token_hex(16)
        first = send(kim, "POST /me/recovery", {}, {}, key).json()
        server.kill()
        server.start()
        assert send(kim, "POST /me/recovery", {}, {}, key).json() == first
        assert Person(server, key=first["key"]).id == kim.id
        assert not [
            word for word in (key, first["key"]) if word.encode() in server.everything_on_disk()
        ]


def test_another_caller_with_the_same_key_learns_nothing(server):
    key = secrets.token_hex(16)
    ok(send(Person(server), "POST /me/recovery", {}, {}, key))
    assert send(Person(server), "POST /me/recovery", {}, {}, key).status_code == 409
    assert "16 characters" in send(Person(server), "POST /me/recovery", {}, {}, "1").text


@pytest.mark.parametrize(("seconds", "status"), [(1, 503), (20, 409)])
def test_a_change_whose_answer_was_never_stored_is_not_made_again(tmp_path, seconds, status):
    with Server(tmp_path) as server:
        kim, key = Person(server), secrets.token_hex(16)
        ok(send(kim, "POST /editions", {}, EDITION, key))
        with closing(sqlite3.connect(server.file)) as db, db:  # as a kill would have left it
            db.execute("UPDATE receipts SET answer = NULL")
        server.wait(seconds)
        assert send(kim, "POST /editions", {}, EDITION, key).status_code == status
        assert len(kim.get("/editions")["saved"]) == 1


def test_receipts_are_dropped_after_some_hours(tmp_path):
    with Server(tmp_path) as server:
        ok(send(Person(server), "POST /me/recovery", {}, {}, secrets.token_hex(16)))
        server.clock.advance(hours=2)
        server.do_chores()
        assert not receipts_in(server)
