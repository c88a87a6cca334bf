"""Every route against every kind of caller."""

import re

import pytest
from websockets.exceptions import ConnectionClosed

from bricabrac.server.app import Api
from tests.support.callers import Caller, play_out, until
from tests.support.games import SHORT, command
from tests.support.people import Club, Person, ok
from tests.support.push_service import subscription_to
from tests.support.server import Server

# A stranger has nothing. A spectator has a cookie and the links, but is in no club. The player is
# a member who sits at the table; the member and the organiser do not. The removed one sat there.
CALLERS = ("stranger", "spectator", "player", "member", "organiser", "removed")
T, C = "/api/tables/{table}", "/api/clubs/{club}"

# At a club's table. The player's request may be refused by the game, which no outsider would learn.
AT_A_TABLE = {
    f"GET {T}": "404 404 200 200 200 404",
    f"WS {T}/live": "404 404 200 200 200 404",
    f"GET {T}/record": "404 404 200 200 200 404",
    f"GET {T}/ratings": "404 404 200 200 200 404",
    f"GET {T}/replay": "404 404 200 200 200 404",
    f"POST {T}/reviews/{{seat}}": "404 404 200 200 200 404",
    f"GET {T}/reviews/{{seat}}/{{line}}": "404 404 200 200 200 404",
    f"POST {T}/reviews/{{seat}}/{{line}}/preview": "404 404 200 200 200 404",
    f"POST {T}/reviews/{{seat}}/{{line}}/try": "404 404 200 200 200 404",
    f"GET {T}/evening": "404 404 200 200 200 404",
    f"POST {T}/qr": "404 404 200 200 200 404",
    f"POST {T}/screen": "404 404 201 201 201 404",
    f"POST {T}/branch": "404 404 201 201 201 404",
    f"POST {T}/join": "404 404 200 409 409 404",
    f"POST {T}/invitation": "404 404 409 401 401 404",
    f"POST {T}/moves": "404 404 409 401 401 404",
    f"PUT {T}/plan": "404 404 409 401 401 404",
    f"DELETE {T}/plan": "404 404 200 401 401 404",
    f"POST {T}/take-back": "404 404 403 401 401 404",
    f"POST {T}/preview": "404 404 200 401 401 404",
    f"POST {T}/hint": "404 404 403 401 401 404",
    f"POST {T}/chat": "404 404 200 401 401 404",
    f"PUT {T}/seats/{{seat}}/stand-in": "404 404 422 401 401 404",
    f"DELETE {T}/seats/{{seat}}/stand-in": "404 404 422 401 401 404",
    f"POST {T}/abandon": "404 404 200 401 401 404",
    f"PATCH {T}": "404 404 409 401 401 404",
    f"PUT {T}/seats/{{seat}}": "404 404 409 401 401 404",
    f"DELETE {T}/seats/{{seat}}": "404 404 409 401 401 404",
    f"POST {T}/start": "404 404 200 401 401 404",
    f"POST {T}/rematch": "404 404 200 401 401 404",
    f"POST {T}/link": "404 404 200 401 401 404",
    f"DELETE {T}/owner": "404 404 409 401 401 404",
    f"POST {T}/challenge": "404 404 200 401 401 404",
}
ELSEWHERE = {
    "POST /api/tables": "404 404 201 201 201 404",  # in the club
    "GET /api/codes/{code}": "404 404 200 200 200 404",  # that table's
    "GET /api/codes/{screen}": "200 200 200 200 200 200",  # the code of a screen for that table
    "GET /api/deals/{deal}": "404 404 200 200 200 404",  # the challenge from that table
    "POST /api/deals/{deal}/tables": "404 404 201 201 201 404",
    f"GET {C}": "404 404 200 200 200 404",
    f"GET {C}/results": "404 404 200 200 200 404",
    f"GET {C}/results.csv": "404 404 200 200 200 404",
    f"GET {C}/standings.csv": "404 404 200 200 200 404",
    f"POST {C}/results": "404 404 201 201 201 404",
    f"PUT {C}/results/{{result}}": "404 404 200 403 200 404",  # which the player has entered
    f"DELETE {C}/results/{{result}}": "404 404 404 403 204 404",  # the organiser was first
    f"GET {C}/members/{{player}}": "404 404 200 200 200 404",
    f"PATCH {C}": "404 404 403 403 200 404",
    f"PUT {C}/editions/{{game}}": "404 404 403 403 204 404",
    f"POST {C}/link": "404 404 403 403 201 404",
    f"PUT {C}/organisers/{{player}}": "404 404 403 403 204 404",
    f"DELETE {C}/members/{{player}}": "404 404 403 403 200 404",
    "GET /api/editions/{edition}": "200 200 200 200 200 200",  # the club's, by the player
    "PUT /api/editions/{edition}": "401 403 200 403 200 403",
    "DELETE /api/editions/{edition}": "401 403 404 403 204 403",  # the organiser was first
    "POST /api/editions": "401 404 201 201 201 404",  # for the club
    "GET /api/editions": "200 200 200 200 200 200",
    "GET /api/editions/keys/{game}": "200 200 200 200 200 200",
    "POST /api/editions/check": "200 200 200 200 200 200",
    "POST /api/editions/changes": "200 200 200 200 200 200",
    "POST /api/editions/file": "200 200 200 200 200 200",
    "POST /api/editions/trial": "422 422 422 422 422 422",  # for too many players
    "POST /api/clubs": "401 201 201 201 201 201",
    "POST /api/me/clubs": "401 404 404 404 404 404",  # with the link from before the removal
    "POST /api/links": "404 404 404 404 404 404",
    "GET /api/me": "401 200 200 200 200 200",
    "PATCH /api/me": "401 200 200 200 200 200",
    "GET /api/me/history": "401 200 200 200 200 200",
    "GET /api/me/streak": "401 200 200 200 200 200",
    "GET /api/me/puzzles/{game}": "401 200 200 200 200 200",
    "POST /api/me/puzzles/{game}": "401 200 200 200 200 200",
    "GET /api/me/archive": "401 200 200 200 200 200",
    "POST /api/me/seats": "401 200 200 200 200 200",
    "POST /api/me/devices": "401 201 201 201 201 201",
    "PATCH /api/me/devices/{device}": "401 404 204 404 404 404",
    "DELETE /api/me/devices/{device}": "401 404 204 404 404 404",  # the player's other one
    "POST /api/me/recovery": "401 201 201 201 201 201",
    "GET /api/me/push": "401 200 200 200 200 200",
    "PUT /api/me/push": "401 422 422 422 422 422",  # to a service that is not known
    "DELETE /api/me/push": "401 204 204 204 204 204",
    "POST /api/overview": "200 200 200 200 200 200",
    "POST /api/overview/past": "200 200 200 200 200 200",
    "POST /api/first-games": "201 201 201 201 201 201",
    "POST /api/ladder/{game}/{rung}": "401 201 201 201 201 201",
    "GET /api/rivals/{game}": "200 200 200 200 200 200",
    "POST /api/records": "422 422 422 422 422 422",  # an empty one
    "GET /api/strategy/{game}": "200 200 200 200 200 200",
    "GET /api/puzzles/{game}": "200 200 200 200 200 200",
    "GET /api/puzzles/{game}/{puzzle}": "200 200 200 200 200 200",
    "POST /api/puzzles/{game}/{puzzle}/preview": "200 200 200 200 200 200",
    "POST /api/puzzles/{game}/{puzzle}/try": "200 200 200 200 200 200",
    "GET /api/about": "200 200 200 200 200 200",
    "POST /api/qr": "200 200 200 200 200 200",
    "GET /api/health": "200 200 200 200 200 200",
    "GET /t/{table}": "200 200 200 200 200 200",  # the page, which is the same for all
    "DELETE /api/me": "401 204 204 204 204 204",
    "POST /api/me": "200 200 200 200 200 200",
}
ROUTES = AT_A_TABLE | ELSEWHERE
FOR_SCREENS = f"WS {T}/live", f"GET {T}/evening", f"POST {T}/qr"
# What a closed server still answers to those who are not invited. All else is 403.
DOOR = {
    "POST /api/overview": 200,
    "GET /api/codes/{screen}": 200,
    "GET /api/health": 200,
    "POST /api/editions/changes": 200,
    "GET /t/{table}": 200,
    "POST /api/links": 404,
    **dict.fromkeys(["GET /api/me", "GET /api/me/history", "GET /api/me/archive"], 401),
    **dict.fromkeys(["GET /api/me/streak", "DELETE /api/me", "DELETE /api/me/push"], 401),
    "DELETE /api/me/devices/{device}": 401,
}


