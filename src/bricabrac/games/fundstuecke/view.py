"""What a seat knows in Fundstücke."""

from bricabrac.engine.drawing import columns, seat_label, short
from bricabrac.engine.view import View
from bricabrac.games.fundstuecke.state import GOOD_NAMES, NONE, OPEN, PHASE_NAMES, State
from bricabrac.text.phrases import Pile, pile


class FundstueckeView(View):
    """What a seat knows in Fundstücke, in addition to the attributes of every `View`.

    Most lists have one value for each seat, as in `view.stocks[seat]`. Goods are given as
    `{good: count}`, without zeros. The goods, in order, are couch, chair, clock, radio and camera.
    Orders count from 1, so order `n` is `view.edition["orders"][n - 1]`. A seat's score is the
    points of its orders plus the values of its goods.

    The phases are "picks", "thief", "vehicles" and "over".

    Example:
        >>> import bricabrac
        >>> game = bricabrac.new_game("fundstuecke", 3, seed=7)
        >>> game.play(0, "pick 2")
        >>> game.view(0).picks, game.view(1).picks
        ([2, None, None], [None, None, None])
        >>> game.view(0).pile
        {'couch': 2, 'chair': 3, 'clock': 2, 'radio': 2}
    """

    _PHASES = PHASE_NAMES
    _KEYS = (
        *View._KEYS,
        *("pile", "bag", "stocks", "tokens", "open_orders", "won_orders", "orders_left", "picks"),
        *("went_out", "room", "resting"),
    )
    _SECRET_KEYS = ("picks",)
    _state: State

    @property
    def bag(self) -> Pile:
        """The goods in the bag."""
        return pile(GOOD_NAMES, self._state.bag)

    @property
    def stocks(self) -> list[Pile]:
        """The goods that each seat holds."""
        return [pile(GOOD_NAMES, goods) for goods in self._state.stocks[: self._state.players]]

    @property
    def pile(self) -> Pile:
        """The goods in the pile, from which the vehicles load."""
        return pile(GOOD_NAMES, self._state.pile)

    @property
    def tokens(self) -> list[int]:
        """Each seat's tie token, from 1 to 6. Among equal picks, the lowest token goes out."""
        return list(self._state.tokens[: self._state.players].tolist())

    @property
    def open_orders(self) -> list[int]:
        """The numbers of the orders that have been revealed and not yet delivered."""
        return self._orders_with(OPEN)

    @property
    def won_orders(self) -> list[list[int]]:
        """The numbers of the orders that each seat has delivered."""
        return [self._orders_with(seat) for seat in range(self._state.players)]

    @property
    def orders_left(self) -> int:
        """How many orders have not been revealed yet."""
        return self._state.orders_left

    @property
    def picks(self) -> list[int | None]:
        """Each seat's card in this round, or None while the card is secret or not yet picked."""
        cards = self._state.sealed[: self._state.players].tolist()
        return [None if card == NONE else card for card in cards]

    @property
    def went_out(self) -> list[int]:
        """The seats that act in this round, in their order. Empty until the picks are revealed."""
        return [seat for seat in self._state.drivers.tolist() if seat != NONE]

    @property
    def room(self) -> int:
        """How many more goods the seat in turn may steal or load."""
        return self._state.room

    @property
    def resting(self) -> list[int]:
        """The seats that cannot pick the thief in this round."""
        return [seat for seat in range(self._state.players) if self._state.resting >> seat & 1]

    def _orders_with(self, holder: int) -> list[int]:
        holders = self._state.holders[: self._state.order_count].tolist()
        return [order for order, place in enumerate(holders, 1) if place == holder]

    def _card(self, seat: int) -> str:
        card = self.picks[seat]
        if card is None:
            mark = "-" if seat in self.to_move else "?"
            return f"{mark} (thief rests)" if seat in self.resting else mark
        home = self.went_out and seat not in self.went_out
        return f"{card or 'thief'}{' (home)' if home else ''}"

    def __str__(self) -> str:
        s = self._state
        orders = [
            (f"  order {n}", f"{s.points[n - 1]} points", short(pile(GOOD_NAMES, s.wants[n - 1])))
            for n in self.open_orders
        ]
        facts = zip(self.scores, self.tokens, self.stocks, strict=True)
        rows = [
            (seat_label(self, seat), score, token, self._card(seat), short(stock))
            for seat, (score, token, stock) in enumerate(facts)
        ]
        return "\n".join(
            [
                f"Fundstücke, round {self.round}: {self.phase}. Orders left: {self.orders_left}.",
                *columns(orders),
                f"Pile: {short(self.pile)}",
                *columns([("", "score", "token", "card", "stock"), *rows]),
            ]
        )
