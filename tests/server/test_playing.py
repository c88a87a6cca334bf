import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic import TypeAdapter

import bricabrac
from bricabrac.engine.game import match_of
from bricabrac.server.routes.state import LiveState, State
from tests.support.callers import Caller, play_out, to_move, until
from tests.support.games import RECORDS


def test_a_whole_game_against_bots_ends_in_a_record(server, game):
    me = server.open(game, ["human", "easy", "normal", "random"], auto_forced=False)
    for path, method in (("/record", "GET"), ("/replay", "GET"), ("/reviews/0", "POST")):
        assert me.call(method, path).status_code == 403
    final = play_out([me])
    assert (
        bricabrac.load_game(me.spectator().call("GET", "/record").json()).scores == final["scores"]
    )


def test_a_game_from_another_package_is_played_and_replayed(server):
    about = {game["name"]: game for game in server.http.get("/api/about").json()["games"]}
    assert (about["dice"]["levels"], about["dice"]["has_page"]) == (["random"], False)
    me, other = server.full_table("dice", ["human", "human", "random"], hints=True)
    mover = to_move([me, other])
    assert mover.state()["view"]["die"] in (1, 2, 3)
    assert me.spectator().state()["view"]["die"] is None
    assert "no coach" in mover.call("POST", "/hint").json()["detail"]
    other.call("PUT", f"/seats/{other.seat}/stand-in")
    final = play_out([me], meanwhile=lambda: server.wait(2))
    assert final["breakdown"] == [{"points": score} for score in final["scores"]]
    uploaded = server.upload(me.call("GET", "/record").content)
    assert uploaded.call("GET", "/replay").json()["frames"][-1]["view"]["scores"] == final["scores"]
    assert "no coach" in me.call("POST", "/reviews/0").json()["detail"]
    assert me.call("POST", "/branch", line=2, seat=0, name="Me").status_code == 201
    table = {"game": "dice", "name": "Me", "seats": ["human", "hard"]}
    assert "cannot be 'hard'" in server.http.post("/api/tables", json=table).json()["detail"]


def test_what_is_sent_has_the_described_shape_and_is_the_seats_view(server, game):
    """States are put together from pieces of JSON, which no type checker sees."""
    me = server.open(game, ["human", "easy", "easy"], auto_start=False)
    with me.socket() as socket:
        me.call("POST", "/start")
        final, heard = play_out([me]), [socket.hear()]
        while heard[-1]["status"] != "over":
            heard.append(socket.hear())
    for shape, state in [(State, final), *((LiveState, state) for state in heard)]:
        adapter = TypeAdapter(shape)
        assert adapter.dump_python(adapter.validate_json(json.dumps(state), strict=True)) == state
    match = match_of(bricabrac.load_game(me.call("GET", "/record").json()))
    for view in filter(None, (state["view"] for state in heard)):
        assert view == match.rewound(len(view["log"])).view(me.seat).to_dict()


def test_a_spectator_sees_no_hand_and_makes_no_move(server):
    watcher = server.full_table()[0].spectator()
    state = watcher.state()
    assert state["seat"] is state["turn"] is state["legal_moves"] is state["view"]["hand"] is None
    assert all(line.endswith("?") for line in state["view"]["log"])
    for path, body in (
        ("/moves", {"turn": 0, "moves": ["done"]}),
        ("/preview", {}),
        ("/hint", {}),
        ("/chat", {"text": "hi"}),
    ):
        assert watcher.call("POST", path, **body).status_code == 401


def test_wrong_tokens_and_tables_are_refused(server):
    me, other = server.open(), server.open()
    stranger, lost = Caller(server, me.table, token=other.token), Caller(server, "a" * 24)
    assert (stranger.call("GET").status_code, lost.call("GET").status_code) == (401, 404)
    with stranger.socket() as socket:
        assert "no seat" in socket.hear()["detail"]


