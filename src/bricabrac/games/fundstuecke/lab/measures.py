"""What a report says of Fundstücke."""

from bricabrac.engine import kernel
from bricabrac.engine.contract import Ratio, Topic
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
from bricabrac.text.phrases import phrase

ALL_PICKS, THEFTS, WHOLE_WINS, LOWEST_WINS, HIGHEST_WINS, LOWEST, HIGHEST, PICKED = range(1, 9)
WENT_OUT = PICKED + CARDS
GAINED = WENT_OUT + CARDS
DELIVERED = GAINED + CARDS
BY_WINNER = DELIVERED + MAX_ORDERS
DELIVERIES = BY_WINNER + MAX_ORDERS
# The counters LOWEST and HIGHEST count nothing: they hold the seats that drew those tokens.
CARD_NAMES = ("thief", *(f"vehicle {card}" for card in range(1, CARDS)))


def topics(edition: FundstueckeEdition) -> list[Topic]:
    def by_card(key: str, above: int, below: int, below_by_card: bool = True) -> list[Ratio]:
        cards = [phrase("fundstuecke.measure.vehicle", n=card) for card in range(CARDS)]
        cards[THIEF] = phrase("fundstuecke.measure.thief")
        return [
            Ratio(name, above + n, below + n * below_by_card, phrase(key, card=cards[n]))
            for n, name in enumerate(CARD_NAMES)
        ]

    orders = [
        f"{n}: {short({g: o.goods.count(g) for g in GOOD_NAMES if g in o.goods})} ({o.points})"
        for n, o in enumerate(edition.orders, 1)
    ]
    return [
        Topic(
            "Picks",
            "How often each card is chosen.",
            True,
            by_card("fundstuecke.measure.picked", PICKED, ALL_PICKS, below_by_card=False),
        ),
        Topic(
            "Picks that go out",
            "How often a chosen card is not sent home by a tie.",
            True,
            by_card("fundstuecke.measure.went_out", WENT_OUT, PICKED),
        ),
        Topic(
            "Points for a pick",
            "What a card adds to its owner's score. A night at home counts as 0.",
            False,
            by_card("fundstuecke.measure.gained", GAINED, PICKED),
        ),
        Topic(
            "Thefts",
            "Goods that change hands through the thief.",
            False,
            [
                Ratio("in a game", THEFTS, GAMES, phrase("fundstuecke.measure.thefts")),
                Ratio(
                    "by a thief that goes out",
                    THEFTS,
                    WENT_OUT + THIEF,
                    phrase("fundstuecke.measure.haul"),
                ),
            ],
        ),
        Topic(
            "The first token",
            "Wins of the seats that start with the lowest and the highest tie token.",
            True,
            [
                Ratio(
                    "lowest token", LOWEST_WINS, WHOLE_WINS, phrase("fundstuecke.measure.lowest")
                ),
                Ratio(
                    "highest token", HIGHEST_WINS, WHOLE_WINS, phrase("fundstuecke.measure.highest")
                ),
            ],
            has_par=True,
        ),
        Topic(
            "Deliveries",
            "How many orders the whole table delivers.",
            False,
            [Ratio("in a game", DELIVERIES, GAMES, phrase("fundstuecke.measure.deliveries"))],
        ),
        Topic(
            "Orders delivered",
            "The share of games in which each order is delivered. Its points are in brackets.",
            True,
            [Ratio(name, DELIVERED + order, GAMES) for order, name in enumerate(orders)],
        ),
        Topic(
            "Orders that win",
            "When an order is delivered, how often that seat wins the game.",
            True,
            [
                Ratio(name, BY_WINNER + order, DELIVERED + order)
                for order, name in enumerate(orders)
            ],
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
                counts[DELIVERIES] += 1
                counts[DELIVERED + order] += 1
                counts[BY_WINNER + order] += kernel.share_of_win(after, after.holders[order]) > 0