class Scene:
    """A club's finished game, and all that the routes' addresses and bodies name."""

    def __init__(self, server, **entering):
        self.club = club = Club(server, "Org", "Pia", "Mel", "Rem", "Tar", **entering)
        organiser, player, member, removed, target = club.people
        self.seat, gone = club.table(player, removed, edition=SHORT["klunker"])
        play_out([self.seat, gone])
        ok(organiser.call("DELETE", f"{club.path}/members/{removed.id}"))
        outsiders = Person(server, enter=False), Person(server, "Spe", **entering)
        self.people = dict(
            zip(CALLERS, [*outsiders, player, member, organiser, removed], strict=True)
        )
        self.tokens = {"player": self.seat.token, "removed": gone.token}
        log = ok(self.seat.call("GET", "/record"))["log"]
        line = next(i for i, text in enumerate(log) if text.startswith("0 "))
        self.turn = [log[line][2:], "done"]
        puzzle = player.get("/puzzles/klunker")[0]["id"]
        self.solution = player.get(f"/puzzles/klunker/{puzzle}")["solution"]["best"]["moves"]
        self.names = {
            "table": self.seat.table,
            "seat": 0,
            "line": line + 1,
            "deal": "none",
            "rung": 1,
        }
        self.names |= {"club": club.id, "player": target.id, "game": "klunker", "puzzle": puzzle}
        self.edition = {"game": "klunker", "edition": SHORT["klunker"]}
        self.names["edition"] = player.post("/editions", **self.edition, club=club.id)["id"]
        scores = [{"player": player.id, "score": 9}, {"name": "Guest", "score": 3}]
        self.result = {"game": "klunker", "seats": scores}
        self.names |= player.post(f"{club.path}/results", **self.result)
        self.names["code"] = self.seat.state()["code"]
        self.names["screen"] = ok(self.seat.call("POST", "/screen"))["code"]
        self.people["screen"] = screen = Person(server, enter=False)
        self.tokens["screen"] = screen.get("/codes/{screen}".format(**self.names))["token"]
        self.names["device"] = player.another_device().get("/me")["device"]

    def body_for(self, route):
        named, moves = {"name": "Kim"}, {"turn": 999, "moves": ["pass"]}
        bodies = {
            "POST /api/tables$": named
            | {"game": "klunker", "seats": ["human"] * 3, "club": self.club.id},
            "results": self.result,
            "clubs.*editions": {"counted": ["standard"]},
            "PUT /api/editions": self.edition | {"club": self.club.id, "version": 1},
            "POST /api/editions$": self.edition | {"club": self.club.id},
            "editions/trial": self.edition | {"players": 9},
            "editions/(check|changes|file)": self.edition,
            "first-games": named | {"game": "klunker"},
            "branch": named | {"line": 0, "seat": 0},
            "join|ladder|}/tables|POST /api/clubs$|PATCH /api/(me|clubs)": named,
            "moves|PUT.*plan": moves,
            "take-back": {"turn": 0},
            "line}/try": {"moves": self.turn},
            "puzzle}/try": {"moves": self.solution},
            "me/puzzles": {"answers": []},
            "chat|qr": {"text": "hello"},
            "PUT.*seat}$": {"kind": "easy"},
            "me/clubs|links": {"key": self.club.key},
            "past": {"before": 1e12, "tables": [self.seat.table]},
            "overview": {"tables": [self.seat.table], "at": self.seat.table},
            "PUT.*push": subscription_to("https://127.0.0.1/unknown"),
        }
        return next((body for pattern, body in bodies.items() if re.search(pattern, route)), {})

    def ask(self, route, caller):
        """The status, and the answer's text."""
        (method, path), person = route.split(), self.people[caller]
        token = self.tokens.get(caller) if "/api/tables/" in path else None
        if method == "WS":
            with Caller(person, self.seat.table, token=token).socket() as socket:
                if "table" in (message := socket.hear()):
                    return 200, str(message)
                with pytest.raises(ConnectionClosed) as closed:
                    socket.hear()
                return closed.value.rcvd.code - 4000, str(message)
        answer = person.http.request(
            method,
            path.format(**self.names),
            params={"before": 1e12} if path.endswith("results") else None,
            json=None if method == "GET" else self.body_for(route),
            headers={"authorization": f"Bearer {token}"} if token else {},
        )
        if answer.is_success and path.endswith("challenge"):
            self.names["deal"] = answer.json()["deal"]
        return answer.status_code, answer.text


