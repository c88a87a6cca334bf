"""The scripts, and whether each thing that a lesson says is true where it is said."""

import re

import bricabrac
from bricabrac.coach.first_game import first_game_of
from bricabrac.engine.game import match_of
from bricabrac.engine.preview import preview
from bricabrac.engine.story import tell
from bricabrac.games.registry import GAMES
from bricabrac.text.phrases import catalogue
from tests.support.callers import Caller, until


class Scene:
    """A first game where a lesson is shown. In its texts {seat} is seat 1, and {other} seat 2."""

    def __init__(self, name, lesson):
        first = first_game_of(GAMES[name])
        starts = {each: line for line, each in first.script.lessons.items()}
        line = starts.get(lesson, len(first.script.lines))
        record = {"format": 1, "game": name, "edition": first.edition, "players": list("ABC")}
        game = bricabrac.load_game(record | {"log": list(first.script.lines[:line])})
        self.view = game.view(0)
        self.news = tell(match_of(game), max((n for n in starts.values() if n < line), default=0))

    def __getattr__(self, key):
        return getattr(self.view, key)

    def saw(self, key, **facts):
        told = [said for said in self.news if said["say"].endswith(f".{key}")]
        return any(facts.items() <= said.items() for said in told)

    def pays(self, *moves):
        """What these moves of the learner's would bring in."""
        *first, last = moves
        told = preview(self.view, first).options[last]
        return sum(said.get("n", 0) for said in told if said["say"].endswith(("cash", "deliver")))

    def wants(self, order):
        return (
            sorted(self.edition["orders"][order - 1]["goods"])
            if order in self.open_orders
            else None
        )

    def lacks(self, order):
        return preview(self.view).advice["orders"][str(order)]["missing"]


