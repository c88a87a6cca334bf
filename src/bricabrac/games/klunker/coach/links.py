"""The steps by which a turn of Klunker leads to a set, or keeps a rival from one."""

from collections.abc import Iterator, Sequence

import numpy as np

from bricabrac.engine.effects import OFTENER, THIS_ROUND, Effect, Trials, certain, change_in, link
from bricabrac.engine.pair import Pair
from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.engine.turn import Turn
from bricabrac.engine.view import sight_of
from bricabrac.games.klunker.coach import counters
from bricabrac.games.klunker.state import BUYING, KIND_NAMES, KINDS, RATES, SET_SIZE, WINDOWS, State
from bricabrac.games.klunker.view import KlunkerView
from bricabrac.jit import Ints, unpack
from bricabrac.text.phrases import Phrase, Pile, phrase, pile

MOST_OF_IT = 0.6  # a cause is named if it explains this share of a rival's lost chance at a window


def said(effect: str, **facts: object) -> Phrase:
    return phrase(f"klunker.effect.{effect}", **facts)


def kinds_of(kind: int) -> Phrase:
    return phrase(f"item.{KIND_NAMES[kind]}", n=2)


class KlunkerPair(Pair):
    """Two turns of Klunker. Each `to_` method yields the steps that may lead to one gain."""

    def __init__(self, turns: Sequence[Turn[KlunkerView]], trials: Trials) -> None:
        super().__init__(turns, trials)
        self.s: State = unpack(sight_of(turns[0].before).known)
        self.afters: list[State] = [unpack(sight_of(turn.after).known) for turn in turns]

    def by_kind(self, counter: int, seat: int) -> Ints:
        return self.trials.counts[..., counter + seat * KINDS :][..., :KINDS]

    def bought(self, buyer: int, seller: int) -> Ints:
        return self.trials.counts[..., counters.BOUGHT + buyer * MAX_SEATS + seller]

    def _gets(self, buyer: int, seller: int, kind: int | None) -> Ints:
        """By turn and simulation: whether the buyer gets the seller's window in this round.

        The window counts only if it has this kind, or with None for `kind`, any card.
        """
        window = self.afters[0].windows[seller]
        has_it = window.any() if kind is None else window[kind] > 0
        return np.asarray((self.bought(buyer, seller)[..., THIS_ROUND] > 0) & has_it)

    def _window_of(self, seller: int) -> Phrase:
        return said("own_window") if seller == self.seat else said("window_of", other=seller)

    def _before(self, rival: int) -> Iterator[Effect]:
        """The link that the seat buys before a rival.

        It is given only if the cause is plain to see: the better turn closes the safe, or leaves
        fewer cards to put in.
        """
        better, worse = (
            0 if after.has_passed[self.seat] else 1 + after.hand_sizes[self.seat]
            for after in self.afters
        )
        if better < worse and not self.s.has_passed[rival]:
            sooner = self.count(counters.PLACE + self.seat) < self.count(counters.PLACE + rival)
            why = "before" if better else "closed_before"
            yield link(said(why, other=rival), "queue", sooner, 1)

    def held(self, kind: int) -> Effect:
        """The link that the seat holds more cards toward a set of a kind.

        If a window would complete that set after the better turn only, the link names the window.
        """
        in_hand = self.s.phase == WINDOWS
        now, was = counts = [
            int(after.safes[self.seat, kind] + in_hand * after.hands[self.seat, kind])
            for after in self.afters
        ]
        better, worse = (after.windows[:, kind] for after in self.afters)
        sellers = [
            seller
            for seller in range(self.s.players)
            if was + worse[seller] < SET_SIZE <= now + better[seller] and now < SET_SIZE
        ]
        facts = {"kinds": kinds_of(kind), "where": said("with_hand" if in_hand else "in_safe")}
        text = said("held", **facts)
        if sellers:
            seller = max(sellers, key=lambda each: change_in(self.bought(self.seat, each)))
            text = said("matched", **facts, window=self._window_of(seller))
        is_cashed = self.afters[1].paid_out[kind] > self.s.paid_out[kind]  # by the worse turn
        return link(text, "sets", certain(self.trials, counts), 0 if is_cashed else 1)

    def _to_a_window(self, kind: int | None) -> Iterator[Effect]:
        if self.s.phase == BUYING or self.afters[0].money[self.seat] > self.s.money[self.seat]:
            return  # the turn itself buys, or cashes a set
        for seller in range(self.s.players):
            if change_in(got := self._gets(self.seat, seller, kind)) > OFTENER:
                for rival in self.rivals:
                    yield from self._before(rival)
                window, cards = self._window_of(seller), self._wanted(seller, kind)
                text = said("window", window=window, items=cards)
                yield link(text, "queue", got, 3)._replace(move=f"buy {seller}")

    def _wanted(self, seller: int, kind: int | None) -> Pile:
        """The cards to name in a window: those that complete a set, and those of `kind`.

        If the window has no such cards, all its cards are named.
        """
        window, safe = self.afters[0].windows[seller], self.afters[0].safes[self.seat]
        wanted = window * ((safe + window >= SET_SIZE) | (np.arange(KINDS) == kind))
        return pile(KIND_NAMES, wanted if wanted.any() else window)

    def to_own_set(self, kind: int) -> Iterator[Effect]:
        yield (held := self.held(kind))
        if "window" not in held.said:
            yield from self._to_a_window(kind)

    def to_own_sets(self) -> Iterator[Effect]:
        yield from self._to_a_window(None)
        cut = self.s.full_price == 0  # the kinds that pay less when the safe holds other kinds
        paid, sets = (
            self.by_kind(counter, self.seat)[..., cut].sum(-1)
            for counter in (counters.PAID, counters.SETS)
        )
        kinds = (self.trials.ends["safes"][..., THIS_ROUND, self.seat, :] > 0).sum(-1)
        if change_in(kinds) < OFTENER:
            yield link(said("rate"), "tidy", paid, 0.4)._replace(per=sets)

    def to_rivals_set(self, rival: int, kind: int | None) -> Iterator[Effect]:
        if self.s.phase == WINDOWS and kind is not None:
            yield from self._offer(rival, kind)
        for seller in range(self.s.players):
            if change_in(got := self._gets(rival, seller, kind)) < -OFTENER:
                yield from self._before(rival)
                yield self._misses(rival, seller, got)

    def _misses(self, rival: int, seller: int, got: Ints) -> Effect:
        """The link that a rival gets a window less often, with the cause if one stands out."""
        most = MOST_OF_IT * abs(change_in(got))
        has_turn = self.count(counters.BUYING_TURNS + rival) > 0
        taken = self.bought(self.seat, seller)[..., THIS_ROUND] > 0
        named = {rival: said("their_window"), self.seat: said("your_window")}
        window = named.get(seller) or self._window_of(seller)
        if change_in(has_turn) < -most:
            return link(said("rival_turn", other=rival), "denying", has_turn, -2)
        if change_in(taken) > most and seller != rival:
            text = said("taken", other=rival, window=window)
            return link(text, "denying", taken, 2)._replace(move=f"buy {seller}")
        return link(said("rival_window", other=rival, window=window), "denying", got, -2)

    def _offer(self, rival: int, kind: int) -> Iterator[Effect]:
        """The links by which the better turn makes the seat's window worth less to a rival."""
        windows = [after.windows[self.seat] for after in self.afters]
        offered = certain(self.trials, [window[kind] for window in windows])
        yield link(said("offered", kinds=kinds_of(kind)), "denying", offered, -3)
        kinds = [((window + self.s.safes[rival]) > 0).sum() for window in windows]
        cuts_price = kinds[1] < RATES and not self.s.full_price[kind]
        if cuts_price and change_in(self._gets(rival, self.seat, kind)) < -OFTENER:
            yield link(said("mixed", other=rival), "denying", certain(self.trials, kinds), 2)
