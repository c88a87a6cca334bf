"""A game's true state and its log. A match checks each move, and draws only when asked to."""

from array import array
from collections.abc import Callable, Sequence
from functools import cache
from numbers import Integral
from typing import NoReturn, Self

import numpy as np

from bricabrac.engine import kernel
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.scratch import new_scratch
from bricabrac.engine.steps import CHANCE, CHANCE_ACTS, SPECTATOR, split_step
from bricabrac.engine.view import Sight, View, scores_of, winners_of
from bricabrac.errors import BricabracError, IllegalMoveError, quote
from bricabrac.formats.edition import Edition
from bricabrac.formats.problems import refuse
from bricabrac.jit import Box, Ints, bind, clone, unpack
from bricabrac.text.phrases import Phrase, phrase, say, tidy

Draws = Callable[[], float]  # gives a number from 0 to 1 for each draw
DEFAULT_NAMES = ("North", "East", "South", "West", "Upstairs", "Downstairs")


def name_players(book: Rulebook, edition: Edition, players: object) -> tuple[str, ...]:
    if isinstance(players, list | tuple) and all(isinstance(name, str) for name in players):
        count, names = len(players), tuple(players)
    elif isinstance(players, Integral) and not isinstance(players, bool):
        count, names = int(players), DEFAULT_NAMES[: int(players)]
    else:
        raise refuse([phrase("refuse.no_players", value=quote(players))], BricabracError)
    if not edition.min_players <= count <= edition.max_players:
        low, high = edition.min_players, edition.max_players
        wanted = low if low == high else phrase("file.range", low=low, high=high)
        cause = phrase(
            "refuse.players", game=book.title, name=edition.name, wanted=wanted, n=quote(count)
        )
        raise refuse([cause], BricabracError)
    return names


class _Stepper:
    """The kernel's steps, bound to one game's types so that Numba does not dispatch each call."""

    def __init__(self, book: Rulebook) -> None:
        self._book, boxes = book, (np.zeros(1, book.state), new_scratch())
        self._laid_out: tuple[Edition | None, Box] = None, boxes[0]
        self.advance = bind(kernel.advance, *boxes, 0, 0)
        self.advance_by_chance = bind(kernel.advance_by_chance, *boxes, 0.0)

    def lay_out(self, edition: Edition) -> Box:
        """A fresh state for an edition. The latest is cached, as programs often reuse it."""
        last, state = self._laid_out
        if last is not edition:
            state = self._book.lay_out(edition)
            self._laid_out = edition, state
        return clone(state)

    def __reduce__(self) -> tuple[object, ...]:
        return _stepper_of, (self._book,)


@cache
def _stepper_of(book: Rulebook) -> _Stepper:
    return _Stepper(book)


