"""Each effect is held against the story of a simulation, and each sentence against its effects."""

from collections import Counter
from typing import NamedTuple

import pytest
from hypothesis import given, settings

from bricabrac.bots.trials import BLOCKS
from bricabrac.coach.reasons import compare
from bricabrac.coach.search import CoachSearch
from bricabrac.engine.effects import Role, with_details
from bricabrac.engine.match import Match
from bricabrac.engine.story import advance_telling
from bricabrac.engine.view import sight_of
from bricabrac.text.phrases import catalogue, say
from tests.support.games import integration, new_games, positions, thorough


class Told(NamedTuple):
    """A simulation up to a horizon, as the rules and the story have it."""

    start: object
    end: object
    story: list

    def lines(self, *keys, **facts):
        return [
            said
            for said in self.story
            if said["say"].partition(".")[2] in keys and facts.items() <= said.items()
        ]

    def items(self, *keys, **facts):
        return sum((Counter(said["items"]) for said in self.lines(*keys, **facts)), Counter())

    def total(self, *keys, **facts):
        return sum(said["n"] for said in self.lines(*keys, **facts))

    def value(self, *keys, **facts):
        values = self.start.to_dict()["edition"]["values"]
        return sum(values[good] * n for good, n in self.items(*keys, **facts).items())


