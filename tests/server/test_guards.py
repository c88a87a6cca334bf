import json
import socket

import pytest
from websockets.exceptions import InvalidStatus

from bricabrac.server.tables import hub
from tests.support.callers import play_out, until
from tests.support.games import SHORT
from tests.support.server import UNLIMITED, Server

TABLE = {"game": "klunker", "name": "Host", "seats": ["human"] * 3}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": "x" * 41}, "name"),
        ({"name": "  "}, "name"),
        ({"game": "chess"}, "no game"),
        ({"seats": ["human", "easy"]}, "3 to 5"),
        ({"seats": ["easy"] * 3}, "human seat"),
        ({"seats": ["human", "easy", "bot.py:Bot"]}, "cannot be"),
        ({"seats": ["human", "easy", "hard:99999"]}, "cannot be"),
        ({"edition": "pyproject.toml"}, "no built-in edition"),
        ({"edition": {"base": "standard", "hand_size": 0}}, "hand_size"),
        ({"clok": 5}, "clok"),
    ],
)
def test_a_bad_table_names_its_cause(server, change, cause):
    answer = server.http.post("/api/tables", json=TABLE | change)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


@pytest.mark.parametrize(
    "body",
    [b"{", b"[" * 100_000, b"\xff\xfe", b'{"game": "\\ud800", "name": "\\ud800", "seats": []}'],
    ids=range(4),
)
def test_a_garbled_body_is_refused(server, body):
    answer = server.http.post(
        "/api/tables", content=body, headers={"content-type": "application/json"}
    )
    assert answer.status_code in (400, 422)
    assert answer.json()["detail"]


def test_a_large_body_is_refused_with_or_without_its_length(server):
    for content in (b" " * 200_000, iter([b" " * 70_000] * 2)):
        assert server.http.post("/api/tables", content=content).status_code == 413


def test_other_hosts_and_origins_are_refused(server):
    assert server.http.get("/", headers={"host": "other.example"}).status_code == 400
    for origin, status in (("http://other.example", 403), ("null", 403), (server.url, 201)):
        assert (
            server.http.post("/api/tables", json=TABLE, headers={"origin": origin}).status_code
            == status
        )
    with pytest.raises(InvalidStatus), server.open().socket(origin="http://other.example"):
        pass
    policy = server.http.get("/").headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_tokens_are_in_no_log_and_no_database(server):
    me = server.open(seats=["human", "easy", "easy"])
    play_out([me])
    kept = server.everything_on_disk()
    assert me.table.encode() in kept
    assert me.token.encode() not in kept


def test_limits_refuse_quickly_and_clearly(tmp_path):
    limits = {
        "max_tables": 1,
        "messages_per_minute": 2,
        "spectators_per_table": 1,
        "requests_per_minute": 500,
    }
    with Server(tmp_path, public_url="https://games.example/play", **limits) as server:
        proxied = {"host": "games.example", "origin": "https://games.example"}
        assert (
            server.http.get("/api/about", headers=proxied).json()["shared_url"]
            == "https://games.example/play/"
        )
        me = server.open()
        assert "limit of 1 table." in server.http.post("/api/tables", json=TABLE).json()["detail"]
        assert me.call("POST", "/chat", text="x" * 501).status_code == 422
        assert [me.call("POST", "/chat", text="hi").status_code for _ in range(3)] == [
            200,
            200,
            429,
        ]
        with me.spectator().socket() as first:
            first.hear()
            with me.spectator().socket() as second, me.socket() as seated:
                assert "Too many" in second.hear()["detail"]
                assert seated.hear()["seat"] == me.seat
        assert any(server.http.get("/api/about").status_code == 429 for _ in range(2000))


def test_a_slow_reader_is_dropped_and_the_table_goes_on(tmp_path):
    orders = [{"goods": ["camera"] * 8, "points": 1}] * 60
    with Server(tmp_path, messages_per_minute=100_000, **UNLIMITED) as server:
        me = server.open("fundstuecke", edition={"base": "standard", "orders": orders})
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        narrow.connect(("127.0.0.1", server.port))
        with me.spectator().socket(sock=narrow, max_queue=1) as stalled:
            stalled.hear()
            for _ in range(40):
                assert all(
                    me.call("POST", "/chat", text="x" * 500).status_code == 200 for _ in range(100)
                )
                if not server.health()["sockets"]:
                    break
            assert not server.health()["sockets"]


def test_idle_tables_leave_memory(tmp_path):
    with Server(tmp_path) as server:
        me = server.open(seats=["human", "easy", "easy"], edition=SHORT["klunker"])
        final = play_out([me])
        until(lambda: server.wait(61) or not server.health()["tables_in_memory"])
        assert me.state() == final
    assert "Stopped" in server.log.read_text()


def test_handovers_count_toward_the_cap_and_a_seat_can_still_be_taken_back(server, monkeypatch):
    monkeypatch.setattr(hub, "MAX_ASIDES", 11)
    me = server.full_table()[2]  # two joins count too
    path = f"/seats/{me.seat}/stand-in"
    statuses = [me.call(method, path).status_code for method in ["PUT", "DELETE"] * 6]
    assert statuses == [200] * 10 + [429, 200]
    assert not me.state()["seats"][me.seat]["stand_in"]
    assert "limit of 11" in me.call("POST", "/chat", text="hi").json()["detail"]


@pytest.mark.parametrize("path", ["/api/records", "/api/tables", "/api/tables/x/moves"])
def test_a_request_that_is_cut_off_leaves_the_log_quiet(server, path):
    before = server.log.read_text()
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        line.sendall(f"POST {path} HTTP/1.1\r\nhost: localhost\r\n".encode())
        line.sendall(b"content-type: application/json\r\ncontent-length: 900\r\n\r\n{")
        server.health()
    server.health()
    assert "Traceback" not in server.log.read_text().removeprefix(before)


def test_a_move_is_refused_alike_by_the_short_way_and_the_long(server):
    me = server.full_table()[0]
    url, token = f"/api/tables/{me.table}/moves", {"authorization": f"Bearer {me.token}"}
    for body, headers, status in (
        ({"turn": 0, "moves": ["pass"]}, token, 422),
        ({"turn": 5, "moves": ["pass"]}, token, 409),
        ({"turn": "0", "moves": ["pass"]}, token, 422),
        ({"turn": 0, "moves": ["pass"]}, {"authorization": "Basic x"}, 401),
        ({"turn": 0, "moves": me.state()["legal_moves"][:1]}, token, 200),
    ):
        short, long = (
            server.http.post(
                url, content=json.dumps(body), headers=headers | {"content-type": kind}
            )
            for kind in ("application/json", "application/json; charset=utf-8")
        )
        assert (short.status_code, long.status_code) == (status, status)
        assert short.json() == long.json()
        assert short.headers.keys() == long.headers.keys()
