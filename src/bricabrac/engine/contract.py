"""All that a game provides. A game's package gathers its parts in a `Rulebook` named `BOOK`.

Each part is a module with the functions and constants that its protocol lists. `s` is the game's
state: a record that has the fields of `State` and the game's own. A move or a draw is a code, which
is the index of its text in `Rulebook.texts`.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from bricabrac.engine.effects import Effect, Trials
from bricabrac.engine.notation import Notation
from bricabrac.engine.scratch import Scratch
from bricabrac.formats.edition import Edition
from bricabrac.jit import Box, Floats, Int, Ints, Layout, Records
from bricabrac.text.phrases import Phrase

if TYPE_CHECKING:
    from bricabrac.engine.turn import Breaks, Turn
    from bricabrac.engine.view import View

S = TypeVar("S", contravariant=True)  # the game's state
R = TypeVar("R", contravariant=True)  # another record of the game: weights, inputs or observation


class State(Protocol):
    players: Int
    round: Int  # from 1
    phase: Int  # indexes the view's `_PHASES`, of which the last is "over"


class Rules(Protocol[S]):
    """The rules: required, and compiled. They may assume legal moves, since `Match` checks each."""

    def set_up(self, s: S) -> None:
        """Go back to the start of the game. The components and `players` stay."""

    def actors(self, s: S) -> int:
        """A bit for each seat that may move, or `CHANCE_ACTS`, or 0 when the game is over."""

    def list_moves(self, s: S, seat: int, scratch: Scratch) -> None:
        """Put the legal moves of a seat that is to move into `scratch`, in ascending order."""

    def list_draws(self, s: S, scratch: Scratch) -> None:
        """Put the outcomes that chance may draw into `scratch`, with their weights."""

    def apply(self, s: S, seat: int, move: int) -> None:
        """Make a legal move, or a draw."""

    def ends_turn(self, s: S, move: int) -> bool:
        """Whether this move, about to be made, completes a turn.

        This must be true for any move that is followed by a draw.
        """

    def score(self, s: S, seat: int) -> int:
        """The seat's score as it stands, from public facts alone. The highest score wins."""

    def is_sealed(self, s: S) -> bool:
        """Whether all seats now move at once, in secret."""

    def witness(self, s: S, seat: int, move: int) -> int:
        """The one seat that sees this step, or `NOBODY`, or `EVERYONE`."""

    def redact(self, s: S, move: int) -> int:
        """The code that the others see in place of a secret step."""

    def observe(self, s: S, seat: int, known: S) -> None:
        """Fill `known` with the public facts and the seat's own secrets. `SPECTATOR` has none."""


class Story(Protocol[S]):
    """The steps as phrases: required. It is never shown another seat's secrets.

    The game's `locales/<language>.json` has the texts of these phrases. It also has the text
    `<name>.in_brief`, which sums up the rules.
    """

    def narrate(self, before: S, after: S, seat: int, move: int) -> Iterable[Phrase]:
        """What a step did, as a spectator saw it."""

    def refuse(self, s: S, seat: int, move: int) -> Phrase:
        """Why the seat to move may not make this move."""

    def break_down(self, s: S, seat: int, story: Sequence[Phrase]) -> dict[str, int]:
        """A final score in named parts that add up to it."""


class Previews(Protocol):
    """Optional: help with a turn, from what the seat knows."""

    def advise(self, known: Box, seat: int) -> Mapping[str, object]:
        """What is at stake for the seat. The page knows the return type as `<Name>Stakes`."""

    def is_forced(self, known: Box, legal: Sequence[int]) -> bool:
        """Whether everyone can see that the seat has no real choice.

        If so, the first legal move may be made for the seat.
        """

    def closer(self, known: Box) -> int | None:
        """The move that ends a run of moves, such as "done". None if the seat chooses just one."""

    def line_up(self, known: Box, seat: int) -> bool:
        """Skip `known` to the seat's next turn, and return whether that was possible.

        It is possible only if nothing that happens before that turn can change the seat's moves.
        """


class Bot(Protocol[S, R]):
    """The heuristic bot: optional, and compiled. Without it, `random` is the only level.

    It also needs the files `bot/weights.json` and `bot/network.json`.
    """

    WEIGHTS: Layout

    def rate_moves(self, s: S, seat: int, scratch: Scratch, weights: R) -> None:
        """Give each move in `scratch` a rating, from what the seat knows.

        The move with the best rating is played. Where moves are sealed, ratings are the log odds of
        a mixed strategy.
        """

    def imagine(
        self, known: S, seat: int, steps: Ints, scratch: Scratch, worlds: Records, weights: R,
        networks: Box | None, reading: bool,
    ) -> None:  # fmt: skip
        """Fill `worlds` with whole states that fit what the seat has seen, drawn by their odds.

        `steps` is the seat's redacted log. Its secrets are filled in to fit the last world. With
        `reading`, a world is likelier if the rivals' moves made sense in it. The policy of
        `networks` judges those moves, or the heuristic does if there are no networks.
        """

    def describe(self, s: S, seat: int, features: Floats) -> None:
        """Fill in the network's 32 blank inputs with how this seat stands after a round."""


