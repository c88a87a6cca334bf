"""Rivals at tables, and the ladder."""

from bricabrac.bots.players import built_in_bot
from bricabrac.bots.rivals import rivals_of
from bricabrac.games.registry import GAMES
from tests.support.callers import Caller, play_out, until
from tests.support.climbing import climb, win
from tests.support.people import Person, ok
from tests.support.server import Server


def test_a_rival_sits_wherever_a_level_can_and_plays_with_its_own_weights(tmp_path, game):
    made = set()

    def noting(level, seed):
        made.add(level)
        return built_in_bot(level, seed)

    with Server(tmp_path, bots=noting) as server:
        cards = server.http.get(f"/api/rivals/{game}").json()
        assert [card["rating"] for card in cards] == sorted(card["rating"] for card in cards)
        first, second, *_ = cards
        kim = Person(server, first["name"])
        seat = kim.open(game, ["human", first["id"].upper(), second["id"]])
        assert seat.state()["players"] == [first["name"], f"{first['name']} 2", second["name"]]
        play_out([seat])
        assert {rivals_of(GAMES[game])[card["id"]].plays_as for card in cards[:2]} <= made
        (met,) = until(lambda: kim.get("/me/history")[game]["levels"])
        assert met["rival"] == second["id"]
        rivals = [second["id"], "easy"]
        branch = ok(seat.call("POST", "/branch", line=0, seat=1, name="Kim", rivals=rivals))
        seats = Caller(kim, **branch).state()["seats"]
        assert [each["bot"] for each in seats] == [second["id"], None, "easy"]


def test_a_first_game_and_a_deal_have_rivals(server, game):
    kim = Person(server)
    for seat in Caller(kim, **kim.post("/first-games", game=game, name="Kim")), kim.play_deal(game):
        bots = [each["bot"] for each in seat.state()["seats"] if each["bot"]]
        assert len(set(bots) & rivals_of(GAMES[game]).keys()) == len(bots) > 1


def test_a_daily_deal_keeps_the_bots_of_its_first_try(tmp_path, monkeypatch):
    with Server(tmp_path) as server:
        with monkeypatch.context() as earlier:
            earlier.setattr("bricabrac.server.tables.bot_seats.rivals_near", lambda *_: [])
            Person(server).play_deal("klunker")
        bots = [each["bot"] for each in Person(server).play_deal("klunker").state()["seats"]]
        assert sorted(filter(None, bots)) == ["normal"] * 3


def test_a_win_opens_the_next_rung_on_every_device(server):
    kim, twin = Person(server), Person(server)
    assert [climb(kim, rung).status_code for rung in (0, 2, 13)] == [404, 403, 404]
    begun = Caller(kim, **ok(climb(kim, 1)))
    assert ok(climb(kim.another_device(), 1))["table"] == begun.table
    assert [row["rung"] for row in kim.overview()["going"]] == [1]
    assert begun.call("DELETE", "/owner").status_code == 409
    ok(begun.call("POST", "/abandon"))
    assert (kim.overview()["climbed"], climb(kim, 2).status_code) == ({}, 403)
    won = win(kim, 1)
    rematch = Caller(kim, ok(won.call("POST", "/rematch"))["table"], token=won.token)
    assert (won.state()["rung"], rematch.state()["rung"]) == (1, None)
    kim.post("/me", key=twin.post("/me/devices")["key"], bring=True)
    assert twin.overview()["climbed"] == {"klunker": 1}
    assert [climb(twin, rung).status_code for rung in (2, 3)] == [201, 403]