def test_moves_are_all_or_nothing_and_a_resend_changes_nothing(server):
    me = server.full_table()[0]
    before = me.state()
    show = before["legal_moves"][0]
    refused = me.move(show, "done", "done")
    assert (refused.status_code, "not to move" in refused.json()["detail"]) == (422, True)
    assert me.state() == before
    after = me.move(show, "done", turn=0).json()
    assert after["turn"] == 2
    assert me.move(show.upper(), "done", turn=0).json() == after
    assert [me.move("pass", turn=turn).status_code for turn in (0, 1, 3)] == [409] * 3


def test_a_second_click_on_pass_never_ends_the_buying(server):
    players = server.full_table()
    for player in players:
        player.move(player.state()["legal_moves"][0], "done")
    for player in players:
        player.move("pass")
    assert players[0].move("pass", turn=2).json()["view"]["phase"] == "buying"
    assert players[0].state()["view"]["to_move"] == [0]


def test_six_picks_at_once_all_count_with_one_reveal(server):
    players = server.full_table("fundstuecke", ["human"] * 6)
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda player: player.move(f"pick {player.seat}", turn=0), players))
    assert [answer.status_code for answer in answers] == [200] * 6
    assert players[0].state()["view"]["picks"] == list(range(6))
    assert [said["say"] for said in players[0].story()].count("fundstuecke.reveal") == 1


def test_a_preview_that_its_own_move_has_overtaken_is_no_error(server):
    seat = to_move(server.full_table())
    draft = seat.state()["legal_moves"][:1]
    assert seat.move(*draft, "done").is_success
    assert seat.call("POST", "/preview", moves=draft).status_code == 422
    late = seat.call("POST", "/preview", moves=draft, turn=0)
    assert (late.status_code, late.json()["turn"], late.json()["story"]) == (200, 2, [])


def test_nothing_but_has_picked_leaves_the_server(server):
    """Two tables stand at one position, and differ only in the bots' sealed picks."""
    source = server.upload((RECORDS / "fundstuecke-standard-6p.json").read_bytes())
    line = source.call("GET", "/replay").json()["frames"][0]["line"]
    told = []
    for _ in range(2):
        me = source.branch(line, 0, level="random")
        until(lambda me=me: me.state()["view"]["to_move"] == [0])
        answers = [
            me.call("POST", "/preview"),
            me.call("POST", "/preview", moves=["pick 1"]),
            me.move("pick 1", "done"),
            me.call("POST", "/hint"),
        ]
        assert [answer.status_code for answer in answers] == [200, 422, 422, 200]
        told.append([me.state() | {"table": 0}, me.story(), *(answer.json() for answer in answers)])
    assert told[0] == told[1]


def test_the_socket_tells_every_change_and_answers_pings(server):
    me = server.full_table()[0]
    with me.spectator().socket() as socket:
        first = socket.hear()
        me.move(me.state()["legal_moves"][0])
        second = socket.hear(lambda state: state["story"])
        assert (second["position"], second["story_from"]) == (
            first["position"] + 1,
            len(first["story"]),
        )
        assert [said["say"] for said in second["story"]] == ["klunker.show"]
        socket.send("{}")
        assert socket.hear() == {"pong": True}


def test_a_forced_move_is_made_and_logged(server):
    me = server.open("klunker", ["human", "easy", "easy"], auto_forced=True)
    hand = to_move([me]).state()["view"]["hand"]
    me.move(*(f"show {kind}" for kind, count in hand.items() for _ in range(count)), "done")
    said = until(lambda: [said for said in me.story() if said.get("by") == "forced"])[0]
    assert (said["say"], said["seat"]) == ("klunker.pass", me.seat)


@pytest.mark.parametrize(
    ("seats", "hints", "allowed"), [(1, None, True), (3, None, False), (3, True, True)]
)
def test_hints_are_a_setting_and_each_use_is_logged(server, seats, hints, allowed):
    kinds = ["human"] * seats + ["easy"] * (3 - seats)
    me = to_move(server.full_table("fundstuecke", kinds, **({"hints": hints} if hints else {})))
    answer = me.call("POST", "/hint")
    assert answer.status_code == (200 if allowed else 403)
    assert ({"say": "table.hint", "seat": me.seat} in me.spectator().story()) == allowed
