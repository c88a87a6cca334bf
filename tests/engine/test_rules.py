import pytest

from bricabrac import IllegalMoveError
from tests.support.games import scripted


def cards(text):
    return [
        kind
        for part in text.split(", ")
        if part
        for kind in [part.split()[1]] * int(part.split()[0])
    ]


@pytest.mark.parametrize(
    ("safe", "pays", "back", "stays"),
    [
        ("4 ring", 4, 0, ""),
        ("5 ring", 4, 0, "1 ring"),
        ("4 ring, 1 necklace", 3, 1, "1 necklace"),
        ("4 ring, 4 tiara", 6, 2, ""),
        ("8 ring, 1 stud", 6, 2, "1 stud"),
        ("4 necklace, 4 ring, 1 stud", 6, 2, "1 stud"),
        (
            "4 ring, 1 tiara, 1 earring, 1 bracelet, 1 stud",
            1,
            3,
            "1 tiara, 1 earring, 1 bracelet, 1 stud",
        ),
    ],
)
def test_what_a_safe_pays(safe, pays, back, stays):
    window = cards(safe)
    hands = [*window, *["monocle"] * (20 - len(window))]
    lines = [f"* deal {kind}" for kind in hands] + [f"0 show {kind}" for kind in window]
    lines += ["0 done", "1 show monocle", "1 done", "0 pass", "1 pass"]
    game = scripted("klunker", 2, lines, hand_size=10, starting_money=0, cards={"monocle": 20})
    deck = game.view(0).deck_size
    game.play(0, "buy 0")
    view = game.view(0)
    assert (view.scores[0], view.deck_size - deck) == (pays, back)
    assert view.safes[0] == {kind: cards(stays).count(kind) for kind in cards(stays)}


@pytest.mark.parametrize(("rings", "over"), [(4, False), (3, True)])
def test_exactly_enough_cards_are_enough(rings, over):
    lines = ["* deal ring"] * 2 + [
        "0 show ring",
        "0 done",
        "1 show ring",
        "1 done",
        "0 pass",
        "1 pass",
        "0 buy 0",
        "1 pass",
    ]
    deck = dict.fromkeys(["tiara", "earring", "bracelet", "monocle", "stud", "necklace"], 0) | {
        "ring": rings
    }
    game = scripted("klunker", 2, lines, max_players=2, hand_size=1, starting_money=0, cards=deck)
    assert game.is_over == over
    assert (game.winners, game.to_move) == (([0, 1], []) if over else ([], [1]))


def opening(tokens, goods, **edition):
    orders = [{"goods": ["couch", "chair"], "points": 9}, {"goods": ["camera"], "points": 7}]
    lines = [
        *(f"* token {token}" for token in tokens),
        "* order 1",
        *(f"* good {g}" for g in goods[:2]),
    ]
    lines += ["* order 2", f"* good {goods[2]}"]
    return scripted("fundstuecke", len(tokens), lines, orders=orders, **edition)


def play(game, *lines):
    for line in lines:
        game.play(int(line[0]), line[2:])


def test_a_tie_swaps_the_lowest_token_with_the_highest():
    game = opening([2, 4, 5], ["couch", "chair", "clock"])
    play(game, "0 pick 3", "1 pick 3", "2 pick 3")
    assert (game.view(None).tokens, game.to_move) == ([5, 4, 2], [0])


def test_real_goods_are_spent_before_cameras():
    game = opening([1, 2], ["couch", "camera", "camera"])
    play(
        game,
        "0 pick 3",
        "1 pick 5",
        "0 take couch",
        "0 take camera",
        "0 take camera",
        "0 deliver 1",
    )
    assert game.view(0).stocks[0] == {"camera": 1}
    play(game, "0 deliver 2", "0 done")
    assert game.legal_moves(1) == ["done"]
    play(game, "1 done")
    assert game.scores == [16, 0]


def test_a_camera_in_an_order_needs_a_real_camera():
    game = opening([1, 2], ["couch", "chair", "radio"])
    play(game, "0 pick 3", "1 pick 3", "0 take couch", "0 take chair", "0 take radio")
    assert game.legal_moves(0) == ["deliver 1", "done"]


def after_a_round_of_thieves(**edition):
    """Seat 0's thief went out, and seat 2's stayed home."""
    orders = [{"goods": ["couch"] * 8, "points": 9}] * 2
    lines = ["* token 1", "* token 2", "* token 3", "* order 1", *["* good chair"] * 8]
    lines += ["0 pick 0", "1 pick 1", "2 pick 0", "0 done", "1 take chair", "1 done"]
    return scripted("fundstuecke", 3, lines, orders=orders, **edition)


def test_a_thief_rests_for_a_round_even_if_it_stayed_home():
    game = after_a_round_of_thieves(thief_rests=True)
    assert ["pick 0" in game.legal_moves(seat) for seat in range(3)] == [False, True, False]
    assert [game.view(seat).legal_moves for seat in range(3)] == [*map(game.legal_moves, range(3))]
    assert game.view(None).resting == [0, 2]
    for seat in (0, 2):
        with pytest.raises(IllegalMoveError, match="resting"):
            game.play(seat, "pick 0")
    play(game, "1 pick 0", "2 pick 1", "0 pick 1", "1 done", "2 take chair", "2 done")
    assert ["pick 0" in game.legal_moves(seat) for seat in range(3)] == [True, False, True]


def test_without_the_key_no_thief_rests():
    game = after_a_round_of_thieves()
    assert game.view(None).resting == []
    play(game, "0 pick 0", "2 pick 0")
