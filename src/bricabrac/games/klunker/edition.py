"""What an edition of Klunker may change."""

from pathlib import Path
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from bricabrac.formats.edition import Edition, between, list_of, one_of, table_of
from bricabrac.games.klunker.state import KIND_NAMES, KINDS, RATES, STATE
from bricabrac.jit import Box


class KlunkerEdition(Edition):
    SPELLINGS = ("klunker",)
    FOLDER = Path(__file__).with_name("editions")

    hand_size: Annotated[int, between(1, 10)] = Field(description="Cards in a full hand: 1 to 10.")
    starting_money: Annotated[int, between(0, 5)] = Field(description="0 to 5, from the deck.")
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

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if self.stock == "when_empty" and self.passing == "any_time":
            raise ValueError(
                'stock = "when_empty" with passing = "any_time" lets a table do nothing for ever. '
                "Change one of them."
            )
        total, needed = sum(self.cards.values()), self.hand_size + self.starting_money
        if total < self.max_players * needed:
            raise ValueError(
                f"cards: {total} are too few. max_players × (hand_size + starting_money) "
                f"is {self.max_players * needed}."
            )
        return self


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
