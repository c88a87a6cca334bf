"""The shapes of a table's state. `state_json.py` writes them."""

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

_UNRATED = """Why the game counts for no rating, or null if it counts.

- `lesson`: it is a first game.
- `record`: it was uploaded.
- `par`: only bots play.
- `friendly`: several people play outside a club.
- `branch`: it began in the middle of another game.
- `house_rules`: the edition is not built in.
- `not_chosen`: the club does not count the edition.
- `own_bot`: one of the bots was added by the server's host.
- `bot_failed`: a bot failed to move.
- `again`: the player has had this deal before.
- `hints`: a hint was used, or a club's table allows hints.
- `taken_back`: a turn was taken back.
- `alone`: fewer than two members of the club play."""
_UNEARNED = """By seat, why its person cannot gain rating from this game. Null if they can.

- `assisted`: a bot has moved for them.
- `handed_over`: a bot has moved for them in a game against bots alone, or at their own wish in a
  club. They rank behind everyone who played on.
- `absent`: they never came to this rematch."""


class Seated(TypedDict):
    table: Annotated[str, Field(description="The table's id.")]
    seat: Annotated[int, Field(description="Your seat, from 0.")]
    token: Annotated[
        str,
        Field(
            description="The seat's token. Send it as `Authorization: Bearer TOKEN`. A token that "
            "starts with `own.` works only beside the player's cookie."
        ),
    ]


class NextTable(TypedDict):
    table: Annotated[str, Field(description="The table's id.")]


class SeatState(TypedDict):
    id: Annotated[
        str | None,
        Field(
            description="Identifies the seat and its occupant. It stays the same if the seat "
            "moves up, and changes if the occupant does. Give it as `?id=` when you change or "
            "remove the seat."
        ),
    ]
    bot: Annotated[str | None, Field(description="The seat's bot. Null for a human seat.")]
    host: Annotated[bool, Field(description="Whether this seat's person is the table's host.")]
    stand_in: Annotated[bool, Field(description="Whether a bot is playing for this seat's person.")]


class LiveSeatState(SeatState):
    away_since: Annotated[
        float | None,
        Field(
            description="Since when this seat's person has been away. Null while they are present."
        ),
    ]


class SharedState(TypedDict):
    table: str
    game: str
    players: Annotated[
        list[str | None],
        Field(
            description="The names by seat, with null for a free seat. A name that was taken "
            "already has got a number."
        ),
    ]
    status: Status
    scores: Annotated[
        list[int] | None,
        Field(description="The scores by seat, as they stand. Null before the start."),
    ]
    edition: Annotated[
        EditionFacts | None,
        Field(
            description="The edition, before the start. After that it is null, and `view` has it."
        ),
    ]
    settings: Settings
    deadline: Annotated[
        float | None,
        Field(description="When the turn clock runs out. Null if no clock is running."),
    ]
    slow: Annotated[bool, Field(description="Whether the turn clock gives an hour or more.")]
    rematch: Annotated[
        str | None,
        Field(description="The id of the rematch, once there is one. Your token holds there too."),
    ]
    awaited: Annotated[
        list[int],
        Field(
            description="At a rematch, the seats that have not yet looked at the table or moved. "
            "No clock runs until this list is empty."
        ),
    ]
    deal: Annotated[
        str | None,
        Field(description="The id of the daily deal or challenge that is played here, if any."),
    ]
    rung: Annotated[
        int | None, Field(description="If this is a table of the ladder, its rung, from 1.")
    ]
    unrated: Annotated[Unrated | None, Field(description=_UNRATED)]
    abandoned: Annotated[
        list[int],
        Field(
            description="The seats whose people have left for good, in the order in which they "
            "left. They rank last, and the first to leave ranks lowest."
        ),
    ]
    unearned: Annotated[list[Unearned | None], Field(description=_UNEARNED)]
    can_take_back: Annotated[
        bool, Field(description="Whether the table's only person can take a turn back now.")
    ]
    first_game: Annotated[bool, Field(description="Whether this is a scripted teaching game.")]
    lesson: Annotated[
        Lesson | None,
        Field(description="In a first game, what to do on this turn. Otherwise null."),
    ]
    closer: Annotated[
        str | None,
        Field(
            description="The move that ends the current turn, such as `done`, if the turn can "
            "have several moves. Otherwise null."
        ),
    ]
    places: Annotated[
        list[int] | None,
        Field(description="At the end, each seat's place, from 1. Seats can share a place."),
    ]
    breakdown: Annotated[
        list[dict[str, int]] | None,
        Field(description="At the end, the parts that each seat's score is made of."),
    ]


class _Own(TypedDict):
    club: Annotated[str | None, Field(description="The id of the table's club, if it has one.")]
    code: Annotated[
        str | None,
        Field(
            description="The five-letter code of a table with friends, for "
            "`GET /api/codes/{code}`. Null unless you have a seat."
        ),
    ]
    seat: Annotated[int | None, Field(description="Your seat. Null for a spectator.")]
    turn: Annotated[
        int | None,
        Field(
            description="Send this with your next move. It counts your own seat's moves, so "
            "another seat's pick never makes it stale. A take-back adds one. Null for a "
            "spectator, and before the start."
        ),
    ]
    position: Annotated[
        int,
        Field(description="A counter that grows with every change of the table that you can see."),
    ]
    legal_moves: Annotated[
        list[str] | None,
        Field(
            description="The moves that you can make now. Empty if it is not your turn. Null for "
            "a spectator, and before the start."
        ),
    ]
    plan: Annotated[
        list[str], Field(description="The moves that you have lined up for your next turns.")
    ]
    dropped_plan: Annotated[
        list[str],
        Field(
            description="What was left of your plan, if your seat's last move was not from the "
            "plan. Your seat's next move empties this list."
        ),
    ]
    view: Annotated[
        ViewFacts | None,
        Field(
            description="What your seat knows of the game: a [KlunkerView](#KlunkerView) or a "
            "[FundstueckeView](#FundstueckeView). Null before the start."
        ),
    ]


class State(SharedState, _Own):
    """A table as one seat sees it, or as a spectator does."""

    seats: list[SeatState]


class LiveState(SharedState, _Own):
    """What the socket sends: a table's state, with its story and with who is present."""

    seats: list[LiveSeatState]
    grace: Annotated[
        float,
        Field(
            description="The grace period: for how many seconds a person must be away before the "
            "others may hand their seat to a bot."
        ),
    ]
    now: Annotated[float, Field(description="The server's time.")]
    story_from: Annotated[
        int,
        Field(
            description="How many phrases of the story come before this message's `story`. After "
            "a reconnect, you can skip the phrases that you already have. Send their number as "
            "`story_from` in your first message."
        ),
    ]
    story: Annotated[
        list[Phrase],
        Field(
            description="What has happened, as phrases such as "
            '`{"say": "klunker.cash", "seat": 1}`. Their texts are in `/web/locales/en.json` and '
            "`/web/games/{game}/locales/en.json`. A move that was made for a seat has `by`: "
            "`stand_in`, `clock`, `forced`, or `fallback` for a bot that failed. The story only "
            "grows: the phrase `table.take_back` voids every earlier phrase whose `line` is above "
            "its `to`."
        ),
    ]
