"""What a seat knows in Klunker."""

from bricabrac.engine.drawing import columns, seat_label, short
from bricabrac.engine.view import View
from bricabrac.games.klunker.state import KIND_NAMES, PHASE_NAMES, State
from bricabrac.text.phrases import Pile, numbered, pile, printable


class KlunkerView(View):
    """What a seat knows in Klunker, in addition to the attributes of every `View`.

    Most lists have one value for each seat, as in `view.safes[seat]`. Cards are given as
    `{kind: count}`, without zeros. The kinds, in order, are tiara, earring, ring, bracelet,
    monocle, stud and necklace. A seat's score is its money.

    The phases are "windows", "safes", "buying" and "over".

    Example:
        >>> import bricabrac
        >>> view = bricabrac.new_game("klunker", 4, seed=7).view(0)
        >>> view.hand
        {'tiara': 1, 'earring': 1, 'ring': 1, 'bracelet': 1, 'stud': 2}
        >>> view.hand_sizes, view.deck_size
        ([6, 6, 6, 6], 66)
    """

    _PHASES = PHASE_NAMES
    _KEYS = (
        *View._KEYS,
        *("hand", "hand_sizes", "windows", "safes", "deck_size", "start_seat", "buyers"),
        *("cards_needed", "deck_is_short"),
    )
    _SECRET_KEYS = ("hand",)
    _state: State

    @property
    def hand(self) -> Pile | None:
        """The cards in this seat's hand, or None for a spectator."""
        return None if self.seat is None else pile(KIND_NAMES, self._state.hands[self.seat])

    @property
    def hand_sizes(self) -> list[int]:
        """The number of cards in each seat's hand."""
        return list(self._state.hand_sizes[: self._state.players].tolist())

    @property
    def windows(self) -> list[Pile]:
        """The cards in each seat's shop window."""
        return [pile(KIND_NAMES, cards) for cards in self._state.windows[: self._state.players]]

    @property
    def safes(self) -> list[Pile]:
        """The cards in each seat's safe."""
        return [pile(KIND_NAMES, cards) for cards in self._state.safes[: self._state.players]]

    @property
    def deck_size(self) -> int:
        """The number of cards in the deck."""
        return self._state.deck_size

    @property
    def cards_needed(self) -> int:
        """The number of cards that the next deal would take from the deck, as the hands stand."""
        return self._state.hand_size * self._state.players - sum(self.hand_sizes)

    @property
    def deck_is_short(self) -> bool:
        """Whether the game ends after this round, unless cards go back into the deck."""
        return self.deck_size < self.cards_needed

    @property
    def start_seat(self) -> int:
        """The seat that starts this round."""
        return self._state.start_seat

    @property
    def buyers(self) -> list[int]:
        """The buying order so far: the seats that have passed in this round's safes phase."""
        return list(self._state.buyers[: self._state.passes].tolist())

    def __str__(self) -> str:
        facts = zip(self.scores, self.hand_sizes, self.windows, self.safes, strict=True)
        rows = [
            (seat_label(self, seat), money, hand, short(window), short(safe))
            for seat, (money, hand, window, safe) in enumerate(facts)
        ]
        lines = [
            f"Klunker, round {self.round}: {self.phase}. "
            f"Deck: {self.deck_size}, and the next deal needs {self.cards_needed}.",
            *columns([("", "money", "hand", "window", "safe"), *rows]),
        ]
        if self.buyers:
            names = numbered(self.players, 0)
            lines.append("Buying order: " + ", ".join(printable(names[b]) for b in self.buyers))
        if self.hand is not None:
            lines.append(f"Your hand: {short(self.hand)}")
        return "\n".join(lines)