RINGS, TIARAS = ["keep ring"] * 4, ["keep tiara"] * 2
# By text, all that it says of the position: the words, and what makes them true.
CLAIMS = {
    "klunker.lesson.stock": {
        "starts with the shop windows": lambda s: s.phase == "windows",
        "your stud": lambda s: s.hand["stud"] == 1,
    },
    "klunker.lesson.stock.not.show.ring": {"you have four rings": lambda s: s.hand["ring"] == 4},
    "klunker.lesson.stock.not": {
        "allowed": lambda s: "show tiara" in s.legal_moves,
        "the tiara": lambda s: s.hand.keys() == {"ring", "stud", "tiara"},
    },
    "klunker.lesson.full_set": {"pays 4 money": lambda s: s.pays(*RINGS) == 4},
    "klunker.lesson.full_set.not": {"from 4 to 3": lambda s: s.pays("keep tiara", *RINGS) == 3},
    "klunker.lesson.buy": {
        "rings paid 4": lambda s: s.saw("cash", seat=0, items={"ring": 4}, n=4),
        "{seat} bought your stud": lambda s: s.saw("buy", seat=1, other=0, items={"stud": 1}),
        "{seat} offers two tiaras": lambda s: s.windows[1]["tiara"] == 2,
        "you hold a third": lambda s: s.hand["tiara"] == 1,
    },
    "klunker.lesson.buy.not": {"could pass": lambda s: s.legal_moves == ["pass", "buy 1"]},
    "klunker.lesson.no_gift": {
        "the monocle too": lambda s: s.safes[0] == {"tiara": 2, "monocle": 1},
        "A new round": lambda s: s.saw("round", round=2),
        "{other} collects earrings": lambda s: "earring" in s.safes[2],
        "nobody collects bracelets": lambda s: not any("bracelet" in safe for safe in s.safes),
    },
    "klunker.lesson.no_gift.not.show.earring": {
        "two earrings": lambda s: s.safes[2]["earring"] == 2
    },
    "klunker.lesson.no_gift.not.show.tiara": {
        "complete": lambda s: s.hand["tiara"] == s.safes[0]["tiara"] == 2
    },
    "klunker.lesson.no_gift.not": {
        "necklaces": lambda s: s.hand.keys() == {"tiara", "earring", "bracelet", "necklace"}
    },
    "klunker.lesson.spoilt_set": {
        "3 instead of 4": lambda s: s.pays(*TIARAS) == 3,
        "the monocle": lambda s: s.safes[0].keys() == {"tiara", "monocle"},
    },
    "klunker.lesson.spoilt_set.not.pass": {"once the safe is closed": lambda s: not s.buyers},
    "klunker.lesson.spoilt_set.not": {
        "the set to 2": lambda s: (
            {s.pays(f"keep {kind}", *TIARAS) for kind in s.hand if kind != "tiara"} == {2}
        )
    },
    "klunker.lesson.close_early": {
        "tiaras paid 3": lambda s: s.saw("cash", seat=0, n=3),
        "{other} shows two necklaces": lambda s: s.windows[2] == {"necklace": 2},
        "you hold the other two": lambda s: s.hand["necklace"] == 2,
    },
    "klunker.lesson.close_early.not": {"might close before you": lambda s: not s.buyers},
    "klunker.lesson.necklaces": {
        "You buy first": lambda s: s.buyers[0] == 0,
        "too small for another deal": lambda s: s.deck_is_short,
        "pay 4, however crowded": lambda s: s.pays("buy 2") == 4 and len(s.safes[0]) > 1,
    },
    "klunker.lesson.necklaces.not.pass": {"would earn nothing": lambda s: s.deck_is_short},
    "klunker.lesson.necklaces.not": {
        "completes no set": lambda s: s.pays("buy 0") == s.pays("buy 1") == 0
    },
    "klunker.lesson.end": {
        "{seat} passed": lambda s: s.saw("end_buying", seat=1),
        "cannot fill all hands": lambda s: s.deck_is_short and s.winners == [0],
    },
    "fundstuecke.lesson.pick": {"Order 1 needs two goods": lambda s: len(s.wants(1)) == 2},
    "fundstuecke.lesson.pick.not.pick.0": {"nobody owns anything": lambda s: not any(s.stocks)},
    "fundstuecke.lesson.pick.not.pick.1": {"needs two": lambda s: sum(s.lacks(1).values()) == 2},
    "fundstuecke.lesson.pick.not": {
        "might take what you need": lambda s: s.lacks(1).keys() <= s.pile.keys()
    },
    "fundstuecke.lesson.deliver": {
        "{other} took the radio, which scores 4": lambda s: (
            (s.stocks[2], s.scores[2]) == ({"radio": 1}, 4)
        ),
        "a couch and a chair": lambda s: s.pays("take couch", "take chair", "deliver 1") == 6,
    },
    "fundstuecke.lesson.tokens": {
        "That scored 6": lambda s: s.scores[0] == 6,
        "Your token, 2, beats the 4 of {seat}, and loses to the 1 of {other}": lambda s: (
            s.tokens == [2, 4, 1]
        ),
    },
    "fundstuecke.lesson.tokens.not": {
        "two of the goods for order 3": lambda s: len(s.lacks(3).keys() & s.pile.keys()) == 2
    },
    "fundstuecke.lesson.tie_won": {
        "{seat} picked the 2 as well, and stays home": lambda s: s.saw(
            "tie", card=2, seat=0, seats=[1]
        ),
        "now have the 4": lambda s: s.tokens[0] == 4,
        "a chair and the radio, towards order 3": lambda s: (
            s.pile["radio"] == 1 and {"chair", "radio"} < set(s.wants(3))
        ),
    },
    "fundstuecke.lesson.tie_won.not": {
        "three couches": lambda s: (
            s.wants(4) == ["couch"] * 3 and s.pile.keys() == {"couch", "chair", "radio"}
        ),
        "carries two": lambda s: s.room == 2,
    },
    "fundstuecke.lesson.camera": {
        "only a clock for order 3": lambda s: s.lacks(3) == {"clock": 1},
        "the pile has none": lambda s: "clock" not in s.pile,
        "it has a camera": lambda s: "camera" in s.pile,
    },
    "fundstuecke.lesson.camera.not.pick.0": {
        "where the camera is": lambda s: not any("camera" in stock for stock in s.stocks)
    },
    "fundstuecke.lesson.camera.not": {"only one camera": lambda s: s.pile["camera"] == 1},
    "fundstuecke.lesson.robbed": {
        "{other} won the tie and the camera": lambda s: (
            s.saw("tie", seat=2, seats=[0]) and s.stocks[2]["camera"]
        ),
        "{seat} played the thief and stole your radio": lambda s: s.saw(
            "steal", seat=1, other=0, items={"radio": 1}
        ),
        "gave you token 1": lambda s: s.saw("swap", other=0, old=1) and s.tokens[0] == 1,
        "the last round": lambda s: s.orders_left == 0,
    },
    "fundstuecke.lesson.robbed.not": {
        "no clock and no camera": lambda s: not {"clock", "camera"} & s.pile.keys()
    },
    "fundstuecke.lesson.steal": {
        "so you get two": lambda s: s.room == 2,
        "the camera as its clock": lambda s: (
            s.pays("steal 1 radio", "steal 2 camera", "deliver 3") and "clock" in s.lacks(3)
        ),
    },
    "fundstuecke.lesson.steal.not.steal.2.radio": {
        "would do too": lambda s: s.pays("steal 2 radio", "steal 2 camera", "deliver 3")
    },
    "fundstuecke.lesson.steal.not": {
        "you have its chair": lambda s: s.lacks(3) == {"clock": 1, "radio": 1}
    },
    "fundstuecke.lesson.end": {"ends the game": lambda s: s.winners == [0]},
}


def test_each_lesson_and_each_reason_is_true_where_it_is_shown(game):
    english, german = catalogue("en"), catalogue("de")
    for key in [key for key in english if key.startswith(f"{game}.lesson.")]:
        scene = Scene(game, key.split(".")[2])
        for words, is_true in CLAIMS[key].items():
            assert words in english[key], key
            assert is_true(scene), (key, words)
        assert re.findall(r"\d+", german[key]) == re.findall(r"\d+", english[key]), key


def test_a_first_game_takes_no_move_but_its_lessons_and_ends_as_scripted(server, game):
    script = first_game_of(GAMES[game]).script
    seated = server.http.post("/api/first-games", json={"game": game, "name": "Kim"})
    me, lessons = Caller(server, **seated.json()), []

    def at_rest():
        state = me.state()
        return (state["lesson"] or state["status"] == "over") and state

    while (state := until(at_rest))["status"] != "over":
        right = state["lesson"]["moves"][0]
        for wrong in set(state["legal_moves"]) - {right}:
            assert "follows a script" in me.move(wrong, turn=state["turn"]).json()["detail"]
            assert me.call("PUT", "/plan", turn=state["turn"], moves=[wrong]).status_code == 422
        assert me.state() == state
        lessons.append(state["lesson"]["name"])
        assert me.move(right).status_code == 200
    assert [name for name in lessons if name != "go_on"] == list(script.lessons.values())
    assert me.call("GET", "/record").json()["log"] == list(script.lines)


def test_a_game_without_a_first_game_says_so(server):
    answer = server.http.post("/api/first-games", json={"game": "dice", "name": "Kim"})
    assert (answer.status_code, answer.json()["detail"]) == (422, "Dice has no first game")