class Match:
    __slots__ = (
        "_scratch",
        "_stepper",
        "book",
        "edition",
        "legal",
        "names",
        "state",
        "status",
        "steps",
        "to_move",
    )

    def __init__(self, book: Rulebook, edition: Edition, players: int | Sequence[str]) -> None:
        self.book, self.edition = book, edition
        self.names = name_players(book, edition, players)
        self._stepper = _stepper_of(book)
        self.state = self._stepper.lay_out(edition)
        self.state["players"] = len(self.names)
        kernel.restart(self.state)
        self.steps = array("h")
        self._scratch = new_scratch()
        self.refresh()

    @classmethod
    def of_sight(cls, sight: Sight) -> Self:
        """A match that holds only what a seat knows, to try that seat's own moves on."""
        match = object.__new__(cls)
        match.book, match.edition, match.names = sight.book, sight.edition, sight.names
        match._stepper = _stepper_of(sight.book)
        match.state, match._scratch = clone(sight.known), new_scratch()
        match.steps = array("h", sight.steps.tobytes())
        match.refresh()
        return match

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        for slot in self.__slots__:
            setattr(twin, slot, getattr(self, slot))
        twin.state, twin._scratch, twin.steps = (
            clone(self.state),
            clone(self._scratch),
            self.steps[:],
        )
        return twin

    def at(self, state: Box, steps: Ints) -> Self:
        """A copy at a position that compiled code has played to."""
        twin = self.copy()
        twin.state, twin.steps = clone(state), array("h", steps.tobytes())
        twin.refresh()
        return twin

    def __deepcopy__(self, _memo: object) -> Self:
        return self.copy()

    def rewound(self, lines: int = 0) -> "Match":
        """A copy of this match as it stood after the first `lines` lines of its log."""
        match = Match(self.book, self.edition, self.names)
        match.steps = self.steps[:lines]
        kernel.repeat_steps(match.state, np.frombuffer(match.steps, np.int16))
        match.refresh()
        return match

    def refresh(self) -> None:
        self.status = kernel.status(self.state, self._scratch, kernel.FIRST)
        self.to_move, self.legal = self.book.notation.turn(self.status)

    def legal_of(self, seat: int | None) -> dict[str, int]:
        """A seat's moves with their codes. `legal` has those of the first seat that is to move."""
        if seat is None or seat not in self.to_move:
            return {}
        if seat == self.to_move[0]:
            return self.legal
        return self.book.notation.turn(kernel.status(self.state, self._scratch, int(seat)))[1]

    @property
    def is_over(self) -> bool:
        return not self.status[0]

    @property
    def awaits_chance(self) -> bool:
        return self.status[0] == CHANCE_ACTS

    @property
    def is_sealed(self) -> bool:
        return kernel.read_turn(self.state, 0)[0]

    @property
    def is_forced(self) -> bool:
        """Whether everyone can see that the seat to move has no real choice."""
        previews, legal = self.book.previews, list(self.legal.values())
        return bool(previews and legal and previews.is_forced(self.state, legal))

    @property
    def closer(self) -> str | None:
        """The move that ends a run of moves, such as "done". None if the seat chooses just one."""
        previews = self.book.previews
        code = previews.closer(self.state) if previews and self.to_move else None
        return None if code is None else self.book.texts[code]

    def ends_turn(self, move: int) -> bool:
        return kernel.read_turn(self.state, move)[1]

    @property
    def scores(self) -> list[int]:
        return scores_of(self.state, len(self.names))

    @property
    def winners(self) -> list[int]:
        return winners_of(self.scores) if self.is_over else []

    @property
    def shares(self) -> list[float]:
        """Each seat's share of the win. All are 0 until the end."""
        winners = self.winners
        return [1 / len(winners) if seat in winners else 0.0 for seat in range(len(self.names))]

    @property
    def log(self) -> list[str]:
        return self.book.notation.write(self.steps)

    def moves_of(self, seat: int) -> list[str]:
        made = map(split_step, self.steps)
        return [self.book.texts[code] for mover, code in made if mover == seat]

    def draws(self) -> dict[int, float]:
        """What chance may draw now, with the probabilities."""
        scratch = unpack(self._scratch)
        count = scratch.count if self.awaits_chance else 0
        odds = scratch.weights[:count] / scratch.weights[:count].sum()
        return dict(zip(scratch.moves[:count].tolist(), odds.tolist(), strict=True))

    def step(self, seat: int, move: int) -> None:
        """Apply a move that is known to be legal."""
        notation = self.book.notation
        step, status = self._stepper.advance(self.state, self._scratch, seat, move)
        self.steps.append(step)
        self.status = status
        self.to_move, self.legal = notation.turns.get(status) or notation.turn(status)

    def repeat(self, step: int) -> None:
        self.step(*split_step(step))

    def play(self, seat: int, move: str) -> None:
        seat = self.check_seat(seat, IllegalMoveError)
        self.step(seat, self.check_move(seat, move))

    def settle(self, random: Draws) -> None:
        """Draw until a seat is to move or the game is over."""
        draw, status = self._stepper.advance_by_chance, self.status
        while status[0] == CHANCE_ACTS:
            step, status = draw(self.state, self._scratch, random())
            self.steps.append(step)
        self.status = status
        self.to_move, self.legal = self.book.notation.turn(status)

    def follow(self, line: str) -> None:
        """Apply one line of a log."""
        actor, _, move = tidy(line).partition(" ")
        if actor != "*":
            if not (actor.isascii() and actor.isdigit() and len(actor) < 3):
                self._refuse(phrase("refuse.no_actor"))
            self.play(int(actor), move)
        elif self.book.notation.codes.get(move) in self.draws():
            self.step(CHANCE, self.book.notation.codes[move])
        elif self.awaits_chance:
            possible = ", ".join(self.book.texts[code] for code in self.draws())
            self._refuse(phrase("refuse.no_such_draw", possible=possible))
        else:
            self._refuse(phrase("refuse.over" if self.is_over else "refuse.no_draw"))

    def sight(self, seat: int | None, with_log: bool = True) -> Sight:
        steps = np.frombuffer(self.steps[: None if with_log else 0], np.int16)
        known = np.zeros(1, self.book.state)
        kernel.look(self.state, SPECTATOR if seat is None else seat, known, steps)
        legal = tuple(self.legal_of(seat))
        return Sight(self.book, self.edition, self.names, seat, known, steps, self.to_move, legal)

    def view(self, seat: int | None) -> View:
        return self.book.view(self.sight(None if seat is None else self.check_seat(seat)))

    def check_seat(self, seat: object, error: type[BricabracError] = BricabracError) -> int:
        count = len(self.names)
        if isinstance(seat, bool) or not isinstance(seat, Integral) or not 0 <= int(seat) < count:
            raise refuse([phrase("refuse.seat_range", given=quote(seat), n=count - 1)], error)
        return int(seat)

    def why_not(self, seat: int, move: int) -> Phrase:
        return self.book.story.refuse(unpack(self.sight(seat).known), seat, move)

    def check_move(self, seat: int, move: object) -> int:
        if self.is_over:
            self._refuse(phrase("refuse.over"))
        if self.awaits_chance:
            self._refuse(phrase("refuse.draw_due"))
        if seat not in self.to_move:
            self._refuse(phrase("refuse.not_to_move", seat=seat, seats=list(self.to_move)))
        text, legal = tidy(move) if isinstance(move, str) else "", self.legal_of(seat)
        code = self.book.notation.codes.get(text, self.book.move_count)
        if code >= self.book.move_count:
            self._refuse(phrase("refuse.unknown", move=quote(move), legal=", ".join(legal)))
        if text not in legal:
            self._refuse(self.why_not(seat, code))
        return code

    def _refuse(self, reason: Phrase) -> NoReturn:
        raise IllegalMoveError(say(reason, self.names), reason)
