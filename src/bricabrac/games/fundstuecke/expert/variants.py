"""The editions of Fundstücke that the networks are trained on. Each range includes its ends."""

from random import Random

from bricabrac.games.fundstuecke.edition import FundstueckeEdition
from bricabrac.games.fundstuecke.state import CAMERA, GOOD_NAMES

GOODS_PER_PLAYER, ORDERS, ORDER_SIZE = (1, 3), (12, 36), (1, 6)
COPIES, CAMERAS, VALUE = (6, 12), (0, 5), (0, 6)
GAIN_A_GOOD = (0, 5)
WARES = GOOD_NAMES[:CAMERA]
RULES: dict[str, tuple[object, ...]] = {
    "reveal": ("when_short", "every_round"),
    "thief_robs": ("anyone", "collectors"),
    "thief_rests": (False, True),
}
# The edition keys that training varies. Any other key must have its default for an edition to be
# familiar, since a default means the rules as they were before that key was added.
LEARNED_KEYS = {"goods_per_player", "orders", "bag", "values", *RULES}


def variant(dice: Random) -> dict[str, object]:
    changes: dict[str, object] = {key: dice.choice(names) for key, names in RULES.items()}
    values = dict(FundstueckeEdition.built_in("standard").values)
    if dice.random() < 0.3:
        changes["goods_per_player"] = dice.randint(*GOODS_PER_PLAYER)
    if dice.random() < 0.4:
        wares = {good: dice.randint(*COPIES) for good in WARES}
        changes["bag"] = wares | {GOOD_NAMES[CAMERA]: dice.randint(*CAMERAS)}
    if dice.random() < 0.3:
        changes["values"] = values = {good: dice.randint(*VALUE) for good in GOOD_NAMES}
    if "values" in changes or dice.random() < 0.7:
        changes["orders"] = _deck(dice, values)
    return changes


def _deck(dice: Random, values: dict[str, int]) -> list[dict[str, object]]:
    largest, usual = dice.randint(3, ORDER_SIZE[1]), dice.uniform(1, 3)
    growth, spread = dice.uniform(0, 0.3), dice.uniform(0, 1)
    odds = [1] * len(WARES) + [dice.choice([0, 0, 0.2])]
    orders: list[dict[str, object]] = []
    for _ in range(dice.randint(*ORDERS)):
        goods = dice.choices(GOOD_NAMES, odds, k=dice.randint(ORDER_SIZE[0], largest))
        each = min(usual + growth * len(goods) + dice.uniform(-spread, spread), GAIN_A_GOOD[1])
        points = sum(values[good] for good in goods) + round(each * len(goods))
        orders.append({"goods": goods, "points": points})
    return orders


def is_familiar(edition: FundstueckeEdition) -> bool:
    numbers: list[tuple[float, tuple[int, int]]] = [
        (edition.goods_per_player, GOODS_PER_PLAYER),
        (len(edition.orders), ORDERS),
        (edition.bag[GOOD_NAMES[CAMERA]], CAMERAS),
        *((edition.bag[good], COPIES) for good in WARES),
        *((value, VALUE) for value in edition.values.values()),
    ]
    for order in edition.orders:
        gain = order.points - sum(edition.values[good] for good in order.goods)
        numbers += [(len(order.goods), ORDER_SIZE), (gain / len(order.goods), GAIN_A_GOOD)]
    return (
        edition.own_keys() <= LEARNED_KEYS
        and all(getattr(edition, key) in names for key, names in RULES.items())
        and all(least <= number <= most for number, (least, most) in numbers)
    )
