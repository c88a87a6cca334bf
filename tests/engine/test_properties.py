"""What holds in every game, the third one too, and in every valid edition."""

import itertools
import json
import random
from collections import Counter

import numba
import pytest
from hypothesis import given, settings

import bricabrac
from bricabrac.bots.levels import levels_of, stand_in_level
from bricabrac.engine.game import match_of
from bricabrac.engine.preview import preview
from bricabrac.engine.steps import MAX_STEPS
from bricabrac.engine.story import break_down, tell
from bricabrac.engine.view import log_as_json, own_facts, public_facts
from bricabrac.games import BUILT_IN
from bricabrac.games.registry import GAMES
from bricabrac.text.phrases import say
from tests.support.games import finished, holds_for, new_games, positions, with_other_secrets


def now_and_then(game, most=12):
    dice = random.Random(repr(game.log))
    return itertools.islice(
        (seat for seat in positions(game, "random") if dice.random() < 0.2), most
    )


def test_bounds_are_checked():
    assert numba.config.BOUNDSCHECK


@holds_for(["klunker"])
def test_cards_are_conserved(game):
    for seat in positions(game, "random"):
        view, deck = game.view(seat), match_of(game).state["deck"][0]
        piles = [*view.windows, *view.safes, *(game.view(s).hand for s in range(len(view.players)))]
        assert deck.min() >= 0
        assert deck.sum() == view.deck_size
        assert min(view.scores) >= 0
        held = sum(sum(pile.values()) for pile in piles)
        assert held + view.deck_size + sum(view.scores) == sum(view.edition["cards"].values())


@holds_for(["fundstuecke"])
def test_goods_and_orders_are_conserved(game):
    for seat in positions(game, "random"):
        view = game.view(seat)
        everywhere = sum(map(Counter, [view.pile, view.bag, *view.stocks]), Counter())
        assert everywhere == +Counter(view.edition["bag"])
        placed = len(view.open_orders) + sum(map(len, view.won_orders))
        assert placed + view.orders_left == len(view.edition["orders"])


@holds_for(GAMES)
def test_there_is_always_a_move_and_the_end_is_told(game):
    for seat in positions(game, "random"):
        assert game.view(seat).legal_moves
    assert all(game.view(None).log), "a redacted step has no text"
    match = match_of(game)
    story = tell(match)
    assert game.winners == story[-1]["seats"]
    assert all(say(said, match.names) for said in story)
    assert [sum(parts.values()) for parts in break_down(match, story)] == game.scores


@holds_for(GAMES)
def test_stalling_players_reach_the_end(game):
    for wishes in (("pass", "done", "pick 0"), ("done", "pick 1")):
        table = bricabrac.load_game(game.record(), seed=0)
        for _ in range(MAX_STEPS):
            if table.is_over:
                break
            legal = table.legal_moves(seat := table.to_move[0])
            table.play(seat, next((move for move in wishes if move in legal), legal[0]))
        assert table.is_over
        assert len(table.log) < MAX_STEPS


@holds_for(GAMES)
def test_records_round_trip(game):
    for _ in [*now_and_then(game, 1), finished(game, "random")]:
        twin = bricabrac.load_game(json.loads(json.dumps(game.record())))
        assert twin.record() == game.record()
        assert twin.view(0) == game.view(0)


@holds_for(GAMES)
def test_the_order_of_picks_does_not_matter(game):
    dice = random.Random(1)
    for _ in positions(game, "random"):
        if len(game.to_move) > 1 and game.view(0).round <= 4:
            twins = match_of(game).copy(), match_of(game).copy()  # these make no draws
            picks = [(seat, dice.choice(game.legal_moves(seat))) for seat in game.to_move]
            for twin, order in zip(twins, (picks, dice.sample(picks, len(picks))), strict=True):
                for pick in order:
                    twin.play(*pick)
            assert twins[0].state.tobytes() == twins[1].state.tobytes()


@pytest.mark.parametrize("name", GAMES)
def test_a_secret_changes_no_other_view(name):
    compared = Counter()

    @settings(max_examples=30)
    @given(new_games(name))
    def check(game):
        for count, seat in enumerate(now_and_then(game, 4)):
            for watcher in ((seat + count) % len(game.scores), None):
                if twin := with_other_secrets(game, watcher):
                    assert twin.log != game.log
                    assert twin.view(watcher).to_dict() == game.view(watcher).to_dict()
                    assert tell(match_of(twin)) == tell(match_of(game))
                    compared["spectator" if watcher is None else "seat"] += 1

    check()
    assert min(compared["seat"], compared["spectator"]) >= 5, compared


@holds_for(GAMES)
def test_a_seat_sees_what_a_spectator_does_and_its_own_facts(game):
    for _ in now_and_then(game):
        for seat in range(len(game.scores)):
            view = game.view(seat)
            own = own_facts(view) | {"log": json.loads(log_as_json(view)), "edition": view.edition}
            assert public_facts(game.view(None)) | own == view.to_dict()


@holds_for(GAMES)
def test_every_preview_equals_what_the_move_then_does(game):
    for seat in now_and_then(game):
        match, foreseen = match_of(game), preview(game.view(seat))
        assert list(foreseen.options) == game.legal_moves(seat)
        assert match.closer is None or match.ends_turn(match.book.notation.codes[match.closer])
        for move, refusal in foreseen.refusals.items():
            with pytest.raises(bricabrac.IllegalMoveError) as raised:
                game.play(seat, move)
            assert str(raised.value) == say(refusal, match.names)
        for move, story in foreseen.options.items() if not match.is_sealed else ():
            after = match.copy()
            after.play(seat, move)
            assert story == tell(after, len(match.steps))
            if not match.ends_turn(match.legal[move]):
                assert match.closer
                assert preview(game.view(seat), [move]).view == after.view(seat).to_dict()


@holds_for(BUILT_IN)
def test_what_is_said_to_be_at_stake_is_what_the_move_then_pays(game):
    for seat in now_and_then(game):
        match, foreseen = match_of(game), preview(game.view(seat))
        for move, story in foreseen.options.items() if not match.is_sealed else ():
            after = match.copy()
            after.play(seat, move)
            cashed = sum(said["n"] for said in story if said["say"] == "klunker.cash")
            gained = sum(said.get("gain", 0) for said in story)
            if move.startswith("buy"):
                assert cashed == foreseen.advice["windows_pay"][int(move[4:])]
            if move.startswith(("buy", "keep", "deliver")):
                price = move.startswith("buy") and move != f"buy {seat}"
                assert after.scores[seat] - match.scores[seat] == cashed + gained - price
        for order, advice in foreseen.advice.get("orders", {}).items():
            if "done" in match.legal:
                assert (advice["lacking"] == 0) == (f"deliver {order}" in match.legal)


@holds_for(GAMES, examples=13)
def test_every_level_plays_every_edition(game):
    book, hasty = match_of(game).book, {"hard": "hard:24", "expert": "expert:240"}
    bots = [bricabrac.make_bot(hasty.get(name, name), 1) for name in levels_of(book)]
    for seat in itertools.islice(positions(game, stand_in_level(book).name), 0, None, 7):
        for bot in bots:
            assert bot.choose(game.view(seat)) in game.legal_moves(seat)
