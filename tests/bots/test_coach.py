import itertools

import bricabrac
from bricabrac.coach.hints import hint
from bricabrac.coach.replay import frames_of
from bricabrac.coach.review import decisions_of, judge, review
from bricabrac.engine.game import match_of
from bricabrac.engine.preview import preview
from bricabrac.engine.view import sight_of
from bricabrac.text.phrases import say
from tests.support.games import finished, positions, secret_pairs

BUDGET = 2000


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
        assert "4 necklaces" in say(blunder.about_best.reasons[0], "ABCD")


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


def test_what_the_seat_could_not_know_changes_no_hint_and_no_verdict(game):
    compared = 0
    for seat, *pair in itertools.islice(secret_pairs(game), 6):
        hints = [hint(sight_of(table.view(seat)), 600) for table in pair]
        assert hints[0] == hints[1]
        verdicts, lines = [], len(pair[0].log)
        for luck, table in enumerate(pair):
            table = bricabrac.load_game(table.record(), seed=luck)
            for move in hints[0][-1].moves:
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
        assert [say(reason, "ABCD") for reason in decision.about_best.reasons]


def test_decisions_are_credited_against_normals(game):
    """Luck is the remainder, so the split is tested by the part that is measured."""

    def credit(level):
        tables = (finished(bricabrac.new_game(game, 4, seed=s), level, s) for s in range(12))
        return sum(review(match_of(table), 1, 200).from_decisions for table in tables) / 12

    assert abs(credit("normal")) < 0.1
    assert credit("random") < -0.25


def test_a_replay_shows_each_seat_what_it_saw(game):
    match = match_of(finished(bricabrac.new_game(game, 3, seed=1)))
    frames = frames_of(match)
    assert {len(d.before.steps) for d in decisions_of(match, 2)} <= {
        frame["line"] for frame in frames
    }
    for frame in frames[::9]:
        seen = match.rewound(frame["line"]).view(2).to_dict()
        assert (frame["view"] | frame["seats"][2]).items() <= seen.items()
