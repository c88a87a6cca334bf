"""What a report says of Klunker."""

from bricabrac.engine.contract import Ratio, Topic
from bricabrac.engine.measures import GAMES
from bricabrac.formats.edition import Edition
from bricabrac.games.klunker.rules import payout
from bricabrac.games.klunker.state import (
    BANK,
    BUY,
    BUYING,
    KEEP,
    KIND_NAMES,
    KINDS,
    PASS,
    SET_SIZE,
    State,
)
from bricabrac.jit import Ints, compiled
from bricabrac.text.phrases import phrase

SETS, PHASES, CUT_SHORT, CUT_AT_ONCE, BOUGHT, TAKEN_BACK, PAYING = range(1, 8)
OF_KIND = PAYING + SET_SIZE


def topics(_edition: Edition) -> list[Topic]:
    paying = [
        Ratio(f"{n} money", PAYING + n - 1, SETS, phrase("klunker.measure.paying", n=n))
        for n in range(SET_SIZE, 0, -1)
    ]
    cashed = [
        Ratio(name, OF_KIND + kind, GAMES, phrase("klunker.measure.sets_of", item=name))
        for kind, name in enumerate(KIND_NAMES)
    ]
    return [
        Topic(
            "What a set pays",
            "Of all sets that were cashed, the share that paid each amount.",
            True,
            paying,
        ),
        Topic(
            "Sets cashed",
            "How many sets of each kind the whole table cashes in a game.",
            False,
            [*cashed, Ratio("all", SETS, GAMES, phrase("klunker.measure.sets"))],
        ),
        Topic(
            "Purchases",
            "How many windows go into a safe in a game.",
            False,
            [
                Ratio("from a rival", BOUGHT, GAMES, phrase("klunker.measure.sold")),
                Ratio("one's own", TAKEN_BACK, GAMES, phrase("klunker.measure.taken_back")),
            ],
        ),
        Topic(
            "Buying cut short",
            "The share of rounds in which a pass took a turn to buy from someone else.",
            True,
            [
                Ratio("by anyone", CUT_SHORT, PHASES, phrase("klunker.measure.cut_short")),
                Ratio("by the first buyer", CUT_AT_ONCE, PHASES),
            ],
        ),
    ]


@compiled
def tally(before: State, after: State, seat: int, move: int, counts: Ints) -> None:
    if not KEEP <= move < BANK:
        return
    counts[PHASES] += before.phase == BUYING and before.purchases == 0
    if move == PASS:
        counts[CUT_SHORT] += before.phase == BUYING and before.purchases < before.players - 1
        counts[CUT_AT_ONCE] += before.phase == BUYING and before.purchases == 0
        return
    if move >= BUY:
        counts[TAKEN_BACK if move - BUY == seat else BOUGHT] += 1
    kinds = 0
    for kind in range(KINDS):
        kinds += before.safes[seat, kind] + arrived(before, move, kind) > 0
    for kind in range(KINDS):
        gone = before.safes[seat, kind] + arrived(before, move, kind) - after.safes[seat, kind]
        for _ in range(gone // SET_SIZE):
            counts[SETS] += 1
            counts[OF_KIND + kind] += 1
            counts[PAYING + payout(before, kind, kinds) - 1] += 1


@compiled
def arrived(before: State, move: int, kind: int) -> int:
    return int(before.windows[move - BUY, kind] if move >= BUY else move - KEEP == kind)
