"""What an edition of Fundstücke may change."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field

from bricabrac.formats.edition import Edition, Part
from bricabrac.formats.limits import between, list_of, one_of, table_of, yes_or_no
from bricabrac.games.fundstuecke.state import CAMERA, GOOD_NAMES, MAX_ORDERS, STATE
from bricabrac.jit import Box
from bricabrac.text.phrases import Phrase, phrase

Points = Annotated[int, between(0, 999)]


class Order(Part):
    goods: Annotated[tuple[Annotated[str, one_of(*GOOD_NAMES)], ...], list_of(1, 8)]
    points: Points


class FundstueckeEdition(Edition):
    SPELLINGS = ("fundstuecke", "fundstucke")
    FOLDER = Path(__file__).with_name("editions")

    goods_per_player: Annotated[int, between(1, 4)] = Field(
        description="Orders are revealed until the pile has this many goods for each seat: 1 to 4."
    )
    reveal: Annotated[str, one_of("when_short", "every_round")] = Field(
        description='When a round reveals an order: "when_short" or "every_round".'
    )
    thief_robs: Annotated[str, one_of("anyone", "collectors")] = Field(
        description='Whom the thief may rob: "anyone", or "collectors", whose vehicle went out.'
    )
    thief_rests: Annotated[bool, yes_or_no()] = Field(
        False, description="true or false: whether a seat cannot pick the thief twice running."
    )
    orders: Annotated[tuple[Order, ...], list_of(1, MAX_ORDERS)] = Field(
        description="1 to 60 orders of 1 to 8 goods, for 0 to 999 points.\n"
        "The built-in editions have a stand-in deck. If you own the game, type its cards here."
    )
    bag: Annotated[dict[str, Annotated[int, between(0, 50)]], table_of(GOOD_NAMES)] = Field(
        description="The goods in the bag: 0 to 50 of each."
    )
    values: Annotated[dict[str, Points], table_of(GOOD_NAMES)] = Field(
        description="What a good in stock scores at the end: 0 to 999."
    )

    def doubts(self) -> Iterator[Phrase]:
        camera = GOOD_NAMES[CAMERA]
        if not any(self.bag.values()):
            yield phrase("fundstuecke.doubt.empty_bag")
            return
        for number, order in enumerate(self.orders, 1):
            wants = Counter(order.goods)
            cameras = wants.pop(camera, 0) + (wants - Counter(self.bag)).total()
            if cameras > self.bag[camera]:
                yield phrase("fundstuecke.doubt.dead_order", card=number)


def lay_out(edition: FundstueckeEdition) -> Box:
    state = np.zeros(1, STATE)
    count = len(edition.orders)
    state["goods_per_player"] = edition.goods_per_player
    state["reveal_every_round"] = edition.reveal == "every_round"
    state["robs_anyone"] = edition.thief_robs == "anyone"
    state["thief_rests"] = edition.thief_rests
    state["order_count"] = count
    state["goods"] = list(edition.bag.values())
    state["values"] = list(edition.values.values())
    state["points"][0, :count] = [order.points for order in edition.orders]
    state["wants"][0, :count] = [[o.goods.count(g) for g in GOOD_NAMES] for o in edition.orders]
    return state
