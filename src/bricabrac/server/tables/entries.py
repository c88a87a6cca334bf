"""What is stored of a table. Old entries are read again, so a key never changes its meaning."""

from typing import Annotated, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, TypeAdapter

from bricabrac.bots.levels import LEVELS
from bricabrac.coach.first_game import Script
from bricabrac.server.keys import Digest

# Who moved for a seat. A `fallback` is the move of a built-in bot, for one that failed.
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
    bot_name: str | None = Field(default=None, exclude_if=_is_absent)  # a rival's, or par's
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
        """One that the host has added."""
        return self.bot is not None and self.bot not in LEVELS and not self.bot_name


class Settings(Stored):
    clock: float | None = None
    hints: bool = False
    auto_start: bool = True
    auto_forced: bool = False


class Term(Stored):
    """A deal that others may begin until some time, and whose draws must be kept from them."""

    id: str
    until: float


class Deal(Term):
    """Draws and bots' moves that are alike at each table that has them."""

    seed: str
    draws: tuple[str, ...] = ()  # those of the game that a challenge comes from
    again: bool = False  # its player has had it before


class _Entry(Stored):
    at: float = 0  # which the hub sets as it stores the entry


class _Choosing(_Entry):
    """An entry that chooses a table's edition."""

    saved: str | None = Field(default=None, exclude_if=_is_absent)  # the id of a saved edition
    # Whether the club counts it. Unless the club has chosen, the built-in editions count.
    counts: bool | None = Field(default=None, exclude_if=lambda counts: counts is None)


class Open(_Choosing):
    kind: Literal["open"] = "open"
    game: str
    edition: dict[str, object]
    seats: tuple[Seat, ...]
    settings: Settings
    closed: bool = False  # an uploaded record, which nobody plays on
    awaited: tuple[int, ...] = ()  # the seats of a rematch whose owners have not seen it
    # Of a first game. It is stored whole, so that the table outlasts a change to the lessons.
    script: Script | None = Field(default=None, exclude_if=_is_absent)
    club: str | None = Field(default=None, exclude_if=_is_absent)
    code: str | None = Field(default=None, exclude_if=_is_absent)  # of its evening
    deal: Deal | None = Field(default=None, exclude_if=_is_absent)
    rung: int | None = Field(default=None, exclude_if=_is_absent)  # of the ladder, from 1
    branch: bool = Field(default=False, exclude_if=_is_absent)
    hides: tuple[Term, ...] = Field(default=(), exclude_if=_is_absent)  # what a branch would show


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
    """A line-up: moves for the seat's next turns, in place of any before. Only it knows of them."""

    kind: Literal["plan"] = "plan"
    seat: int
    moves: tuple[str, ...]


class TakeBack(_Entry):
    """The game goes back to where its log had so many lines."""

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
    """The seat's owner gives it up. With another digest, it is nobody's and has no first key."""

    kind: Literal["release"] = "release"
    seat: int
    digest: Digest
    erased: bool = Field(default=False, exclude_if=_is_absent)  # as for a `Seat`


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
