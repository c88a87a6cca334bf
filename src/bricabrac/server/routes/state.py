"""A table as one caller is told of it: the shapes. `state_json` writes them."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.coach.first_game import Lesson
from bricabrac.engine.view import ViewFacts
from bricabrac.formats.edition import EditionFacts
from bricabrac.server.tables.entries import Settings
from bricabrac.server.tables.ranking import Unearned, Unrated
from bricabrac.server.tables.table import Status
from bricabrac.text.phrases import Phrase


class Seated(TypedDict):
    table: str
    seat: int
    token: str


class NextTable(TypedDict):
    table: str


class SeatState(TypedDict):
    id: Annotated[str | None, Field(description="Changes with its occupant, not its place.")]
    bot: str | None
    host: bool
    stand_in: bool


class LiveSeatState(SeatState):
    away_since: Annotated[float | None, Field(description="Null while they are here.")]


class SharedState(TypedDict):
    table: str
    game: str
    players: Annotated[list[str | None], Field(description="Names; null for a free seat.")]
    status: Status
    scores: list[int] | None
    edition: Annotated[EditionFacts | None, Field(description="Until the view holds it.")]
    settings: Settings
    deadline: Annotated[float | None, Field(description="When the turn clock runs out.")]
    slow: Annotated[bool, Field(description="Whether the clock gives an hour or more.")]
    rematch: Annotated[str | None, Field(description="The next table. The tokens hold there.")]
    awaited: Annotated[list[int], Field(description="Seats that have not come to a rematch yet.")]
    deal: Annotated[str | None, Field(description="The id of its daily deal or challenge.")]
    rung: Annotated[int | None, Field(description="Which table of the ladder it is, from 1.")]
    unrated: Annotated[Unrated | None, Field(description="Why it counts for no rating.")]
    abandoned: Annotated[list[int], Field(description="Seats that rank last, the first lowest.")]
    unearned: Annotated[
        list[Unearned | None], Field(description="By seat, why its owner gains nothing from it.")
    ]
    can_take_back: Annotated[bool, Field(description="Whether its one person can, just now.")]
    first_game: Annotated[bool, Field(description="Whether it follows a script.")]
    lesson: Annotated[Lesson | None, Field(description="In a first game, on the learner's turn.")]
    closer: Annotated[
        str | None,
        Field(description="The move that closes a run of moves. Null where one move is a turn."),
    ]
    places: Annotated[list[int] | None, Field(description="At the end, from 1.")]
    breakdown: Annotated[
        list[dict[str, int]] | None, Field(description="At the end, each seat's score in parts.")
    ]


class _Own(TypedDict):
    club: str | None
    code: Annotated[str | None, Field(description="At a table with friends, for the seated.")]
    seat: int | None
    turn: Annotated[int | None, Field(description="Counts the seat's moves, and take-backs.")]
    position: Annotated[int, Field(description="Grows with every change that the caller can see.")]
    legal_moves: list[str] | None
    plan: Annotated[list[str], Field(description="The moves that this seat has lined up.")]
    dropped_plan: Annotated[
        list[str], Field(description="What was left of them, if its last move was another.")
    ]
    view: ViewFacts | None


class State(SharedState, _Own):
    seats: list[SeatState]


class LiveState(SharedState, _Own):
    """What the socket sends."""

    seats: list[LiveSeatState]
    grace: Annotated[float, Field(description="Seconds of absence before a bot may step in.")]
    now: Annotated[float, Field(description="The server's time.")]
    story_from: Annotated[int, Field(description="How many phrases are left out.")]
    story: list[Phrase]
