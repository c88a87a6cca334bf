"""A game's scripted first game: a fixed deal, and the moves of the learner and the rivals."""

import tomllib
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from bricabrac.engine.contract import Rulebook
from bricabrac.engine.match import Match
from bricabrac.errors import BricabracError

LEARNER = 0  # the learner's seat
GO_ON = "go_on"  # the lesson's name once the learner has made some of its moves, but not all


class Lesson(BaseModel):
    name: str = Field(description="The lesson's text has the key `<game>.lesson.<name>`.")
    moves: list[str] = Field(
        description="The moves that the learner must make. Others are refused."
    )
    number: int = Field(description="Which lesson this is, from 1 to `count`.")
    count: int


class Script(BaseModel):
    model_config = ConfigDict(frozen=True)

    lines: tuple[str, ...]  # the whole game's log
    lessons: dict[int, str]  # each lesson's name, by how many lines of the log come before it

    def is_next(self, line: int, seat: int) -> bool:
        """Whether this seat is to move once the log has `line` lines."""
        return line < len(self.lines) and self.lines[line].startswith(f"{seat} ")

    def draw(self, match: Match) -> None:
        """Make the draws that are due."""
        while match.awaits_chance:
            match.follow(self.lines[len(match.steps)])

    def turn(self, match: Match) -> list[str]:
        """The moves of the next turn."""
        trial, moves, ended = match.copy(), [], False
        while not ended:
            line = self.lines[len(trial.steps)]
            moves.append(line.partition(" ")[2])
            ended = trial.ends_turn(trial.book.notation.codes[moves[-1]])
            trial.follow(line)
        return moves

    def lesson_at(self, line: int) -> Lesson | None:
        """The lesson once the log has `line` lines, or None if it is not the learner's turn."""
        if not self.is_next(line, LEARNER):
            return None
        end = min((start for start in self.lessons if start > line), default=None)
        split = [each.partition(" ") for each in self.lines[line:end]]
        return Lesson(
            name=self.lessons.get(line, GO_ON),
            moves=[move for actor, _, move in split if actor == str(LEARNER)],
            number=sum(start <= line for start in self.lessons),
            count=len(self.lessons),
        )


class FirstGame(BaseModel):
    players: int
    edition: dict[str, object]
    script: Script


def has_first_game(book: Rulebook) -> bool:
    return _file_of(book).is_file()


@cache
def first_game_of(book: Rulebook) -> FirstGame:
    if not has_first_game(book):
        raise BricabracError(f"{book.title} has no first game")
    facts = tomllib.loads(_file_of(book).read_text("utf-8"))
    lines: list[str] = []
    lessons = {}
    for scene in facts["scenes"]:
        if "lesson" in scene:
            lessons[len(lines)] = scene["lesson"]
        for actor, _, moves in (run.partition(" ") for run in scene["runs"]):
            lines += [f"{actor} {move}" for move in moves.split(", ")]
    script = Script(lines=tuple(lines), lessons=lessons)
    return FirstGame(players=facts["players"], edition=facts["edition"], script=script)


def _file_of(book: Rulebook) -> Path:
    return book.folder / "coach" / "first_game.toml"