def klunker_truth(told, me, other, kind, _order):
    over, rivals = told.end.phase == "over", set(range(len(told.end.players))) - {me}
    cashed_at = {said["line"] for said in told.lines("cash")}
    hand_size = told.end.to_dict()["edition"]["hand_size"]
    return {
        "sets": told.total("cash", seat=me),
        "rate": (told.total("cash", seat=me), told.items("cash", seat=me).total() // 4),
        "set": kind in told.items("cash", seat=me),
        "rival_sets": told.total("cash", seat=other),
        "rivals_sets": sum(told.total("cash", seat=rival) for rival in rivals),
        "rival_set": kind in told.items("cash", seat=other),
        "gift": any(said["line"] in cashed_at for said in told.lines("buy", seat=other, other=me)),
        "sold": bool(told.lines("buy", other=me)),
        "bought": bool(told.lines("buy", seat=me)),
        "buying_turn": bool(told.lines("buy", "take_own", "end_buying", seat=me)),
        "window": bool(told.lines("buy", seat=me, other=other)),
        "own_window": bool(told.lines("take_own", seat=me)),
        "kinds": len(told.end.safes[me]),
        "fresh": 0 if over else hand_size - told.end.hand_sizes[me],
        "stored": told.items("keep", "buy", "take_own", seat=me).total(),
        "timely_end": over,
        "early_end": over,
    }


def fundstuecke_truth(told, me, other, kind, order):
    return {
        "orders": told.total("deliver", seat=me),
        "order": bool(told.lines("deliver", seat=me, order=order)),
        "haul": told.value("take", "steal", seat=me),
        "goes_out": bool(told.lines("done", seat=me)),
        "camera": "camera" in told.items("take", "steal", seat=me),
        "losses": told.value("steal", other=me),
        "lost": told.items("steal", other=me)[kind],
        "rival_score": told.end.scores[other] - told.start.scores[other],
        "rival_order": bool(told.lines("deliver", seat=other, order=order)),
        "sent_home": any(other in said["seats"] for said in told.lines("tie")),
        "loot": told.value("steal", seat=me, other=other),
        "beaten": any(me in said["seats"] for said in told.lines("tie", seat=other)),
        "token": sum(token > told.end.tokens[me] for token in told.end.tokens),
        "token_won": told.end.tokens[me] < told.start.tokens[me],
        "token_spent": told.end.tokens[me] > told.start.tokens[me],
    }


def finish_truth(told, me, *_):
    winners = told.end.winners
    return {"alone": winners == [me], "shared": me in winners and len(winners) > 1}


TRUTHS = {"klunker": klunker_truth, "fundstuecke": fundstuecke_truth, "why": finish_truth}


def last_simulation(search):
    """By horizon, from its world and its steps. It must be the last of a first lap."""
    inner, table = search._search, Match.of_sight(search.sight)
    state, worlds = inner._state, inner.worlds
    table.state[0] = worlds[(BLOCKS - 1) * max(1, len(worlds) // BLOCKS) % len(worlds)]
    table.refresh()
    steps, story, start = list(state.trail[: state.trail_length]), [], table.view(None)
    for last_round in (start.round, start.round + 1):
        while not table.is_over and table.state["round"].item() <= last_round:
            story += advance_telling(table, [int(steps.pop(0))])
        yield Told(start, table.view(None), list(story))


def check_effect(effect, horizons, me):
    game, _, name = effect.said["say"].split(".")
    ways = ["more", "less", *["always", "never"] * effect.is_event]
    assert all(f"{effect.said['say']}.{way}" in catalogue() for way in ways)
    assert effect.said.get("other") != me
    kind = effect.said.get("kinds", {"say": ""})["say"].removeprefix("item.")
    facts = me, effect.said.get("other", me), kind, effect.said.get("order")
    for horizon, told in enumerate(horizons[: effect.values.ndim - 1]):
        truth = TRUTHS[game](told, *facts)[name]
        place = (1, BLOCKS - 1, horizon)[: effect.values.ndim]
        found = effect.values[place]
        assert truth == (found if effect.per is None else (found, effect.per[place])), name


def check_clause(clause, effects, favours):
    key, _, way = clause["say"].rpartition(".")
    (effect,) = [e for e in effects if e.said.items() <= (clause | {"say": key}).items()]
    place = (..., int(clause["when"]["say"] == "why.two_rounds"))[: effect.values.ndim - 1]
    means = effect.values[place].mean(1) / (1 if effect.per is None else effect.per[place].mean(1))
    scale, rounding = (
        (100, 0.501) if effect.is_event else (1, 0.501 if max(abs(means)) > 9.9 else 0.051)
    )
    assert [clause["now"], clause["was"]] == pytest.approx(scale * means, abs=rounding)
    assert (way in ("more", "always")) == (clause["now"] > clause["was"])
    assert clause["now"] != clause["was"]
    assert ((means[0] - means[1]) * effect.worth > 0) == favours
    if way in ("always", "never"):
        assert sorted(means) == [0, 1]


def check_position(view):
    """Gives the kinds of effect that its sentence has."""
    search = CoachSearch(sight_of(view), 400, 0)
    if len(search.ranking) < 2:
        return []
    pair = search.pair(search.ranking[0], search.ranking[-1], 0)
    effects = list(with_details(search.coach.effects(search.sight.known, view.seat, pair)))
    horizons = list(last_simulation(search))
    for effect in effects:
        check_effect(effect, horizons, view.seat)
        assert (effect.theme in search.coach.THEMES) != (effect.role == Role.RESULT)
    sentence = compare(search, pair).said
    assert "{" not in say(sentence, view.players)
    clauses = {part: said for part, said in sentence.items() if part != "say"}
    for part, clause in clauses.items():
        check_clause(clause, effects, part != "but")
    return [clause["say"].split(".")[2] for clause in clauses.values()]


@pytest.mark.parametrize("games", [integration(8), thorough(150)])
def test_reasons_are_true_in_any_edition(game, games):
    told = Counter()

    @settings(max_examples=games)
    @given(new_games(game))
    def check(table):
        views = [table.view(seat) for seat in positions(table, "easy")]
        for view in views[:-12][:80:5] + views[-12::3]:  # some reasons arise only at the end
            told.update(["positions", *check_position(view)])

    check()
    assert told.pop("positions") > 10 * games
    kinds = {
        key.split(".")[2]
        for key in catalogue()
        if key.startswith((f"{game}.effect.", "why.effect."))
    }
    assert set(told) == kinds if games > 100 else len(told) > len(kinds) / 2
