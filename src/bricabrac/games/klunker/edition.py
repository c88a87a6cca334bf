"""What an edition of Klunker may change."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field

from bricabrac.formats.edition import Conflict, Edition
from bricabrac.formats.limits import between, list_of, one_of, table_of
from bricabrac.games.klunker.state import KIND_NAMES, KINDS, RATES, SET_SIZE, STATE
from bricabrac.jit import Box
from bricabrac.text.phrases import Phrase, phrase


class KlunkerEdition(Edition):
    SPELLINGS = ("klunker",)
    FOLDER = Path(__file__).with_name("editions")

    hand_size: Annotated[int, between(1, 10)] = Field(description="Cards in a full hand: 1 to 10.")
    starting_money: Annotated[int, between(0, 5)] = Field(
        description="Each player's first money, which is taken from the deck: 0 to 5."
    )
    payouts: Annotated[tuple[Annotated[int, between(1, 4)], ...], list_of(RATES, RATES)] = Field(
        description="Money for a set when the safe holds 1, 2, 3, or more kinds: 1 to 4 each."
    )
    always_full_price: Annotated[
        tuple[Annotated[str, one_of(*KIND_NAMES)], ...], list_of(0, KINDS)
    ] = Field(description="Kinds whose sets always pay the first of the payouts.")
    stock: Annotated[str, one_of("every_round", "when_empty")] = Field(
        description='When a card must go into the window: "every_round" or "when_empty".'
    )
    passing: Annotated[str, one_of("any_time", "empty_window")] = Field(
        description='Who may end the buying: anyone ("any_time"), or a seat with an "empty_window".'
    )
    cards: Annotated[dict[str, Annotated[int, between(0, 50)]], table_of(KIND_NAMES)] = Field(
        description="The deck: 0 to 50 of each kind."
    )

    def conflicts(self) -> Iterator[Conflict]:
        yield from super().conflicts()
        if self.stock == "when_empty" and self.passing == "any_time":
            yield Conflict(("stock", "passing"), phrase("klunker.conflict.endless"))
        total, each = sum(self.cards.values()), self.hand_size + self.starting_money
        if total < (needed := self.max_players * each):
            cause = phrase(
                "klunker.conflict.few_cards", n=total, players=self.max_players, each=each,
                needed=needed,
            )  # fmt: skip
            yield Conflict(("cards", "max_players", "hand_size", "starting_money"), cause)

    def doubts(self) -> Iterator[Phrase]:
        if max(self.cards.values()) < SET_SIZE:
            yield phrase("klunker.doubt.no_set", n=SET_SIZE)


def lay_out(edition: KlunkerEdition) -> Box:
    state = np.zeros(1, STATE)
    state["hand_size"] = edition.hand_size
    state["starting_money"] = edition.starting_money
    state["stock_every_round"] = edition.stock == "every_round"
    state["pass_any_time"] = edition.passing == "any_time"
    state["payouts"] = edition.payouts
    state["full_price"] = [kind in edition.always_full_price for kind in KIND_NAMES]
    state["cards"] = list(edition.cards.values())
    return state
