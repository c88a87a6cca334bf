"""What a report says of Fundstücke."""

from bricabrac.engine import kernel
from bricabrac.engine.contract import Topic
from bricabrac.engine.drawing import short
from bricabrac.engine.measures import GAMES
from bricabrac.games.fundstuecke.edition import FundstueckeEdition
from bricabrac.games.fundstuecke.rules import score
from bricabrac.games.fundstuecke.state import (
    CARDS,
    DONE,
    DRAWING_TOKENS,
    GOOD_NAMES,
    MAX_ORDERS,
    OVER,
    PICKS,
    STEAL,
    TAKE,
    THIEF,
    State,
)
from bricabrac.jit import Ints, compiled

ALL_PICKS, THEFTS, WHOLE_WINS, LOWEST_WINS, HIGHEST_WINS, LOWEST, HIGHEST, PICKED = range(1, 9)
WENT_OUT = PICKED + CARDS
GAINED = WENT_OUT + CARDS
DELIVERED = GAINED + CARDS
BY_WINNER = DELIVERED + MAX_ORDERS
# LOWEST and HIGHEST hold the seats that drew those tokens.
CARD_NAMES = ("thief", *(f"vehicle {card}" for card in range(1, CARDS)))


def topics(edition: FundstueckeEdition) -> list[Topic]:
    cards = list(enumerate(CARD_NAMES))
    orders = [
        f"{n}: {short({g: o.goods.count(g) for g in GOOD_NAMES if g in o.goods})} ({o.points})"
        for n, o in enumerate(edition.orders, 1)
    ]
    return [
        Topic(
            "Picks",
            "How often each card is chosen.",
            True,
            [(name, PICKED + card, ALL_PICKS) for card, name in cards],
        ),
        Topic(
            "Picks that go out",
            "How often a chosen card is not sent home by a tie.",
            True,
            [(name, WENT_OUT + card, PICKED + card) for card, name in cards],
        ),
        Topic(
            "Points for a pick",
            "What a card adds to its owner's score. A night at home counts as 0.",
            False,
            [(name, GAINED + card, PICKED + card) for card, name in cards],
        ),
        Topic(
            "Thefts",
            "Goods that change hands through the thief.",
            False,
            [("in a game", THEFTS, GAMES), ("by a thief that goes out", THEFTS, WENT_OUT + THIEF)],
        ),
        Topic(
            "The first token",
            "Wins of the seats that start with the lowest and the highest tie token.",
            True,
            [
                ("lowest token", LOWEST_WINS, WHOLE_WINS),
                ("highest token", HIGHEST_WINS, WHOLE_WINS),
            ],
            has_par=True,
        ),
        Topic(
            "Orders delivered",
            "The share of games in which each order is delivered. Its points are in brackets.",
            True,
            [(name, DELIVERED + order, GAMES) for order, name in enumerate(orders)],
        ),
        Topic(
            "Orders that win",
            "When an order is delivered, how often that seat wins the game.",
            True,
            [(name, BY_WINNER + order, DELIVERED + order) for order, name in enumerate(orders)],
            has_par=True,
        ),
    ]


@compiled
def tally(before: State, after: State, seat: int, move: int, counts: Ints) -> None:
    if before.phase == DRAWING_TOKENS:
        for other in range(after.players):
            if after.tokens[other] < after.tokens[counts[LOWEST]] and after.tokens[other]:
                counts[LOWEST] = other
            if after.tokens[other] > after.tokens[counts[HIGHEST]]:
                counts[HIGHEST] = other
    elif before.phase == PICKS and after.phase != PICKS:
        for other in range(after.players):
            card = after.picks[other]
            counts[ALL_PICKS] += 1
            counts[PICKED + card] += 1
            counts[WENT_OUT + card] += after.drivers[card] == other
    elif STEAL <= move < DONE:
        counts[GAINED + before.picks[seat]] += score(after, seat) - score(before, seat)
        counts[THEFTS] += move < TAKE
    if after.phase == OVER:
        counts[WHOLE_WINS] += kernel.WHOLE_WIN
        counts[LOWEST_WINS] += round(kernel.WHOLE_WIN * kernel.share_of_win(after, counts[LOWEST]))
        counts[HIGHEST_WINS] += round(
            kernel.WHOLE_WIN * kernel.share_of_win(after, counts[HIGHEST])
        )
        for order in range(after.order_count):
            if after.holders[order] >= 0:
                counts[DELIVERED + order] += 1
                counts[BY_WINNER + order] += kernel.share_of_win(after, after.holders[order]) > 0
