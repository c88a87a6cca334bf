"""What holds in both games and every valid edition."""

import itertools
import json
import random
from collections import Counter

import numba
import pytest
from hypothesis import given, settings

import bricabrac
from bricabrac.engine.game import match_of
from bricabrac.engine.kernel import MAX_STEPS
from bricabrac.engine.preview import preview
from bricabrac.engine.story import tell
from bricabrac.text.phrases import say
from tests.support.games import finished, new_games, positions, with_other_secrets


def now_and_then(game, most=12):
    dice = random.Random(0)
    return itertools.islice(
        (seat for seat in positions(game, "random") if dice.random() < 0.2), most
    )


def test_bounds_are_checked():
    assert numba.config.BOUNDSCHECK


@given(new_games())
def test_pieces_are_conserved_and_there_is_always_a_move(game):
    for seat in positions(game, "random"):
        view = game.view(seat)
        assert view.legal_moves
        if view.game == "klunker":
            deck = match_of(game).state["deck"][0]
            piles = [
                *view.windows,
                *view.safes,
                *(game.view(s).hand for s in range(len(view.players))),
            ]
            assert deck.min() >= 0
            assert deck.sum() == view.deck_size
            assert min(view.scores) >= 0
            held = sum(sum(pile.values()) for pile in piles)
            assert held + view.deck_size + sum(view.scores) == sum(view.edition["cards"].values())
        else:
            everywhere = sum(map(Counter, [view.pile, view.bag, *view.stocks]), Counter())
            assert everywhere == +Counter(view.edition["bag"])
            placed = len(view.open_orders) + sum(map(len, view.won_orders))
            assert placed + view.orders_left == len(view.edition["orders"])
    assert game.winners


@pytest.mark.parametrize("wishes", [("pass", "done", "pick 0"), ("done", "pick 1")])
@given(game=new_games())
def test_stalling_players_reach_the_end(wishes, game):
    for _ in range(MAX_STEPS):
        if game.is_over:
            break
        legal = game.legal_moves(seat := game.to_move[0])
        game.play(seat, next((move for move in wishes if move in legal), legal[0]))
    assert game.is_over
    assert len(game.log) < MAX_STEPS


@given(new_games())
def test_records_round_trip(game):
    for _ in [*now_and_then(game, 1), finished(game, "easy")]:
        twin = bricabrac.load_game(json.loads(json.dumps(game.record())))
        assert twin.record() == game.record()
        assert twin.view(0) == game.view(0)


@given(new_games())
def test_the_order_of_picks_does_not_matter(game):
    dice = random.Random(1)
    for _ in positions(game, "random"):
        if len(game.to_move) > 1 and game.view(0).round <= 4:
            twin = bricabrac.load_game(game.record())
            picks = [(seat, dice.choice(game.legal_moves(seat))) for seat in game.to_move]
            for one, other in zip(picks, dice.sample(picks, len(picks)), strict=True):
                game.play(*one)
                twin.play(*other)
            assert game.view(0).to_dict() | {"log": 0} == twin.view(0).to_dict() | {"log": 0}


@given(new_games())
def test_a_secret_changes_no_other_view(game):
    for seat in now_and_then(game, 4):
        for watcher in (seat, None):
            if twin := with_other_secrets(game, watcher):
                assert twin.log != game.log
                assert twin.view(watcher).to_dict() == game.view(watcher).to_dict()
                assert tell(match_of(twin)) == tell(match_of(game))
                if watcher is not None:
                    assert preview(twin.view(seat)) == preview(game.view(seat))


@given(new_games())
def test_every_preview_equals_what_the_move_then_does(game):
    for seat in now_and_then(game):
        match, foreseen = match_of(game), preview(game.view(seat))
        assert list(foreseen["options"]) == game.legal_moves(seat)
        for move, refusal in foreseen["refusals"].items():
            with pytest.raises(bricabrac.IllegalMoveError) as raised:
                game.play(seat, move)
            assert str(raised.value) == say(refusal, match.names)
        for move, story in foreseen["options"].items() if not match.is_sealed else ():
            after = match.copy()
            after.play(seat, move)
            assert story == tell(after, len(match.steps))
            cashed = sum(said["n"] for said in story if said["say"] == "klunker.cash")
            gained = sum(said.get("gain", 0) for said in story)
            if move.startswith("buy"):
                assert cashed == foreseen["advice"]["windows_pay"][int(move[4:])]
            if move.startswith(("buy", "keep", "deliver")):
                price = move.startswith("buy") and move != f"buy {seat}"
                assert after.scores[seat] - match.scores[seat] == cashed + gained - price
            if not match.ends_turn(match.legal[move]):
                assert preview(game.view(seat), [move])["view"] == after.view(seat).to_dict()
        for order, advice in foreseen["advice"].get("orders", {}).items():
            if "done" in match.legal:
                assert (advice["lacking"] == 0) == (f"deliver {order}" in match.legal)


@settings(max_examples=25)
@given(new_games())
def test_every_level_plays_every_edition(game):
    bots = [bricabrac.make_bot(level, 1) for level in ("hard:24", "easy", "normal")]
    for seat in itertools.islice(positions(game), 0, None, 7):
        for bot in bots:
            assert bot.choose(game.view(seat)) in game.legal_moves(seat)
    assert all(say(said, "ABCDEF") for said in tell(match_of(game)))
