import itertools
from collections import Counter

import pytest
from hypothesis import given, settings

import bricabrac
from bricabrac.coach.decisions import decisions_of
from bricabrac.coach.hints import hint
from bricabrac.coach.moments import in_points
from bricabrac.coach.replay import frames_of
from bricabrac.coach.review import review, summarise
from bricabrac.coach.verdicts import judge
from bricabrac.engine.game import match_of
from bricabrac.engine.preview import preview
from bricabrac.engine.turn import Turn
from bricabrac.engine.view import sight_of
from bricabrac.text.phrases import catalogue, say
from tests.support.games import finished, new_games, positions, secret_pairs, thorough

BUDGET = 6000


def costliest(game, seat):
    decisions = review(match_of(game), seat, BUDGET).decisions
    return sorted(decisions, key=lambda decision: -decision.loss)


def wins_after(game, seat, move):
    record = game.record() | {"log": [*game.log, f"{seat} {move}"]}
    ends = [finished(bricabrac.load_game(record, seed=seed)) for seed in range(20)]
    return sum(seat in end.winners for end in ends) / len(ends)


def necklaces_left_to_a_rival():
    """Games in which a seat leaves its free set of necklaces to a later buyer, at great cost."""
    for seed in itertools.chain([240, 1297], itertools.count()):  # the first two, as they are rare
        game = bricabrac.new_game("klunker", 4, "1999", seed)
        for seat in positions(game):
            view = game.view(seat)
            if view.phase != "buying":
                continue
            shown, later = (
                view.windows[seat].get("necklace", 0),
                view.buyers[view.buyers.index(seat) + 1 :],
            )
            keen = [s for s in range(4) if view.safes[s].get("necklace", 0) + shown >= 4]
            poor = [move for move, story in preview(view).options.items() if len(story) == 1]
            if seat in keen and set(keen) & set(later) and poor:
                if wins_after(game, seat, f"buy {seat}") - wins_after(game, seat, poor[0]) >= 0.5:
                    line = len(game.log) + 1
                    game.play(seat, poor[0])
                    yield finished(game), seat, line
                break


def test_leaving_necklaces_to_a_rival_ranks_at_the_top():
    for game, seat, line in itertools.islice(necklaces_left_to_a_rival(), 2):
        (blunder,) = [decision for decision in costliest(game, seat)[:2] if decision.line == line]
        assert blunder.mistake
        assert blunder.best == [f"buy {seat}"]
        assert "This round, you cash" in say(blunder.reason, "ABCD")


def orders_left_undelivered():
    """Games whose winner ends the last turn without the delivery that won it."""
    for seed in itertools.count():
        game = finished(bricabrac.new_game("fundstuecke", 4, seed=seed))
        *before, delivery, done = game.log
        if "deliver" in delivery and game.winners == [seat := int(done[0])]:
            spoilt = bricabrac.load_game(game.record() | {"log": [*before, done]})
            if seat not in spoilt.winners:
                yield spoilt, seat


def test_leaving_a_rich_order_undelivered_ranks_first():
    for game, seat in itertools.islice(orders_left_undelivered(), 3):
        blunder = costliest(game, seat)[0]
        assert blunder.line + len(blunder.played) - 1 == len(game.log)
        assert blunder.loss > 0.4
        assert any(move.startswith("deliver") for move in blunder.best)
        assert say(blunder.reason, "ABCD").startswith("Better to also deliver order")


def test_what_the_seat_could_not_know_changes_no_hint_and_no_verdict(game):
    compared = 0
    for seat, *pair in itertools.islice(secret_pairs(game), 6):
        hints = [hint(sight_of(table.view(seat)), 600) for table in pair]
        assert hints[0] == hints[1]
        verdicts, lines = [], len(pair[0].log)
        for luck, table in enumerate(pair):
            table = bricabrac.load_game(table.record(), seed=luck)
            for move in hints[0].hints[-1].moves:
                table.play(seat, move)
            decisions = decisions_of(match_of(finished(table, seed=luck)), seat)
            verdicts.append(
                [
                    judge(d, 600).model_dump(exclude={"hindsight"})
                    for d in decisions
                    if len(d.before.steps) <= lines
                ]
            )
        assert verdicts[0] == verdicts[1]
        compared += len(verdicts[0])
    assert compared


def test_a_review_follows_the_log_and_words_every_reason(game):
    table = finished(bricabrac.new_game(game, 4, seed=8), "easy")
    result = review(match_of(table), 1, 600)
    for decision in result.decisions:
        start = decision.line - 1
        assert table.log[start : start + len(decision.played)] == [
            f"1 {m}" for m in decision.played
        ]
        assert not decision.mistake or decision.loss >= 2.99 * decision.error
        assert len(decision.hindsight) == 6 * decision.played[0].startswith("pick")
        assert (decision.reason is None) == (decision.grade == "sound")
        assert (decision.grade == "mistake") == decision.mistake


def test_a_summary_adds_up_and_draws_its_takeaway_from_the_mistakes(game):
    result = review(match_of(finished(bricabrac.new_game(game, 4, seed=2), "random")), 0, BUDGET)
    mistakes = [decision for decision in result.decisions if decision.mistake]
    account, takeaway = result.account, result.lesson
    assert [result.decisions[place] for place in result.faulted[: len(mistakes)]] == sorted(
        mistakes, key=lambda decision: -decision.loss
    )
    assert account.mistakes == -sum(in_points(decision.loss) for decision in mistakes) < 0
    assert (account.start, account.end) == (25, 100 * result.result)
    # Luck is what moves the chance between one decision's outcome and the next one's best.
    left = [result.par, *(each.win_chance for each in result.decisions)]
    found = [*(each.win_chance + each.loss for each in result.decisions), result.result]
    luck = 100 * sum(after - before for before, after in zip(left, found, strict=True))
    assert account.luck == pytest.approx(luck, abs=(len(mistakes) + 1) / 2)
    lesser = sum(each.loss for each in result.decisions if not each.mistake)
    assert account.lesser == pytest.approx(-100 * lesser, abs=0.5) != 0
    about = [d for d in mistakes if takeaway["theme"] in (d.broken or [d.theme])]
    assert (takeaway["n"], takeaway["all"]) == (len(about), len(mistakes))


