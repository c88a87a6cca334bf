import pytest

from bricabrac.coach.puzzles import puzzles_of
from bricabrac.games.registry import find_game
from tests.support.callers import until
from tests.support.people import Person
from tests.support.server import Server
from training.puzzles import every_turn


def test_a_puzzle_is_listed_set_and_judged(server, game):
    book = find_game(game)
    listed = server.http.get(f"/api/puzzles/{game}").json()
    assert [each["id"] for each in listed] == list(puzzles_of(book))
    assert listed[0].keys() == {"id", "theme", "level", "by_rule", "is_todays"}
    for puzzle in puzzles_of(book).values():
        before = puzzle.lay_out(book)
        turns = every_turn(before.sight(puzzle.seat))
        if len(turns) > 2 and max(map(len, turns)) > 1:
            break
    path = f"/api/puzzles/{game}/{puzzle.id}"
    setting = server.http.get(path).json()
    assert setting["view"] | {"players": list(before.names)} == before.view(puzzle.seat).to_dict()
    best, tempting = (setting["solution"][turn]["moves"] for turn in ("best", "other"))
    assert best[0] in server.http.post(f"{path}/preview", json={}).json()["options"]

    def tried(moves):
        return server.http.post(f"{path}/try", json={"moves": moves}).json()

    same = next(moves for moves in turns if sorted(moves) == sorted(best))
    assert tried(best) == tried(same) == {"solved": True, "contrast": setting["solution"]}
    assert tried(tempting) == {"solved": False, "contrast": setting["solution"]}
    third = next(moves for moves in turns if sorted(moves) not in (sorted(best), sorted(tempting)))
    answer = tried(third)
    better, worse = answer["contrast"]["best"], answer["contrast"]["other"]
    assert (answer["solved"], better["moves"], worse["moves"]) == (False, best, third)
    assert better["win_chance"] > worse["win_chance"]
    assert "not one whole turn" in tried([*best, *best])["detail"]


def test_each_day_has_another_puzzle(tmp_path):
    with Server(tmp_path) as server:
        days = []
        for _ in range(7):
            listed = server.http.get("/api/puzzles/klunker").json()
            days += [each["id"] for each in listed if each["is_todays"]]
            server.clock.advance(days=1)
    assert len(days) == len(set(days)) == 7


def test_answers_follow_a_player_through_a_merge_and_keep_them_from_being_pruned(tmp_path):
    def answer(person, *pairs):
        answers = [{"puzzle": puzzle, "how": how} for puzzle, how in pairs]
        known = person.post("/me/puzzles/klunker", answers=answers)
        return [(each["puzzle"], each["how"]) for each in known]

    one, two, *_ = puzzles_of(find_game("klunker"))
    with Server(tmp_path) as server:
        kim, twin, idle = Person(server), Person(server), Person(server)
        answer(kim, (one, "missed"), (two, "solved"), ("unlisted", "solved"))
        known = answer(kim.another_device(), (one, "solved"), (two, "solved"))
        assert known == [(one, "missed"), (one, "solved"), (two, "solved")]
        assert kim.get("/me/puzzles/fundstuecke") == []
        answer(twin, (two, "missed"), (two, "solved"))
        twin.post("/me", key=kim.post("/me/devices")["key"], bring=True)
        server.clock.advance(days=30)
        until(lambda: idle.call("GET", "/me").status_code == 401)
        assert answer(kim) == [*known[:2], (two, "missed"), (two, "solved")]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("puzzles/klunker/nothing", "no such puzzle"),
        ("puzzles/dice", "no puzzles for such a game"),
        ("puzzles/chess/123456", "no puzzles for such a game"),
        ("strategy/dice", "no puzzles for such a game"),
    ],
)
def test_what_is_not_there_is_refused_with_its_cause(server, path, cause):
    answer = server.http.get(f"/api/{path}")
    assert answer.status_code == 404
    assert cause in answer.json()["detail"]


@pytest.mark.parametrize(
    ("path", "target"), [("/puzzles", "./"), ("/strategy/Fundstücke", "fundstuecke")]
)
def test_a_near_miss_leads_to_a_page(server, path, target):
    assert server.http.get(path).headers["location"] == target
