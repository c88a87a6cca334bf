import json

import pytest

import bricabrac
from tests.support.callers import until
from tests.support.games import SHORT, finished, stored


def test_a_turn_that_is_tried_again_is_judged_as_the_review_did(server, game):
    played = finished(bricabrac.new_game(game, 3, SHORT[game], 4), "easy")
    table = server.upload(json.dumps(played.record()))
    review = until(lambda: table.call("POST", "/reviews/1").json()["review"], 300)
    for verdict in review["decisions"][:3]:
        path = f"/reviews/1/{verdict['line']}"
        before = bricabrac.load_game(played.record() | {"log": played.log[: verdict["line"] - 1]})
        assert table.call("GET", path).json()["view"] == before.view(1).to_dict()
        assert verdict["played"][0] in table.call("POST", f"{path}/preview").json()["options"]
        verdict.pop("hindsight", None)
        assert table.call("POST", f"{path}/try", moves=verdict["played"]).json() == verdict


@pytest.mark.parametrize(
    ("path", "moves", "cause"),
    [
        ("0/22", ["show necklace"], "not one whole turn"),
        ("0/22", ["show necklace", "done", "done"], "not one whole turn"),
        ("0/22", ["buy 1"], "Windows are being filled"),
        ("1/22", ["done"], "seat 1 is not to move"),
        ("0/9999", ["done"], "the log has the lines 1 to"),
    ],
)
def test_what_cannot_be_tried_is_refused_with_its_cause(server, path, moves, cause):
    games = (bricabrac.new_game("klunker", 3, seed=seed) for seed in range(99))
    game = next(game for game in games if "necklace" in game.view(0).hand)
    table = server.upload(json.dumps(finished(game).record()))
    answer = table.call("POST", f"/reviews/{path}/try", moves=moves)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


def test_no_position_of_a_running_game_is_given(server):
    me = server.full_table()[0]
    assert me.call("GET", "/reviews/0/22").status_code == 403
    assert me.call("POST", "/reviews/0/22/preview").status_code == 403
    assert me.call("POST", "/reviews/0/22/try", moves=["done"]).status_code == 403


def test_who_plays_on_from_a_pick_makes_their_own(server):
    record = stored("fundstuecke-standard-4p.json")
    first = next(place for place, line in enumerate(record["log"]) if " pick " in line)
    seat = int(record["log"][first][0])
    state = server.upload(json.dumps(record)).branch(first + 2, seat).state()
    assert state["view"]["picks"][seat] is None
    assert state["legal_moves"] == [f"pick {card}" for card in range(6)]