class CompiledExpert(Protocol[S, R]):
    """The compiled part of `Expert`. It fills in the blank `Inputs` of `bots/expert/inputs.py`."""

    def describe(self, s: S, seat: int, scratch: Scratch, inputs: R) -> None:
        """Fill in the seats' order, the position, and an option for each move in `scratch`.

        `s` is what the seat knows. If `scratch` has no moves, the seat need not be to move.
        """

    def describe_secrets(self, s: S, inputs: R) -> None:
        """Add the facts of the world `s` that the seat cannot see."""


class Expert(CompiledExpert[S, R], Protocol[S, R]):
    """The level `expert`: optional, and needs `Bot`. `training/self_play.py` makes its weights."""

    # The networks' inputs. Each is a record whose fields are all `Int`s.
    POSITION: Layout
    OPTION: Layout
    SECRETS: Layout
    BUDGET: int  # plain `expert` is `expert:BUDGET`

    def variant(self, dice: Random, /) -> dict[str, object]:
        """Random changes to `standard` that make an edition to train on, for 2 to 6 players."""

    def is_familiar(self, edition: Any, /) -> bool:
        """Whether an edition is as near to `standard` as the editions from `variant` are."""


class CompiledCoach(Protocol[S]):
    def tally(self, before: S, after: S, seat: int, move: int, counts: Ints) -> None:
        """Add one step of a simulation to its counters."""


class Coach(CompiledCoach[S], Protocol[S]):
    """Hints and reviews: optional, and needs `Bot`."""

    THEMES: Mapping[str, Breaks]  # what an effect may be about, each with its rule of thumb
    TRIFLE: float  # the least money or points that a reason mentions

    def effects(self, turns: Sequence[Turn[Any]], trials: Trials, /) -> Iterable[Effect]:
        """Every way in which two turns may differ. The better turn is first in both arguments."""

    def remarks(
        self, known: Box, seat: int, moves: Sequence[int], trials: Trials, /
    ) -> Iterable[Phrase]:
        """What is worth knowing about one turn by itself. `trials` are that turn's simulations."""


class Ratio(NamedTuple):
    label: str
    above: int  # the numerator's counter
    below: int  # the denominator's counter
    subject: Phrase | None = None  # names the ratio when a change is told. None is never told


class Topic(NamedTuple):
    title: str
    about: str
    is_share: bool
    ratios: list[Ratio]
    has_par: bool = False  # the ratios are win rates, to be compared with a fair share


class CompiledLab(Protocol[S, R]):
    def tally(self, before: S, after: S, seat: int, move: int, counts: Ints) -> None:
        """Add one step to a game's counters."""

    def encode(self, s: S, seat: int, o: R) -> None:
        """Fill in a blank observation from what the seat knows."""


class Lab(CompiledLab[S, R], Protocol[S, R]):
    """The game's own measures and its observation: optional.

    Without it, a report has only the measures that all games share, and there are no environments.
    """

    OBSERVATION: Layout

    def topics(self, edition: Any, /) -> list[Topic]:
        """What a report says of an edition: ratios of the counters."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Rulebook:
    module: str  # the package that holds `BOOK`
    title: str
    edition: type[Edition]  # names the game, and the folder that has `standard.toml`
    lay_out: Callable[[Any], Box]  # makes a state that holds an edition's components
    view: type[View]
    texts: tuple[str, ...]  # by code: the seats' moves, then draws, then redacted steps
    move_count: int  # how many of the texts are seats' moves
    rules: Rules[Any]
    story: Story[Any]
    previews: Previews | None = None
    bot: Bot[Any, Any] | None = None
    expert: Expert[Any, Any] | None = None
    coach: Coach[Any] | None = None
    lab: Lab[Any, Any] | None = None
    page: Path | None = None  # has `index.js`, which exports a `Game` of web/types.js, and CSS
    constants: Mapping[str, int] | None = None  # numbers from the rules that the page needs

    @property
    def name(self) -> str:
        return self.edition.SPELLINGS[0]

    @property
    def folder(self) -> Path:
        return Path(sys.modules[self.module].__file__ or "").parent

    @cached_property
    def state(self) -> Layout:
        return self.lay_out(self.edition.built_in("standard")).dtype

    @cached_property
    def notation(self) -> Notation:
        return Notation(self.texts)
