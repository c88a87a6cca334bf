"""All that a game provides. Its package gathers the parts in a `Rulebook`, named `BOOK`.

Each part is a module that has what its protocol lists. `s` is the game's state: a record with
the fields of `State` among its own. Moves and draws are codes, which index `Rulebook.texts`.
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
R = TypeVar("R", contravariant=True)  # its weights, or its observation


class State(Protocol):
    players: Int
    round: Int  # from 1
    phase: Int  # indexes the view's `_PHASES`, of which the last is "over"


class Rules(Protocol[S]):
    """Required, and compiled. Nothing here checks a move: `Match` does."""

    def set_up(self, s: S) -> None:
        """Go back to the start of the game. The components and `players` stay."""

    def actors(self, s: S) -> int:
        """A bit for each seat that may move, or `CHANCE_ACTS`, or 0 when the game is over."""

    def list_moves(self, s: S, seat: int, scratch: Scratch) -> None:
        """Offer the legal moves of a seat that is to move, in ascending order."""

    def list_draws(self, s: S, scratch: Scratch) -> None:
        """Offer the outcomes that chance may draw, with their weights."""

    def apply(self, s: S, seat: int, move: int) -> None:
        """Make a legal move, or a draw."""

    def ends_turn(self, s: S, move: int) -> bool:
        """Whether this move, about to be made, completes a turn. One that a draw follows must."""

    def score(self, s: S, seat: int) -> int:
        """As it stands, from public facts. The highest wins."""

    def is_sealed(self, s: S) -> bool:
        """Whether all seats now move at once, in secret."""

    def witness(self, s: S, seat: int, move: int) -> int:
        """The one seat that sees this step, or `NOBODY`, or `EVERYONE`."""

    def redact(self, s: S, move: int) -> int:
        """The code that the others see in place of a secret step."""

    def observe(self, s: S, seat: int, known: S) -> None:
        """Fill `known` with the public facts and the seat's own secrets. `SPECTATOR` has none."""


class Story(Protocol[S]):
    """Required. It sees no other seat's secrets.

    `locales/<language>.json` words its phrases, and `<name>.in_brief`.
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
        """What is at stake. The page gets the annotated return type as `<Name>Stakes`."""

    def is_forced(self, known: Box, legal: Sequence[int]) -> bool:
        """Whether everyone can see that the first legal move is as good as the only one."""

    def closer(self, known: Box) -> int | None:
        """The move that closes a run of moves, or None where one move is all there is to choose."""

    def line_up(self, known: Box, seat: int) -> bool:
        """Skip to the seat's next turn if nothing before it can change its moves, and say so."""


class Bot(Protocol[S, R]):
    """Optional, and compiled. It needs `bot/weights.json` and `bot/network.json` too.

    Without it, `random` is the only level.
    """

    WEIGHTS: Layout

    def rate_moves(self, s: S, seat: int, scratch: Scratch, weights: R) -> None:
        """Give each offered move a rating, from what the seat knows.

        The best is played. Where moves are sealed, ratings are the log odds of a mixed strategy.
        """

    def imagine(
        self, known: S, seat: int, steps: Ints, scratch: Scratch, worlds: Records, weights: R,
        networks: Box | None, reading: bool,
    ) -> None:  # fmt: skip
        """Fill `worlds` with whole states that fit what the seat has seen, as likely as they are.

        `steps` is the seat's redacted log. Its secrets are filled in to fit the last world.
        With `reading`, worlds in which the rivals' moves made sense are the more likely. That is
        judged by the policy of `networks`, or else by the heuristic.
        """

    def describe(self, s: S, seat: int, features: Floats) -> None:
        """Fill in the network's 32 blank inputs with how this seat stands after a round."""


class CompiledExpert(Protocol[S, R]):
    """Its record is the `Inputs` of `bots/expert/inputs.py`, which starts blank."""

    def describe(self, s: S, seat: int, scratch: Scratch, inputs: R) -> None:
        """Fill in the seats' order, the position, and an option for each move on offer.

        `s` is what the seat knows. It need not be to move, if nothing is on offer.
        """

    def describe_secrets(self, s: S, inputs: R) -> None:
        """Add what the seat cannot see of this world."""


class Expert(CompiledExpert[S, R], Protocol[S, R]):
    """Optional, and needs the bot. `training/self_play.py` makes the weights in `expert/`."""

    # The networks' inputs. Each is a record whose fields are all `Int`s.
    POSITION: Layout
    OPTION: Layout
    SECRETS: Layout
    BUDGET: int  # plain `expert` is `expert:BUDGET`

    def variant(self, dice: Random, /) -> dict[str, object]:
        """Changes to `standard` that make an edition to train on, for 2 to 6 players."""

    def is_familiar(self, edition: Any, /) -> bool:
        """Whether an edition is as near to `standard` as those variants are."""


class CompiledCoach(Protocol[S]):
    def tally(self, before: S, after: S, seat: int, move: int, counts: Ints) -> None:
        """Add one step of a simulation to its counters."""


class Coach(CompiledCoach[S], Protocol[S]):
    """Optional, and needs the bot. Without it there are no hints and no reviews."""

    THEMES: Mapping[str, Breaks]  # what an effect may be about, each with its rule of thumb
    TRIFLE: float  # in money or points. What is worth less is no part of a reason

    def effects(self, turns: Sequence[Turn[Any]], trials: Trials, /) -> Iterable[Effect]:
        """All that may tell two turns apart. The better is first, in `trials` too."""

    def remarks(
        self, known: Box, seat: int, moves: Sequence[int], trials: Trials, /
    ) -> Iterable[Phrase]:
        """What is worth knowing of a turn by itself. `trials` are its own."""


class Ratio(NamedTuple):
    label: str
    above: int  # the counter above the line
    below: int
    subject: Phrase | None = None  # of a sentence that says how it changes, if one may


class Topic(NamedTuple):
    title: str
    about: str
    is_share: bool
    ratios: list[Ratio]
    has_par: bool = False  # these are win rates, to be held against a fair share


class CompiledLab(Protocol[S, R]):
    def tally(self, before: S, after: S, seat: int, move: int, counts: Ints) -> None:
        """Add one step to a game's counters."""

    def encode(self, s: S, seat: int, o: R) -> None:
        """Fill in a blank observation from what the seat knows."""


class Lab(CompiledLab[S, R], Protocol[S, R]):
    """Optional. Without it, a report has only what all games share, and there are no adapters."""

    OBSERVATION: Layout

    def topics(self, edition: Any, /) -> list[Topic]:
        """What a report says of an edition: ratios of the counters."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Rulebook:
    module: str  # the package that holds `BOOK`
    title: str
    edition: type[Edition]  # names the game, and the folder that has `standard.toml`
    lay_out: Callable[[Any], Box]  # an edition's components as a state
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
    constants: Mapping[str, int] | None = None  # of the rules, for the page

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