def test_the_takeaway_is_of_the_costliest_theme_and_names_only_a_rule_that_was_broken():
    match = match_of(finished(bricabrac.new_game("klunker", 4, seed=2), "random"))
    verdict = judge(decisions_of(match, 0)[0], BUDGET)

    def takeaway(*mistakes):
        made = [
            verdict.model_copy(
                update={"mistake": True, "grade": "mistake", "loss": loss, "theme": theme}
                | {"broken": broken}
            )
            for loss, theme, broken in mistakes
        ]
        return say(summarise(match, 0, made).lesson, match.names)

    small = (0.06, "sets", ["sets"])
    unruled = takeaway(small, small, (0.29, "trade", []))
    assert "buying and selling" in unruled
    assert "rule of thumb" not in unruled
    assert catalogue()["klunker.theme.tidy.rule"] in takeaway(small, (0.29, "trade", ["tidy"]))


def test_a_game_is_said_to_have_turned_only_if_it_did():
    match = match_of(finished(bricabrac.new_game("klunker", 4, seed=2), "random"))
    verdict = judge(decisions_of(match, 0)[0], 200)

    def decision(best, played, grade="mistake"):
        facts = {"mistake": grade == "mistake", "grade": grade, "loss": best - played}
        for key, chance in (("about_best", best), ("about_played", played)):
            facts[key] = verdict.about_best.model_copy(update={"win_chance": chance})
        return verdict.model_copy(update=facts)

    def moment(*decisions, **facts):
        found = summarise(match, 0, [*decisions]).model_copy(update={"result": 0} | facts).moment
        return found and (found.place, say(found.title), say(found.text, match.names))

    def kind(*decisions, **facts):
        return moment(*decisions, **facts)[:2]

    early, late, costliest = decision(0.4, 0.1), decision(0.5, 0.3), (0, "The costliest mistake")
    assert moment(early, late) == (
        1,
        "Where the game turned",
        "In round 1, North's win chance fell from 50% to 30%, and never fully recovered.",
    )
    assert kind(early, decision(0.5, 0.5, "sound")) == kind(decision(0.3, 0.25)) == costliest
    for facts in ({"result": None}, {"left_out": 1}, {"result": 1}):
        assert kind(early, late, **facts) == costliest
        assert ("top score" in moment(early, late, **facts)[2]) == (facts == {"result": 1})
    assert kind(decision(0.3, 0.3, "strong"), decision(0.01, 0, "slip")) == (1, "A slip")
    assert kind(decision(0.3, 0.3, "strong")) == (0, "A turn well played")
    assert moment(decision(0.3, 0.3, "sound")) is moment() is None


@pytest.mark.parametrize("games", [4, thorough(60)])
def test_the_rules_of_thumb_judge_any_turn_in_any_edition(game, games):
    broken = Counter()

    @settings(max_examples=games)
    @given(new_games(game))
    def check(table):
        match = match_of(finished(table, "random"))
        for decision in decisions_of(match, 0):
            turn = Turn(decision.before.sight(0), decision.played)
            broken.update(
                theme for theme, breaks in match.book.coach.THEMES.items() if breaks(turn)
            )

    check()
    assert len(broken) >= (6 if games > 10 else 2)


def test_a_player_with_no_chance_left_is_still_marked():
    """A random player among good ones is soon lost, and goes on giving points away."""
    lost = []
    for seed in range(3):
        table, bot = (
            bricabrac.new_game("fundstuecke", 4, seed=seed),
            bricabrac.make_bot("random", 1),
        )
        for seat in positions(table):
            if seat == 0:
                table.play(0, bot.choose(table.view(0)))
        decisions = review(match_of(table), 0, 1500).decisions
        lost += [decision for decision in decisions if decision.about_best.win_chance < 0.02]
    assert len(lost) > 8
    assert sum(decision.accuracy for decision in lost) / len(lost) < 75
    assert "slip" in {decision.grade for decision in lost}


def test_a_good_turns_gain_is_the_gap_between_the_chances_shown(game):
    tables = (finished(bricabrac.new_game(game, 4, seed=seed), "expert:1") for seed in range(2))
    results = [review(match_of(table), 1, BUDGET) for table in tables]
    strong = [each for result in results for each in result.decisions if each.grade == "strong"]
    for verdict in strong:
        gap = verdict.about_played.win_chance - verdict.about_tempting.win_chance
        assert verdict.gain == pytest.approx(gap, abs=0.001)
    assert any(verdict.is_unusual for verdict in strong)
    for result in results:
        unusual = [each for each in result.decisions if each.is_unusual]
        assert not unusual or result.decisions[result.praised[0]] in unusual


def test_a_replay_shows_each_seat_what_it_saw(game):
    match = match_of(finished(bricabrac.new_game(game, 3, seed=1)))
    frames = frames_of(match)
    assert {len(d.before.steps) for d in decisions_of(match, 2)} <= {
        frame["line"] for frame in frames
    }
    for frame in frames[::9]:
        seen = match.rewound(frame["line"]).view(2).to_dict()
        assert (frame["view"] | frame["seats"][2]).items() <= seen.items()
