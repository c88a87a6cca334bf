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
        None, description="A built-in one's or the host's name, a saved one's id, or a mapping."
    )
    clock: float | None = Field(None, ge=1, le=WEEK, description="Seconds for a turn.")
    hints: StrictBool = Field(False, description="On unless given, if there is one human seat.")
    auto_start: StrictBool = Field(True, description="Start when the last seat is filled.")
    auto_forced: StrictBool = Field(False, description="Make plainly forced moves for the players.")

    def laid_over(self, settings: Settings) -> Settings:
        """The settings, with those that were given here."""
        given = self.model_dump(include=set(Settings.model_fields), exclude_unset=True)
        return settings.model_copy(update=given)


class NewTable(Rules):
    game: Word
    name: Name
    seats: list[Word] = Field(max_length=20, description='Each "human", a level or a rival.')
    club: Id | None = Field(None, description="Only its members can see the table.")


class AnEdition(Body):
    game: Word
    edition: dict[str, object]


class EditionDraft(AnEdition):
    edition: dict[str, object] = {}
    edition_file: Base64Bytes | None = Field(None, description="In its place, a file in Base64.")


class NewEdition(AnEdition):
    club: Id | None = Field(None, description="Whose members are offered it.")


class ChangedEdition(NewEdition):
    version: Count = Field(description="Of the edition that was changed.")


class EditionsOfClub(Body):
    counted: list[Word] = Field(max_length=100, description="Names, or the ids of saved ones.")
    first: Word | None = Field(None, description="What a new table starts with.")


class EditionTrial(AnEdition):
    base: Word = "standard"
    players: Count | None = None


class FirstGame(Body):
    game: Word
    name: Name


class Join(Body):
    name: Name
    key: Key | None = Field(
        None, description="A secret of the caller's. The same key again gets the same seat."
    )


class SeatKind(Body):
    kind: Word = Field(description='"human" to free the seat, a level or a rival.')


class Moves(Body):
    turn: Count = Field(description="That of the seat's state.")
    moves: list[Word] = Field(min_length=1, max_length=100)


class TakeBack(Body):
    turn: Count = Field(description="That of the seat's state.")


class Rematch(Body):
    auto_start: StrictBool = Field(default=True, description="If not, it opens a waiting room.")
    game: Word | None = Field(default=None, description="In place of the last one.")
    edition: Word | None = Field(default=None, description="By its name or id, likewise.")


class Turn(Body):
    moves: list[Word] = Field(min_length=1, max_length=100, description="One whole turn.")


class Plan(Body):
    turn: Count = Field(description="That of the seat's state.")
    moves: list[Word] = Field(max_length=100, description="One for each of its next turns.")


class Draft(Body):
    moves: list[Word] = Field([], max_length=100, description="The first moves of a turn.")


class DraftAtTable(Draft):
    turn: Count | None = Field(None, description="If the seat is past it, `moves` is left out.")


class PuzzleAnswers(Body):
    answers: list[PuzzleAnswer] = Field(max_length=1000, description="The latest is last.")


class Chat(Body):
    text: Annotated[str, Field(max_length=MAX_CHAT), AfterValidator(_plain)]


class Branch(Body):
    line: Count = Field(description="How many lines of the log to keep.")
    seat: Count
    name: Name
    level: Word | None = Field(None, description="Of the other seats. Usually `normal`.")
    rivals: list[Word] | None = Field(None, max_length=20, description="Or a bot for each of them.")


class BoxSeat(Body):
    score: Annotated[StrictInt, Field(ge=0, le=9999)]
    player: Id | None = Field(None, description="A member.")
    name: Name | None = Field(None, description="Or a guest.")

    @model_validator(mode="after")
    def _is_one_person(self) -> Self:
        if (self.player is None) == (self.name is None):
            raise ValueError("each seat needs either a member's player or a guest's name")
        return self


class BoxResult(Body):
    game: Word
    seats: list[BoxSeat] = Field(max_length=20)


class Correction(BoxResult):
    corrections: Count | None = Field(None, description="409 if there have been more by now.")


class Link(Body):
    text: str = Field(max_length=600)


class Named(Body):
    name: Name


class Keyed(Body):
    key: Key


class Entering(Body):
    name: Name | None = Field(None, description="For a new player.")
    nonce: Key | None = Field(None, description="Random. Repeats within a minute get one cookie.")
    key: Key | None = Field(
        None, description="Of a device link, an invitation or a club's link, or a recovery key."
    )
    bring: StrictBool = Field(
        False, description="Merge the cookie's player into that key's. It cannot be undone."
    )


class Tokens(Body):
    tokens: list[Key] = Field([], max_length=500, description="Held beside the cookie.")


class Kept(Tokens):
    tables: list[Id] = Field(
        [], max_length=500, description="Finished ones, to list without a seat."
    )


class Asked(Kept):
    at: Word | None = Field(None, pattern=r"^\w+$", description="The table that is open.")
    looking: StrictBool = Field(False, description="If so, nothing is pushed for a while.")


class Earlier(Kept):
    before: float


class Greeting(BaseModel):
    token: Annotated[str, Field(max_length=200)] | None = None
    story_from: Count = 0