def test_no_route_is_left_out():
    described = {
        f"{m.upper()} {path}" for path, ways in Api().openapi()["paths"].items() for m in ways
    }
    assert described | {f"WS {T}/live", "GET /api/codes/{screen}"} == ROUTES.keys()


def test_every_route_against_every_kind_of_caller(tmp_path, database):
    with Server(tmp_path, database) as server:
        scene, got = Scene(server), {}
        secrets = ("Tuesday", scene.club.id, "Pia")
        for route in ROUTES:
            # Those who may go last, since what they do can take the route's subject away.
            order = sorted(CALLERS, key=lambda caller: (caller == "player", caller == "organiser"))
            answers = {caller: scene.ask(route, caller) for caller in order}
            got[route] = " ".join(str(answers[caller][0]) for caller in CALLERS)
            for outsider in ("stranger", "spectator", "removed"):
                assert not [word for word in secrets if word in answers[outsider][1]], route
        assert got == ROUTES
        assert "Traceback" not in server.log.read_text()


@pytest.mark.parametrize("closed", [False, True])
def test_a_screen_sees_its_table_and_is_a_stranger_everywhere_else(tmp_path, closed):
    with Server(tmp_path, closed=closed) as server:
        invite = "players", "invite", "--people", 6, "--days", 400, "--database", server.database
        scene = Scene(server, key=command(*invite).stdout.partition("#")[2].strip())
        for route in ROUTES:
            status, text = scene.ask(route, "screen")
            if route in AT_A_TABLE:
                assert status == (200 if route in FOR_SCREENS else 403), route
            else:
                assert status == scene.ask(route, "stranger")[0], route
            assert not [word for word in ("Tuesday", scene.club.id, "Mel") if word in text], route


