"""Each effect is held against the story of a simulation, and each reason against its effects."""

import re
from collections import Counter
from typing import NamedTuple

import pytest
from hypothesis import given, settings

from benchmarks.stated import gains_in, parts_of, sides_of
from bricabrac.coach.reasons import Comparison
from bricabrac.coach.search import CoachSearch
from bricabrac.engine.effects import Role
from bricabrac.engine.story import advance_telling
from bricabrac.engine.turn import Turn
from bricabrac.engine.view import sight_of
from bricabrac.text.phrases import catalogue, say
from tests.support.games import integration, new_games, positions, thorough

TRIAL = 7


class Told(NamedTuple):
    """A simulation up to a horizon, as the rules and the story have it."""

    turn: Turn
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

    @property
    def edition(self):
        return self.start.to_dict()["edition"]

    def value(self, goods):
        return sum(self.edition["values"][good] * n for good, n in goods.items())


class About(NamedTuple):
    """An effect's facts. `owner` is that of the window that it names."""

    me: int
    other: int
    kind: str
    order: int
    owner: int


def klunker_truth(told, _later, about):
    me, other, kind, _, owner = about
    after, over = told.turn.after, told.end.phase == "over"
    closed = [*told.start.buyers, *(said["seat"] for said in told.lines("pass"))]
    in_hand = Counter(after.hand if told.start.phase == "windows" else {})
    cut = [
        (kind, count // 4, said["n"])
        for said in told.lines("cash", seat=me)
        for kind, count in said["items"].items()
    ]
    full = told.edition["always_full_price"]
    at_full = sum(n * told.edition["payouts"][0] for kind, n, _ in cut if kind in full)

    def gets(buyer):
        return bool(told.lines("buy", "take_own", seat=buyer, other=owner))

    return {
        "sets": lambda: told.total("cash", seat=me),
        "rate": lambda: (
            told.total("cash", seat=me) - at_full,
            sum(n for kind, n, _ in cut if kind not in full),
        ),
        "set": lambda: kind in told.items("cash", seat=me),
        "rival_sets": lambda: told.total("cash", seat=other),
        "rival_set": lambda: kind in told.items("cash", seat=other),
        "sales": lambda: len(told.lines("buy", other=me)),
        "sold": lambda: bool(told.lines("buy", other=me)),
        "costs": lambda: len(told.lines("buy", seat=me)),
        "bought": lambda: bool(told.lines("buy", seat=me)),
        "kinds": lambda: len(told.end.safes[me]),
        "fresh": lambda: 0 if over else told.edition["hand_size"] - told.end.hand_sizes[me],
        **dict.fromkeys(("held", "matched"), lambda: (in_hand + Counter(after.safes[me]))[kind]),
        **dict.fromkeys(
            ("before", "closed_before"), lambda: closed.index(me) < closed.index(other)
        ),
        **dict.fromkeys(("window", "taken"), lambda: gets(me)),
        "rival_window": lambda: gets(other),
        "rival_turn": lambda: bool(told.lines("buy", "take_own", "end_buying", seat=other)),
        "offered": lambda: after.windows[me].get(kind, 0),
        "mixed": lambda: len(after.windows[me] | after.safes[other]),
    }


def fundstuecke_truth(told, later, about):
    me, other, _, order, _ = about
    orders, stock = told.edition["orders"], told.end.stocks[me]
    wanted = Counter(good for each in orders for good in each["goods"])
    paid_for_a_good = sum(each["points"] for each in orders) / wanted.total()
    picks = [said["picks"] for said in told.lines("reveal")]

    def lacking(*piles):
        goods, wants = sum(map(Counter, piles), Counter()), Counter(orders[order - 1]["goods"])
        return max(0, (wants - goods).total() - max(0, goods["camera"] - wants["camera"]))

    def went_out(seat):
        return bool(told.lines("done", seat=seat))

    def beats(winner, loser):
        return any(loser in said["seats"] for said in told.lines("tie", seat=winner))

    def goes_out_next():
        return len(later.lines("done", seat=me)) > went_out(me)

    return {
        "orders": lambda: told.total("deliver", seat=me),
        "order": lambda: bool(told.lines("deliver", seat=me, order=order)),
        "waits": lambda: (
            bool(later.lines("deliver", seat=me, order=order))
            and not told.lines("deliver", seat=me, order=order)
        ),
        "stock": lambda: told.value(stock),
        "for_orders": lambda: pytest.approx(0.75 * paid_for_a_good * sum(stock.values())),
        "later_ties": lambda: pytest.approx(0.5 * paid_for_a_good * (6 - told.end.tokens[me])),
        "token_next": lambda: later.end.tokens[me] < told.end.tokens[me],
        "token_spent": lambda: later.end.tokens[me] > told.end.tokens[me],
        "goods": lambda: sum(stock.values()),
        "camera": lambda: "camera" in stock and told.end.phase != "over",
        "rival_score": lambda: told.end.scores[other],
        "rival_order": lambda: bool(told.lines("deliver", seat=other, order=order)),
        **dict.fromkeys(("token_won", "token_kept"), goes_out_next),
        "goes_out": lambda: went_out(me),
        "beaten": lambda: beats(other, me),
        "sent_home": lambda: beats(me, other),
        "first": lambda: went_out(me) and went_out(other) and picks[0][me] < picks[0][other],
        "losses": lambda: told.value(told.items("steal", other=me)),
        "loot": lambda: told.value(told.items("steal", seat=me, other=other)),
        "lacks": lambda: lacking(told.turn.after.stocks[me]),
        "robbed": lambda: lacking(told.turn.after.stocks[other]),
        "blocked": lambda: not lacking(told.turn.after.stocks[other], told.turn.after.pile),
        "too_small": lambda: lacking(told.start.stocks[me]) <= picks[0][me],
        "with_rivals": lambda: not lacking(told.start.stocks[me], told.start.pile),
        "in_pile": lambda: picks[0][me] + lacking(told.start.stocks[me], told.start.pile) > 0,
    }


def race_truth(told, later, about):
    me, other = about[:2]

    def winners(when):
        return (told if when == "why.now" else later).end.winners

    return {
        "made_up": lambda _=None: told.turn.after.scores[me],
        "alone": lambda when: winners(when) == [me],
        "shared": lambda when: {me, other} <= set(winners(when)),
        "beaten": lambda when: other in winners(when) and me not in winners(when),
        "ends_now": lambda: told.end.phase == "over",
        "ends_soon": lambda: later.end.phase == "over",
    }


TRUTHS = {"klunker": klunker_truth, "fundstuecke": fundstuecke_truth, "why": race_truth}


def simulation_of(search, turn):
    """One, by horizon."""
    table, steps = search.course_of(turn, TRIAL)
    story, start, made = [], table.view(None), Turn(search.sight, search.turns[turn])
    for last_round in (start.round, start.round + 1):
        while not table.is_over and table.state["round"].item() <= last_round:
            story += advance_telling(table, [steps.pop(0)])
        yield Told(made, start, table.view(None), list(story))


def all_of(effects):
    for effect in filter(None, effects):
        yield effect
        yield from all_of([*effect.details, effect.further, *effect.links()])


def check_effect(effect, horizons, me):
    said = effect.said
    game, _, name = said["say"].split(".")
    other, window = said.get("other", me), said.get("window", {"say": ""})
    owner = other if window["say"].endswith("their_window") else window.get("other", me)
    kind = said.get("kinds", {"say": ""})["say"].removeprefix("item.")
    about = About(me, other, kind, said.get("order"), owner)
    when = [said["when"]["say"]] if "when" in said else []
    assert said.get("other") != me
    if name == "matched":  # The window completes the set only with the better turn's cards.
        after = horizons[0].turn.after
        assert effect.values[1, 0] + after.windows[owner].get(kind, 0) < 4
    for horizon, told in enumerate(horizons[: effect.values.ndim - 1]):
        truth = TRUTHS[game](told, horizons[-1], about)[name](*when)
        place = (1, TRIAL, horizon)[: effect.values.ndim]
        found = effect.values[place]
        assert truth == (found if effect.per is None else (found, effect.per[place])), name


def check_texts(effect):
    ways = {True: ["more", "always"], False: ["less", "never"]}
    is_gain = effect.role in (Role.GAIN, Role.LATE_GAIN)
    forms = [ways[up] for up in ways if is_gain or up == (effect.worth > 0)]
    is_certain = not effect.values.strides[1]
    keys = [form[1:] if is_certain else form for form in forms if effect.is_event]
    keys += [form[:1] for form in forms if not effect.is_event]
    for key in (f"{effect.said['say']}.{way}" for form in keys for way in form):
        assert key in catalogue() or not effect.worth


def check_gain(horizon, clause, effects):
    key, _, way = clause["say"].rpartition(".")
    facts = (clause | {"say": key}).items()
    effect = next(each for each in effects if each.said.items() <= facts)
    means = effect.values[..., horizon].mean(1) * (100 if effect.is_event else 1)
    rounding = 1 if effect.is_event else 0.501 if abs(means[0] - means[1]) >= 3 else 0.051
    assert [clause["now"], clause["was"]] == pytest.approx(means, abs=rounding)
    assert (way in ("more", "always")) == (clause["now"] > clause["was"])
    return (means[0] - means[1]) * effect.worth > 0


def check_position(view):
    """Gives the kinds of effect that were checked."""
    search = CoachSearch(sight_of(view), 400, 0)
    if len(search.ranking) < 2:
        return []
    better, worse = search.ranking[0], search.ranking[-1]
    compared = Comparison(search, better, worse, 0)
    effects = list(all_of(compared.effects))
    horizons = list(simulation_of(search, worse))
    for effect in effects:
        check_effect(effect, horizons, view.seat)
        check_texts(effect)
        assert effect.theme in search.coach.THEMES
    reason = compared.reason().said
    words, (claimed, conceded) = say(reason, view.players), sides_of(reason)
    assert re.match(r"(With the rest unchanged, b|B)etter ", words)
    assert len(re.findall(r"\bthough\b", words)) <= 1
    assert claimed >= conceded
    given_up = [
        part for each in parts_of(reason) if each["say"] == "why.though"
        for part in parts_of(each["second"])
    ]  # fmt: skip
    for horizon, clause in gains_in(reason):
        assert check_gain(horizon, clause, effects) == (clause not in given_up)
    return {effect.said["say"].split(".")[2] for effect in effects}


@pytest.mark.parametrize("games", [integration(8), thorough(150)])
def test_reasons_are_true_in_any_edition(game, games):
    checked = Counter()

    @settings(max_examples=games)
    @given(new_games(game))
    def check(table):
        views = [table.view(seat) for seat in positions(table, "easy")]
        for view in views[:-12][:80:5] + views[-12::3]:  # some effects arise only at the end
            checked.update(["positions", *check_position(view)])

    check()
    assert checked.pop("positions") > 10 * games
    keys = [key.split(".") for key in catalogue() if ".effect." in key]
    kinds = {key[2] for key in keys if len(key) > 3 and key[0] in (game, "why")}
    if game == "fundstuecke":
        kinds.remove("ends_now")  # its last round is known from that round's start
    assert len(kinds - set(checked)) <= (0 if games > 100 else 0.3 * len(kinds))
