import itertools

import numpy as np
import pytest

import bricabrac
from bricabrac.bots import analysis
from bricabrac.bots.expert.files import networks_for
from bricabrac.engine.game import match_of
from bricabrac.games import BUILT_IN
from bricabrac.games.klunker.state import KIND_NAMES
from tests.support.games import holds_for, positions, scripted

RING = KIND_NAMES.index("ring")


def imagine(game, seat, count, reading=False, seed=1):
    """Worlds, and the log of the last one."""
    sight = match_of(game).sight(seat)
    worlds, steps = analysis.imagine(sight, count, seed, reading)
    return worlds, sight.book.notation.write(steps.tolist())


@holds_for(BUILT_IN, examples=15)
def test_a_world_has_a_legal_history_that_the_seat_cannot_tell_apart(game):
    for seat in itertools.islice(positions(game, "easy"), 3, 400, 37):
        worlds, log = imagine(game, seat, 3, reading=seat % 2 == 0)
        twin = match_of(game).rewound()
        for line in log:
            twin.follow(line)
        assert twin.view(seat) == game.view(seat)
        assert twin.is_sealed or twin.state.tobytes() == worlds[-1].tobytes()


@pytest.mark.parametrize("deal", [778, 822])
def test_the_sampler_finds_a_world_where_few_fit(deal):
    game = bricabrac.new_game("klunker", 3, seed=deal)
    for seat in positions(game, "random", deal):
        if game.view(seat).phase == "buying":
            last = bricabrac.load_game(game.record())
    for seat, seed in itertools.product(range(3), range(12)):
        _, log = imagine(last, seat, 1, seed=seed)
        assert bricabrac.load_game(last.record() | {"log": log}).view(seat) == last.view(seat)


def test_hidden_cards_are_as_likely_as_a_fair_deal_makes_them():
    lines = ["* bank stud"] * 3 + ["* deal ring"] * 6 + ["* deal tiara"] * 12
    worlds, _ = imagine(scripted("klunker", 3, lines), 0, 6000)
    unseen = np.array([14, 14, 8, 14, 14, 14, 10])
    assert worlds["hands"][:, 1].mean(axis=0) == pytest.approx(6 * unseen / unseen.sum(), abs=0.05)


def test_a_rival_that_starts_on_rings_is_read_to_hold_more():
    lines = ["* bank stud"] * 2 + ["* deal tiara"] * 6 + ["* deal ring"] * 5 + ["* deal stud"]
    lines += ["0 show tiara", "0 done", "1 show stud", "1 done", "0 keep tiara", "1 keep ring"]
    game = scripted("klunker", 2, lines)
    blind, read = (
        imagine(game, 0, 2000, on)[0]["hands"][:, 1, RING].mean() for on in (False, True)
    )
    assert read > blind + 0.3


def test_reading_does_not_settle_on_one_way_to_explain_the_moves():
    gaps = []
    for deal in range(4):
        game = bricabrac.new_game("klunker", 4, seed=deal)
        for seat in itertools.islice(positions(game, "easy", deal), 60, None, 20):
            one, two = (imagine(game, seat, 200, True, seed)[0]["hands"].mean(0) for seed in (1, 2))
            gaps.append(abs(one - two).max())
    assert len(gaps) > 12
    assert max(gaps) < 1  # cards of one kind in one hand


def test_reading_by_the_policy_takes_most_of_the_false_hope_out_of_a_win_chance():
    """Rivals keep the cards that suit them, so hands that are dealt blindly are too weak."""
    chances = []
    for deal in range(40):
        match = match_of(game := bricabrac.new_game("klunker", 4, seed=deal))
        networks = networks_for(match.book, match.edition)
        for seat in itertools.islice(positions(game, "expert:1", deal), deal % 7, None, 7):
            true, blind, read = (
                analysis.Search(match.sight(seat), 200, deal, reading, networks)
                for reading in (False, False, True)
            )
            if len(blind.turns) == 1:  # then a bot imagines nothing
                continue
            true.worlds[:] = match.state[0]
            trials = (search.try_turn(0, range(1)) for search in (true, blind, read))
            chances.append([each.chances[:, seat].mean() for each in trials])
    true, blind, read = np.mean(chances, axis=0)
    assert abs(read - true) < 0.45 * (blind - true)


def test_a_card_that_went_back_is_not_in_the_money_or_in_an_earlier_hand():
    lines = ["* bank stud"] * 2 + ["* deal ring"] * 4 + ["* deal tiara"] * 8
    lines += ["0 show tiara", "0 done", "1 show tiara", "1 done", "0 keep tiara", "1 pass"]
    game = scripted("klunker", 2, [*lines, *["0 keep ring"] * 4], cards={"ring": 4})
    worlds, _ = imagine(game, 0, 500)
    assert (worlds["deck"][:, RING] == 1).all()
    assert not worlds["hands"][:, 1, RING].any()
    assert len({world["hands"].tobytes() for world in worlds}) > 50
