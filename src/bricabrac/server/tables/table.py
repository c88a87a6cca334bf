"""A table is the sum of its entries. Entries are stored for ever, so their keys never change."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple, Self

from pydantic_core import to_json

from bricabrac.engine.contract import Rulebook
from bricabrac.engine.match import Match
from bricabrac.engine.steps import split_step
from bricabrac.engine.story import advance_telling
from bricabrac.formats.edition import Edition
from bricabrac.games.registry import find_game
from bricabrac.server.refusal import Refusal
from bricabrac.text.phrases import Phrase, phrase

Entry = dict[str, Any]  # its "kind", the time it was made "at", and that kind's own keys
BOT_NAMES = ("Opal", "Jade", "Onyx", "Beryl", "Coral", "Amber")
STAND_IN_PAUSE = 1.5  # so that an owner who returns can get a word in


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Seat(NamedTuple):
    name: str | None = None
    bot: str | None = None
    token: str | None = None  # its digest
    host: bool = False
    stand_in: bool = False

    @property
    def is_free(self) -> bool:
        return self.name is None and self.bot is None


class Settings(NamedTuple):
    clock: float | None = None
    hints: bool = False
    auto_start: bool = True
    auto_forced: bool = False
    guided: bool = False


class Duty(NamedTuple):
    """A move that the server owes."""

    at: float
    seat: int
    by: str  # "bot", "stand_in", "clock" or "forced"


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    book: Rulebook
    edition: Edition
    position: int = 0  # how many entries it has
    seats: tuple[Seat, ...] = ()
    settings: Settings = Settings()  # noqa: RUF009 (a named tuple cannot change)
    match: Match | None = None
    turns: tuple[int, ...] = ()  # the moves that each seat has made
    story: tuple[bytes, ...] = ()  # phrases as JSON, which is a quarter of their size as objects
    started: float = 0
    since: float = 0  # when the seats to move began to wait
    asides: int = 0  # entries that were not moves
    hinted: tuple[int, ...] = ()  # the seats that have had a hint since then
    closed: bool = False  # an uploaded record
    rematch: str | None = None

    @classmethod
    def opened(cls, id: str, entry: Entry) -> Self:
        book = find_game(entry["game"])
        edition = _edition(book, json.dumps(entry["edition"]))
        return cls(id, book, edition, closed=entry.get("closed", False))

    @property
    def status(self) -> str:
        if self.match is None:
            return "waiting"
        return "over" if self.closed or self.match.is_over else "playing"

    @property
    def names(self) -> list[str | None]:
        return [BOT_NAMES[i] if seat.bot else seat.name for i, seat in enumerate(self.seats)]

    def new_match(self) -> Match:
        return Match(self.book, self.edition, [name or "" for name in self.names])

    def finished_match(self) -> Match:
        if self.match is None or self.status != "over":
            raise Refusal(403, "running")
        return self.match

    def running_match(self) -> Match:
        if self.match is None:
            raise Refusal(409, "not_started")
        if self.status == "over":
            raise Refusal(422, "refuse.over")
        return self.match

    def find(self, token: str | None) -> int | None:
        """The seat of a token's digest, if it has one."""
        return next((i for i, s in enumerate(self.seats) if token and s.token == token), None)

    def seat_of(self, token: str | None) -> int:
        seat = self.find(token)
        if seat is None:
            raise Refusal(401, "bad_token" if token else "no_token")
        return seat

    def check_seat(self, seat: int) -> Seat:
        if not 0 <= seat < len(self.seats):
            raise Refusal(422, "refuse.no_seat", number=seat)
        return self.seats[seat]

    @property
    def duty(self) -> Duty | None:
        match = self.match
        if match is None or self.closed:
            return None
        return min(filter(None, (self._duty(match, seat) for seat in match.to_move)), default=None)

    def _duty(self, match: Match, seat: int) -> Duty | None:
        if self.seats[seat].bot:
            return Duty(self.since, seat, "bot")
        if self.settings.auto_forced and match.is_forced:
            return Duty(self.since, seat, "forced")
        if self.seats[seat].stand_in:
            return Duty(self.since + STAND_IN_PAUSE, seat, "stand_in")
        clock = self.settings.clock
        return Duty(self.since + clock, seat, "clock") if clock else None

    def after(self, entry: Entry) -> "Table":
        """This table with one more entry. It stays as it is, in case the write fails."""
        kind = entry["kind"]
        if kind in ("start", "moves"):
            return self._after_lines(entry)
        changes: dict[str, Any] = {}
        if kind in ("open", "arrange"):
            changes = {
                "seats": tuple(Seat(**seat) for seat in entry["seats"]),
                "settings": Settings(**entry["settings"]),
            }
            if "edition" in entry:
                changes["edition"] = _edition(self.book, json.dumps(entry["edition"]))
        elif kind == "chat":
            changes["story"] = self._with(
                phrase(
                    "table.chat",
                    seat=entry["seat"],
                    name=self.names[entry["seat"]],
                    text=entry["text"],
                )
            )
        elif kind == "hint":
            changes["story"] = self._with(phrase("table.hint", seat=entry["seat"]))
            changes["hinted"] = (*self.hinted, entry["seat"])
        elif kind == "stand_in":
            seat, other, seats = entry["seat"], entry["by"], list(self.seats)
            seats[seat] = seats[seat]._replace(stand_in=entry["on"])
            key = "returns" if not entry["on"] else "leaves" if seat == other else "hands_over"
            story = self._with(phrase(f"table.{key}", seat=seat, other=other))
            changes = {"seats": tuple(seats), "story": story}
        elif kind == "rematch":
            changes["rematch"] = entry["table"]
        else:
            raise ValueError(f"unknown entry {kind!r}")
        asides = self.asides + (kind != "hint")
        return replace(self, position=self.position + 1, asides=asides, **changes)

    def _after_lines(self, entry: Entry) -> "Table":
        match = self.match.copy() if self.match else self.new_match()
        checked, was_sealed = match.copy(), match.is_sealed
        for line in entry["lines"]:
            checked.follow(line)
        steps = checked.steps[len(match.steps) :]
        told = advance_telling(match, steps)
        movers = [split_step(step)[0] for step in steps]
        if entry.get("by") not in (None, "bot"):
            mover = movers[0]
            own = [phrase("table.sealed", seat=mover)] if was_sealed else []
            own_lines = len(checked.steps) - len(steps) + (0 if was_sealed else movers.count(mover))
            own += [said for said in told if said["line"] <= own_lines]
            rest = [said for said in told if said["line"] > own_lines]
            told = [s | {"by": entry["by"]} if s.get("seat") == mover else s for s in own] + rest
        waiting_on = was_sealed and match.is_sealed
        turns = self.turns or (0,) * len(self.seats)
        return replace(
            self,
            position=self.position + 1,
            match=match,
            turns=tuple(made + movers.count(seat) for seat, made in enumerate(turns)),
            story=self._with(*told),
            started=self.started or entry["at"],
            since=self.since if waiting_on else entry["at"],
            hinted=self.hinted if waiting_on else (),
        )

    def _with(self, *told: Phrase) -> tuple[bytes, ...]:
        return (*self.story, *map(to_json, told))


@lru_cache(64)
def _edition(book: Rulebook, text: str) -> Edition:
    return book.edition.resolve(json.loads(text))
