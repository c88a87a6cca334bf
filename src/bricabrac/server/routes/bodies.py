"""What requests carry."""

from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    Base64Bytes,
    BaseModel,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    model_validator,
)
from pydantic_core import PydanticCustomError

from bricabrac.server.config import MAX_CHAT, MAX_NAME
from bricabrac.server.players.puzzle_answers import PuzzleAnswer
from bricabrac.server.tables.entries import Settings
from bricabrac.text.phrases import printable

WEEK = 7 * 24 * 3600


def _plain(text: str) -> str:
    if not text.split():
        raise PydanticCustomError("string_too_short", "must not be empty")
    return printable(" ".join(text.split()))


Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_plain)]
Word = Annotated[str, Field(max_length=100)]
Id = Annotated[str, Field(pattern=r"^[a-z2-7]{24}$")]
Key = Annotated[str, Field(min_length=1, max_length=200)]
Count = Annotated[StrictInt, Field(ge=0, le=1_000_000)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Rules(Body):
    edition: Word | dict[str, object] | None = Field(
        None,
        description="The name of a built-in edition or of one that the server's host offers, "
        "the id of a saved edition, or an edition as an object. It is never a file's path. A "
        "new table gets `standard`, or its club's choice, unless you give this.",
    )
    clock: float | None = Field(
        None,
        ge=1,
        le=WEEK,
        description="Seconds for each turn, from 1 up to a week. When they run out, a bot "
        "makes that turn. Null means no clock.",
    )
    hints: StrictBool = Field(
        False,
        description="Whether seats may ask for hints. Unless you give this, a new table has "
        "hints only if it has just one human seat.",
    )
    auto_start: StrictBool = Field(
        True,
        description="Whether the game starts as soon as no seat is free. A new table does "
        "that unless you give false.",
    )
    auto_forced: StrictBool = Field(
        False,
        description="Whether the server moves for a person who plainly has no choice. This is "
        "off at a new table unless you give true.",
    )

    def laid_over(self, settings: Settings) -> Settings:
        """A copy of `settings`, changed by the fields that this request gave."""
        given = self.model_dump(include=set(Settings.model_fields), exclude_unset=True)
        return settings.model_copy(update=given)


class NewTable(Rules):
    game: Word = Field(description="The game's name, such as `klunker` or `fundstuecke`.")
    name: Name = Field(description="Your name at the table.")
    seats: list[Word] = Field(
        max_length=20,
        description="Who plays each seat, including yours. Each is `human`, a bot level, a "
        "rival's `id`, or a bot that the server's host has added. The levels are `random`, "
        "`easy`, `normal`, `hard` and `expert`, without the `:N` of the Python API.",
    )
    club: Id | None = Field(
        None, description="The id of one of your clubs. Only its members can then see the table."
    )


class AnEdition(Body):
    game: Word
    edition: dict[str, object] = Field(
        description="The edition's keys and values. See `GET /api/editions/keys/{game}`."
    )


class EditionDraft(AnEdition):
    edition: dict[str, object] = Field(default={}, description="The edition's keys and values.")
    edition_file: Base64Bytes | None = Field(
        None, description="A TOML file in Base64, to check in place of `edition`."
    )


class NewEdition(AnEdition):
    club: Id | None = Field(
        None, description="The id of one of your clubs, whose members are then offered the edition."
    )


class ChangedEdition(NewEdition):
    version: Count = Field(description="The `version` of the saved edition that you started from.")


class EditionsOfClub(Body):
    counted: list[Word] = Field(
        max_length=100,
        description="The editions whose games count in the standings. Give a saved edition's "
        "id, and any other edition's name.",
    )
    first: Word | None = Field(
        None, description="The name or id of the edition that a new table starts with."
    )


class EditionTrial(AnEdition):
    base: Word = Field(
        default="standard",
        description="The built-in edition to compare with. It is `standard` unless given.",
    )
    players: Count | None = Field(
        default=None, description="How many bots play. The edition's usual number unless given."
    )


class FirstGame(Body):
    game: Word
    name: Name = Field(description="Your name at the table.")


class Join(Body):
    name: Name = Field(description="Your name at the table.")
    key: Key | None = Field(
        None,
        description="A secret that you make up. If you join again with the same key, you get "
        "the same seat and token.",
    )


class SeatKind(Body):
    kind: Word = Field(
        description="`human` for a free seat. Otherwise a bot level, a rival's `id`, or a bot "
        "that the server's host has added."
    )


class Moves(Body):
    turn: Count = Field(description="The `turn` from your seat's latest state.")
    moves: list[Word] = Field(
        min_length=1, max_length=100, description="One or more moves, written as in `legal_moves`."
    )


class TakeBack(Body):
    turn: Count = Field(description="The `turn` from your seat's latest state.")


class Rematch(Body):
    auto_start: StrictBool = Field(
        default=True,
        description="If false, the rematch opens as a waiting room. True unless given.",
    )
    game: Word | None = Field(
        default=None, description="Another game to play. Unless given, the game stays the same."
    )
    edition: Word | None = Field(
        default=None, description="The name or id of another edition to play."
    )


class Turn(Body):
    moves: list[Word] = Field(
        min_length=1, max_length=100, description="The moves of one whole turn."
    )


class Plan(Body):
    turn: Count = Field(description="The `turn` from your seat's latest state.")
    moves: list[Word] = Field(
        max_length=100,
        description="One move for each of your next turns. An empty list cancels the plan.",
    )


class Draft(Body):
    moves: list[Word] = Field([], max_length=100, description="The first moves of a turn.")


class DraftAtTable(Draft):
    turn: Count | None = Field(
        None,
        description="The `turn` that `moves` is meant for. If the seat is past that turn, "
        "`moves` is ignored, and you get a preview of the current position.",
    )


class PuzzleAnswers(Body):
    answers: list[PuzzleAnswer] = Field(
        max_length=1000, description="The answers to store. The latest is last."
    )


class Chat(Body):
    text: Annotated[str, Field(max_length=MAX_CHAT), AfterValidator(_plain)]


class Branch(Body):
    line: Count = Field(description="How many lines of the finished game's log to keep.")
    seat: Count = Field(description="The seat that you take.")
    name: Name = Field(description="Your name at the table.")
    level: Word | None = Field(
        None, description="The bot for all other seats. Usually `normal` unless given."
    )
    rivals: list[Word] | None = Field(
        None,
        max_length=20,
        description="In place of `level`: a level or a rival's `id` for each other seat, in order.",
    )


class BoxSeat(Body):
    score: Annotated[StrictInt, Field(ge=0, le=9999)]
    player: Id | None = Field(None, description="A member's id. Give either `player` or `name`.")
    name: Name | None = Field(None, description="The name of a guest, who is not a member.")

    @model_validator(mode="after")
    def _is_one_person(self) -> Self:
        if (self.player is None) == (self.name is None):
            raise ValueError("each seat needs either a member's player or a guest's name")
        return self


class BoxResult(Body):
    """The scores of a game that was played with the printed box."""

    game: Word
    seats: list[BoxSeat] = Field(max_length=20)


class Correction(BoxResult):
    corrections: Count | None = Field(
        None,
        description="The result's `box.corrections` as you last saw it. If it has changed "
        "since, you get 409.",
    )


class Link(Body):
    text: str = Field(max_length=600, description="The link to encode.")


class Named(Body):
    name: Name


class Keyed(Body):
    key: Key


class Entering(Body):
    name: Name | None = Field(
        None, description="Your name. It is used only if you become a new player."
    )
    nonce: Key | None = Field(
        None,
        description="A random text. Requests with the same nonce within a minute get the same "
        "cookie, so that two tabs do not make two players.",
    )
    key: Key | None = Field(
        None,
        description="A recovery key, or the key of a device link, an invitation or a club's link.",
    )
    bring: StrictBool = Field(
        False,
        description="If true, the cookie's player is merged into the key's player. This "
        "cannot be undone.",
    )


class Tokens(Body):
    tokens: list[Key] = Field(
        [], max_length=500, description="Seat tokens that you hold, and that work without a cookie."
    )


class Kept(Tokens):
    tables: list[Id] = Field(
        [],
        max_length=500,
        description="The ids of finished tables to list, even though you have no seat there.",
    )


class Asked(Kept):
    at: Word | None = Field(
        None,
        pattern=r"^\w+$",
        description="The id of a table. The answer's `held` has your tokens there.",
    )
    looking: StrictBool = Field(
        False,
        description="Whether you are looking at the page. If so, you get no push notification "
        "for the next 15 seconds.",
    )


class Earlier(Kept):
    before: float = Field(
        description="A time. For the next page, give the `left` of the last row that you "
        "have, or its `ended` if `left` is null."
    )


class Greeting(BaseModel):
    token: Annotated[str, Field(max_length=200)] | None = None
    story_from: Count = 0
