"""The steps by which a turn of Fundstücke leads to an order, or keeps a rival from one."""

from collections.abc import Iterator, Sequence

from bricabrac.engine.effects import (
    NEXT_ROUND,
    OFTENER,
    THIS_ROUND,
    Effect,
    Trials,
    certain,
    change_in,
    link,
)
from bricabrac.engine.pair import Pair
from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.engine.turn import Turn
from bricabrac.engine.view import sight_of
from bricabrac.games.fundstuecke.coach.counters import BEATEN, CARD, LOOT, WENT_OUT
from bricabrac.games.fundstuecke.coach.reach import would_fill
from bricabrac.games.fundstuecke.rules import goods_lacking
from bricabrac.games.fundstuecke.state import OPEN, PICKS, STEALING, THIEF, State
from bricabrac.games.fundstuecke.view import FundstueckeView
from bricabrac.jit import Box, Floats, Ints, unpack
from bricabrac.text.phrases import Phrase, phrase

# A rival is taken to be after the same orders if the better turn costs it more points than this.
LESS_EARNED = 2


def said(effect: str, **facts: object) -> Phrase:
    return phrase(f"fundstuecke.effect.{effect}", **facts)


class FundstueckePair(Pair):
    """Two turns of Fundstücke. Each `to_` method yields the steps that may lead to one gain."""

    def __init__(self, turns: Sequence[Turn[FundstueckeView]], trials: Trials) -> None:
        super().__init__(turns, trials)
        self._known = sight_of(turns[0].before).known
        self.s: State = unpack(self._known)
        orders = self.s.open_orders[: self.s.open_count].tolist()
        self.open_orders = [(order, int(self.s.points[order])) for order in orders]

    def wins(self, seat: int, order: int) -> Ints:
        won: Ints = self.trials.ends["holders"][..., order] == seat
        return won

    def _afters(self, order: int) -> list[Box]:
        """The state after each turn. Empty for picks, or if either turn delivers the order."""
        if self.s.phase == PICKS:
            return []
        afters = [sight_of(turn.after).known for turn in self.turns]
        return afters if all(after["holders"][0, order] == OPEN for after in afters) else []

    def _lacking(self, afters: Sequence[Box], seat: int, order: int) -> Floats:
        return certain(self.trials, [goods_lacking(after[0], seat, order) for after in afters])

    def _goes_first(self, rival: int) -> Effect:
        both_out = self.count(WENT_OUT + self.seat) * self.count(WENT_OUT + rival) > 0
        first = both_out & (self.count(CARD + self.seat) < self.count(CARD + rival))
        return link(said("first", other=rival), "orders", first, 0.9)

    def _beaten(self, loser: int, winner: int) -> Ints:
        return self.count(BEATEN + loser * MAX_SEATS + winner) > 0

    def _sends_home(self, rival: int) -> Effect:
        return link(said("sent_home", other=rival), "denying", self._beaten(rival, self.seat), 1.2)

    def _to_going_out(self) -> Iterator[Effect]:
        if self.s.phase == PICKS:
            went_out = self.count(WENT_OUT + self.seat) > 0
            ties = [
                link(said("beaten", other=rival), "ties", self._beaten(self.seat, rival), -1)
                for rival in self.rivals
            ]
            yield link(said("goes_out"), "ties", went_out, 1)._replace(details=ties)

    def to_own_orders(self) -> Iterator[Effect]:
        yield from self._to_going_out()
        for rival in self.rivals if self.s.phase == PICKS else ():
            if change_in(self.trials.ends["earned"][..., THIS_ROUND, rival]) < -LESS_EARNED:
                yield from (self._sends_home(rival), self._goes_first(rival))

    def to_stock(self) -> Iterator[Effect]:
        yield from self._to_going_out()
        loot = self.trials.counts[..., LOOT + self.seat : LOOT + MAX_SEATS * MAX_SEATS : MAX_SEATS]
        yield link(said("losses"), "thief", loot.sum(-1), -0.08)

    def to_token(self) -> Iterator[Effect]:
        """How next round's tie changes the seat's token. This round's ties are told elsewhere."""
        tokens = self.trials.ends["tokens"][..., self.seat]
        change = tokens[..., NEXT_ROUND] - tokens[..., THIS_ROUND]
        yield link(said("token_next"), "token", change < 0, 1)
        yield link(said("token_spent"), "token", change > 0, -1)

    def to_own_order(self, order: int) -> Iterator[Effect]:
        if afters := self._afters(order):
            lacking = self._lacking(afters, self.seat, order)
            yield link(said("lacks", order=order + 1), "orders", lacking, -1)
        if self.s.phase == PICKS:
            yield from self._only_fetches(order)
            yield from self._to_going_out()
            for rival in self.rivals:
                if change_in(self.wins(rival, order)) < -OFTENER:
                    yield from (self._sends_home(rival), self._goes_first(rival))

    def _fetches(self, side: int, order: int) -> bool:
        """Whether a pick could fetch all that the seat lacks for an order.

        `side` is 0 for the better pick, and 1 for the worse.
        """
        s, known, seat = self.s, self._known, self.seat
        card, lacking = self._card(side), goods_lacking(known[0], seat, order)
        if card != THIEF:
            return lacking <= card and would_fill(known, seat, order, s.pile)
        with_rivals = s.stocks[self.rivals].sum(0, s.pile.dtype)
        return lacking < s.players - 1 and would_fill(known, seat, order, with_rivals)

    def _card(self, side: int) -> int:
        return int(self.turns[side].objects_of("pick")[0])

    def _only_fetches(self, order: int) -> Iterator[Effect]:
        """Why only the better card can fetch what the seat lacks for an order."""
        if self._fetches(0, order) and not self._fetches(1, order):
            card, lacking = self._card(1), goods_lacking(self._known[0], self.seat, order)
            why = "in_pile" if card == THIEF else "too_small" if lacking > card else "with_rivals"
            name = phrase(f"fundstuecke.move.pick.{card}")
            text = said(why, order=order + 1, card=name, lacking=lacking)
            yield link(text, "orders", certain(self.trials, [True, False]), 2)

    def to_rivals_score(self, rival: int) -> Iterator[Effect]:
        if self.s.phase == PICKS:
            yield from (self._sends_home(rival), self._goes_first(rival))
        loot = self.count(LOOT + self.seat * MAX_SEATS + rival)
        yield link(said("loot", other=rival), "denying", loot, 0.1)

    def to_rivals_order(self, rival: int, order: int) -> Iterator[Effect]:
        facts = {"other": rival, "order": order + 1}
        if not (afters := self._afters(order)):
            yield from self.to_rivals_score(rival)
        elif self.s.phase == STEALING:
            yield link(said("robbed", **facts), "denying", self._lacking(afters, rival, order), 1)
        else:
            fills = [would_fill(after, rival, order, after["pile"][0]) for after in afters]
            yield link(said("blocked", **facts), "denying", certain(self.trials, fills), -1)
