import itertools

import pytest

from benchmarks.rivals import sample_of
from bricabrac.bots.climb import rungs_of
from bricabrac.bots.levels import EASY, EXPERT, HARD, NORMAL, RANDOM
from bricabrac.bots.ratings import ratings_of
from bricabrac.bots.rivals import Habit, rivals_near, rivals_of
from bricabrac.games.registry import GAMES
from bricabrac.text.phrases import catalogue


def test_the_rivals_run_up_to_expert_in_small_steps(game):
    book = GAMES[game]
    rivals, levels = rivals_of(book).values(), ratings_of(book)
    ratings = [rival.rating for rival in rivals]
    assert len(ratings) >= 8
    assert ratings[0] <= levels["easy"] - 100
    assert max(above - below for below, above in itertools.pairwise(ratings)) <= 100
    assert abs(ratings[-1] - levels["expert"]) <= 40
    assert min(rival.times for rival in rivals) >= 1.5


def test_a_level_gets_rivals_of_about_its_strength(game):
    book, tables = GAMES[game], set()
    for level in EASY, NORMAL, HARD, EXPERT:
        three = [rivals_of(book)[id] for id in rivals_near(book, level)[:3]]
        assert abs(sum(rival.rating for rival in three) / 3 - ratings_of(book)[level.name]) <= 60
        tables.add(frozenset(rival.id for rival in three))
        assert {rival.plays_as.method for rival in three} == {level.method}
    assert (len(tables), rivals_near(book, RANDOM)) == (4, [])


def test_each_rival_and_rung_has_its_texts_and_its_face(game):
    book, texts = GAMES[game], catalogue("en")
    art = (book.page / "art.svg").read_text("utf-8")
    for id in rivals_of(book):
        assert {f"{game}.rival.{id}{mood}" for mood in ("", ".glad", ".sore")} <= texts.keys()
        assert f'id="rival-{id}"' in art
    for number, rung in enumerate(rungs_of(book), 1):
        edition = book.edition.built_in(rung["edition"])
        assert f"{game}.rung.{number}" in texts
        assert set(rung["rivals"]) <= rivals_of(book).keys()
        assert edition.min_players <= 1 + len(set(rung["rivals"])) <= edition.max_players


@pytest.mark.parametrize(
    ("game", "rival", "plain"),
    [
        ("klunker", "hugo", "normal"),
        ("klunker", "nadja", "expert:300"),
        ("fundstuecke", "ede", "normal"),
        ("fundstuecke", "yusuf", "expert:200"),
    ],
)
def test_a_habit_shows_in_a_rival_with_a_search_and_without(game, rival, plain):
    place = [*rivals_of(GAMES[game])].index(rival)
    own, usual = (sample_of(game, bot, 15).habits[:, place].mean() for bot in (rival, plain))
    assert own > 1.3 * usual


def test_a_habit_counts_only_the_rivals_own_cases():
    story = [
        {"say": "reveal", "picks": [5, 0]},
        {"say": "buy", "seat": 0, "other": 1, "items": {"ring": 2}},
        {"say": "buy", "seat": 1, "other": 0, "items": {"necklace": 1}},
    ]
    habits = Habit(say="reveal", facts={"picks": [0]}), Habit(say="buy", item="ring")
    assert [[habit.count(story, seat) for seat in (0, 1)] for habit in habits] == [[0, 1], [1, 0]]