def test_outside_a_club_anyone_with_the_link_watches_and_only_a_seat_acts(server):
    scene = Scene(server)
    scene.seat = scene.people["player"].open(seats=["human", "easy", "easy"], hints=False)
    ok(scene.seat.call("POST", "/abandon"))
    scene.names["table"], scene.tokens = scene.seat.table, {}
    for route, row in AT_A_TABLE.items():
        if "{line}" not in route and not route.endswith("/screen"):  # which needs a cookie
            for caller in ("stranger", "spectator", "removed"):
                assert scene.ask(route, caller)[0] == int(row.split()[3]), (route, caller)


def test_a_closed_server_admits_only_the_invited(tmp_path):
    with Server(tmp_path, closed=True) as server:

        def players(*arguments):
            return command("players", *arguments, "--database", server.database).stdout

        key = players("invite", "--people", 6).partition("#")[2].strip()
        scene = Scene(server, key=key)
        got = {route: scene.ask(route, "stranger")[0] for route in ROUTES}
        assert got == dict.fromkeys(ROUTES, 403) | DOOR
        stranger, player = scene.people["stranger"], scene.people["player"]
        assert stranger.overview(tables=[scene.seat.table])["shut_out"]
        assert stranger.call("POST", "/me", key=key).status_code == 404
        lent = Caller(server, scene.seat.table, token=ok(scene.seat.call("POST", "/link"))["token"])
        assert lent.state()["seat"] == scene.seat.seat
        assert player.id in players("list")
        rescued = Person(server, key=players("link", player.id[:6]).partition("#")[2].strip())
        assert rescued.get(scene.club.path)["name"] == "Tuesday Junk"
        players("delete", player.id, "--yes")
        until(
            lambda: (
                {rescued.call("GET", "/about").status_code, lent.call("GET").status_code}
                <= {401, 403}
            )
        )


def test_keys_are_in_no_log_and_no_database(server):
    club = Club(server, "Ada", "Ben")
    ada, seat = club.organiser, club.table()[0]
    keys = [ada.post(path)["key"] for path in ("/me/devices", "/me/recovery")]
    keys += [keys[1].replace("-", "").lower(), club.key, *ada.http.cookies.values()]
    keys.append(ok(seat.call("POST", "/link"))["token"])
    for key in keys:
        ada.call("POST", "/links", key=key), ada.call("POST", "/qr", text=key)
    kept = server.everything_on_disk()
    assert (ada.id.encode() in kept, len(keys)) == (True, 6)
    assert not [key for key in keys if key.encode() in kept]
