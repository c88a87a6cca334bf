"""What is stored of a table. Old entries are read again, so a key never changes its meaning."""

from typing import Annotated, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, TypeAdapter

from bricabrac.bots.levels import LEVELS
from bricabrac.coach.first_game import Script
from bricabrac.server.keys import Digest

# Who moved for a seat. `fallback` is a built-in bot that moved in place of a bot that failed.
Mover = Literal["bot", "fallback", "stand_in", "clock", "forced", "plan"]
FailureKind = Literal["late", "crashed", "illegal", "missing"]


def _is_absent(value: object) -> bool:
    return value is None or value is False or value == ()


class Stored(BaseModel):
    model_config = ConfigDict(
        frozen=True, serialize_by_alias=True, json_schema_serialization_defaults_required=True
    )


class Seat(Stored):
    name: str | None = None
    bot: str | None = None
    bot_name: str | None = Field(default=None, exclude_if=_is_absent)  # for a rival or a par bot
    digest: Digest | None = Field(
        default=None, validation_alias=AliasChoices("token", "digest"), serialization_alias="token"
    )
    host: bool = False
    stand_in: bool = False
    id: str | None = Field(default=None, exclude_if=_is_absent)  # given by the table
    erased: bool = Field(default=False, exclude_if=_is_absent)  # its owner has deleted themselves

    @property
    def is_free(self) -> bool:
        return self.name is None and self.bot is None

    @property
    def has_own_bot(self) -> bool:
        """Whether the seat's bot is one that the server's host has added."""
        return self.bot is not None and self.bot not in LEVELS and not self.bot_name


class Settings(Stored):
    clock: float | None = Field(
        default=None, description="Seconds for each turn. Null means no clock."
    )
    hints: bool = Field(default=False, description="Whether seats may ask for hints.")
    auto_start: bool = Field(
        default=True, description="Whether the game starts as soon as no seat is free."
    )
    auto_forced: bool = Field(
        default=False,
        description="Whether the server moves for a person who plainly has no choice.",
    )


class Term(Stored):
    """A deal's id, and the time until which it can be begun and its draws must stay hidden."""

    id: str
    until: float


class Deal(Term):
    """What makes the draws and the bots' moves alike at every table that plays this deal."""

    seed: str
    draws: tuple[str, ...] = ()  # for a challenge, the draws of the game that it comes from
    again: bool = False  # whether this table's player has played the deal before


class _Entry(Stored):
    at: float = 0  # the time, which the hub sets as it stores the entry


class _Choosing(_Entry):
    """An entry that chooses a table's edition."""

    saved: str | None = Field(default=None, exclude_if=_is_absent)  # the id of a saved edition
    # Whether the club counts this edition. None if the club has not chosen: then the built-in
    # editions count.
    counts: bool | None = Field(default=None, exclude_if=lambda counts: counts is None)


class Open(_Choosing):
    kind: Literal["open"] = "open"
    game: str
    edition: dict[str, object]
    seats: tuple[Seat, ...]
    settings: Settings
    closed: bool = False  # an uploaded record, which nobody plays on
    awaited: tuple[int, ...] = ()  # at a rematch, the seats whose owners have not come yet
    # A first game's script. It is stored whole, so that the table outlasts a change to the lessons.
    script: Script | None = Field(default=None, exclude_if=_is_absent)
    club: str | None = Field(default=None, exclude_if=_is_absent)
    code: str | None = Field(default=None, exclude_if=_is_absent)  # of its evening
    deal: Deal | None = Field(default=None, exclude_if=_is_absent)
    rung: int | None = Field(default=None, exclude_if=_is_absent)  # of the ladder, from 1
    branch: bool = Field(default=False, exclude_if=_is_absent)
    # The deals whose draws this branch would give away.
    hides: tuple[Term, ...] = Field(default=(), exclude_if=_is_absent)


class Arrange(_Choosing):
    kind: Literal["arrange"] = "arrange"
    seats: tuple[Seat, ...]
    settings: Settings
    edition: dict[str, object] | None = Field(default=None, exclude_if=_is_absent)


class Start(_Entry):
    kind: Literal["start"] = "start"
    lines: list[str]


class Moves(_Entry):
    """One seat's moves, and the draws that followed them."""

    kind: Literal["moves"] = "moves"
    lines: list[str]
    by: Mover | None = Field(default=None, exclude_if=_is_absent)
    fault: FailureKind | None = Field(default=None, exclude_if=_is_absent)


class Plan(_Entry):
    """A line-up: moves for the seat's next turns. It replaces any before it, and is secret."""

    kind: Literal["plan"] = "plan"
    seat: int
    moves: tuple[str, ...]


class TakeBack(_Entry):
    """The game returns to the point at which its log had `lines` lines."""

    kind: Literal["take_back"] = "take_back"
    seat: int
    lines: int


class Chat(_Entry):
    kind: Literal["chat"] = "chat"
    seat: int
    text: str  # empty once its author has deleted themselves


class Hint(_Entry):
    kind: Literal["hint"] = "hint"
    seat: int


class StandIn(_Entry):
    kind: Literal["stand_in"] = "stand_in"
    seat: int
    by: int
    on: bool


class Abandon(_Entry):
    """A bot has the seat for good. If no person is left, the game ends there."""

    kind: Literal["abandon"] = "abandon"
    seat: int


class Arrive(_Entry):
    kind: Literal["arrive"] = "arrive"
    seat: int


class Release(_Entry):
    """The seat's owner gives it up. Under its new digest it has no owner, and no first key."""

    kind: Literal["release"] = "release"
    seat: int
    digest: Digest
    erased: bool = Field(default=False, exclude_if=_is_absent)  # see `Seat.erased`


class Rematch(_Entry):
    kind: Literal["rematch"] = "rematch"
    table: str


class Challenge(_Entry):
    """The game's draws are on offer as a deal, to be played from this seat."""

    kind: Literal["challenge"] = "challenge"
    id: str
    seat: int
    until: float


Aside = (
    Open | Arrange | Plan | Chat | Hint | StandIn | Abandon | Arrive | Release | Rematch | Challenge
)
Entry = Start | Moves | TakeBack | Aside
ENTRY: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="kind")])
