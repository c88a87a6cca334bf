"""The editions of Klunker that the networks are trained on. Each range includes its ends."""

from collections.abc import Mapping
from random import Random

from bricabrac.games.klunker.edition import KlunkerEdition
from bricabrac.games.klunker.state import KIND_NAMES, RATES

HAND_SIZE, STARTING_MONEY, COPIES, PRECIOUS_KINDS = (4, 8), (0, 3), (8, 20), (0, 2)
RULES = (
    {"stock": "every_round", "passing": "any_time"},
    {"stock": "every_round", "passing": "empty_window"},
    {"stock": "when_empty", "passing": "empty_window"},
)
# The edition keys that training varies. Any other key must have its default for an edition to be
# familiar, since a default means the rules as they were before that key was added.
LEARNED_KEYS = {"hand_size", "starting_money", "payouts", "always_full_price", "cards", *RULES[0]}


def variant(dice: Random) -> dict[str, object]:
    payouts = [dice.randint(3, 4), *(dice.randint(1, 4) for _ in range(RATES - 1))]
    usual = dice.randint(COPIES[0] + 2, COPIES[1] - 2)
    changes: list[dict[str, object]] = [
        {"hand_size": dice.randint(*HAND_SIZE)},
        {"starting_money": dice.randint(*STARTING_MONEY)},
        {"payouts": sorted(payouts, reverse=True)},
        {"always_full_price": dice.sample(KIND_NAMES, dice.randint(*PRECIOUS_KINDS))},
        {"cards": {kind: usual + dice.randint(-2, 2) for kind in KIND_NAMES}},
        {"cards": {kind: dice.randint(*COPIES) for kind in KIND_NAMES}},
    ]
    chosen: list[Mapping[str, object]] = [dice.choice(RULES)]
    chosen += dice.sample(changes, dice.randint(0, len(changes)))
    return {key: value for change in chosen for key, value in change.items()}


def is_familiar(edition: KlunkerEdition) -> bool:
    numbers = [
        (edition.hand_size, HAND_SIZE),
        (edition.starting_money, STARTING_MONEY),
        (len(set(edition.always_full_price)), PRECIOUS_KINDS),
        *((copies, COPIES) for copies in edition.cards.values()),
    ]
    payouts = list(edition.payouts)
    falling = payouts[0] >= 3 and payouts == sorted(payouts, reverse=True)
    return (
        edition.own_keys() <= LEARNED_KEYS
        and {key: getattr(edition, key) for key in RULES[0]} in RULES
        and falling
        and all(least <= number <= most for number, (least, most) in numbers)
    )
