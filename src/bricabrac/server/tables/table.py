"""A table's state, which is built by applying its entries in order."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple, Self, assert_never

from pydantic_core import to_json

from bricabrac.coach.first_game import Lesson, Script
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.match import Match
from bricabrac.engine.recording import format_record, to_record
from bricabrac.engine.steps import CHANCE, split_step
from bricabrac.engine.story import Teller, ending
from bricabrac.formats.edition import Edition
from bricabrac.games.registry import find_game
from bricabrac.server.keys import Digest
from bricabrac.server.refusal import Refusal
from bricabrac.server.tables.entries import (
    Abandon,
    Arrange,
    Arrive,
    Aside,
    Challenge,
    Chat,
    Deal,
    Entry,
    FailureKind,
    Hint,
    Mover,
    Moves,
    Open,
    Plan,
    Release,
    Rematch,
    Seat,
    Settings,
    StandIn,
    Start,
    TakeBack,
    Term,
)
from bricabrac.server.tables.line_ups import LineUp
from bricabrac.server.tables.names import names_of
from bricabrac.server.tables.ranking import winners_at
from bricabrac.server.tables.stand_ins import StandIns
from bricabrac.server.tables.taking_back import TurnStarts
from bricabrac.text.phrases import Phrase, phrase

Status = Literal["waiting", "playing", "over"]
SLOW_CLOCK = 3600  # with a turn clock this long, nobody is expected to stay at the table
STAND_IN_PAUSE = 1.5  # seconds before a stand-in moves, so that its owner can step back in


class Duty(NamedTuple):
    """A move that the server owes."""

    at: float
    seat: int
    by: Mover


@dataclass(eq=False)
class Table:
    """Once a table has been shown to anyone it never changes: entries are added to a copy."""

    id: str
    book: Rulebook
    edition: Edition
    closed: bool  # an uploaded record, or a game that everyone has abandoned
    opened: float
    awaited: tuple[int, ...]  # no clock runs until the owners of these seats have come
    script: Script | None  # what happens in a first game
    club: str | None
    code: str | None
    deal: Deal | None
    rung: int | None
    branched: bool  # it began at a position of another game
    hides: tuple[Term, ...]  # the deals whose draws this table would give away
    saved: str | None = None  # the edition's id, if it is a saved one
    counts: bool | None = None  # whether the club counts the edition, if the club has chosen
    position: int = 0  # how many entries it has
    seats: tuple[Seat, ...] = ()
    names: list[str | None] = field(default_factory=list)  # replaced, never changed
    settings: Settings = field(default_factory=Settings)
    match: Match | None = None
    turns: list[int] = field(default_factory=list)  # by seat: its moves, plus all take-backs
    turn_starts: TurnStarts = field(default_factory=TurnStarts)
    taken_back: int = 0  # the player's `turn` after the last take-back, if there was one
    line_ups: dict[int, LineUp] = field(default_factory=dict)  # replaced, never changed
    story: list[bytes] = field(default_factory=list)  # as JSON, a quarter of the size of objects
    changed: float = 0
    started: float = 0
    since: float = 0  # when the seats to move began to wait
    asides: int = 0  # counts chat lines, seat changes and take-backs, which are limited
    hinted: tuple[int, ...] = ()  # the seats that have had a hint in the current turn
    helped: bool = False  # whether anyone has had a hint in this game
    # By seat: since when its owner has let every turn time out. Replaced, never changed.
    overdue: dict[int, float] = field(default_factory=dict)
    # When each seat was abandoned, the earliest first. Replaced, never changed.
    abandoned: dict[int, float] = field(default_factory=dict)
    stand_ins: StandIns = field(default_factory=StandIns)
    # The lines of the log, from 1, that no person here chose: the moves of stand-ins and of the
    # clock, and the moves from before a branch.
    unchosen: tuple[int, ...] = ()
    unseen: frozenset[Digest | None] = frozenset()  # the people who never came to this rematch
    failures: frozenset[FailureKind] = frozenset()  # the ways in which bots have failed here
    rematch: str | None = None
    challenges: dict[str, Challenge] = field(default_factory=dict)  # replaced, never changed

    @classmethod
    def blank(cls, id: str, first: Entry) -> Self:
        """The table that this entry is about to open."""
        if not isinstance(first, Open):
            raise ValueError(f"the first entry is {first.kind}")
        book = find_game(first.game)
        return cls(
            id=id,
            book=book,
            edition=_edition(book, first.edition),
            closed=first.closed,
            opened=first.at,
            awaited=first.awaited,
            unseen=frozenset(first.seats[seat].digest for seat in first.awaited),
            script=first.script,
            club=first.club,
            code=first.code,
            deal=first.deal,
            rung=first.rung,
            branched=first.branch,
            hides=(first.deal,) if first.deal else first.hides,
        )

    @property
    def status(self) -> Status:
        if self.match is None:
            return "waiting"
        return "over" if self.closed or self.match.is_over else "playing"

    @property
    def people(self) -> list[int]:
        return [place for place, seat in enumerate(self.seats) if seat.digest]

    @property
    def lesson(self) -> Lesson | None:
        return self.script.lesson_at(len(self.match.steps)) if self.script and self.match else None

    def line_up(self, seat: int) -> LineUp:
        return self.line_ups.get(seat) or LineUp()

    def position_for(self, seat: int | None) -> int:
        """How many entries this seat knows of."""
        return self.position - sum(own.entries for s, own in self.line_ups.items() if s != seat)

    def not_chosen_by(self, seat: int) -> frozenset[int]:
        """The lines of the log that a review of this seat must skip. For a bot, there are none."""
        return frozenset(() if self.check_seat(seat).bot else self.unchosen)

    def finished_match(self) -> Match:
        if self.match is None or self.status != "over":
            raise Refusal(403, "running")
        return self.match

    def record(self) -> str:
        """The game's record. An uploaded record keeps its names, even if two are the same."""
        names = [seat.name or name for seat, name in zip(self.seats, self.names, strict=True)]
        return format_record(to_record(self.finished_match()) | {"players": names})

    def running_match(self) -> Match:
        if self.match is None:
            raise Refusal(409, "not_started")
        if self.status == "over":
            raise Refusal(422, "refuse.over")
        return self.match

    def find(self, digest: Digest | None) -> int | None:
        """The seat that has this digest, if any does."""
        for place, seat in enumerate(self.seats):
            if digest and seat.digest == digest:
                return place
        return None

    def seat_of(self, digest: Digest | None) -> int:
        seat = self.find(digest)
        if seat is None:
            raise Refusal(401, "bad_token" if digest else "no_token")
        return seat

    def check_seat(self, seat: int) -> Seat:
        if not 0 <= seat < len(self.seats):
            raise Refusal(422, "refuse.no_seat", number=seat)
        return self.seats[seat]

    @property
    def deadline(self) -> float | None:
        """When the turn clock runs out, if the server stays up. `TurnClocks` adds downtime."""
        clock = self.settings.clock
        running = not self.awaited and self.status == "playing"
        return self.since + clock if clock and running else None

    @property
    def is_slow(self) -> bool:
        return (self.settings.clock or 0) >= SLOW_CLOCK

    def waits_for(self, seat: int) -> bool:
        """Whether the seat is to move, and the server will leave that move to its owner."""
        if self.match is None or self.closed or seat not in self.match.to_move:
            return False
        duty = self._duty(self.match, seat)
        return duty is None or duty.by == "clock"

    def silent_since(self, seat: int) -> float | None:
        """Since when the table has been waiting for the seat's owner. None if it is not waiting."""
        missed = seat in self.awaited or self.waits_for(seat)
        return self.overdue.get(seat, self.since) if missed else None

    @property
    def duty(self) -> Duty | None:
        match = self.match
        if match is None or self.closed:
            return None
        return min(filter(None, (self._duty(match, seat) for seat in match.to_move)), default=None)

    def _duty(self, match: Match, seat: int) -> Duty | None:
        if self.script and not self.script.is_next(len(match.steps), seat):
            return None
        if self.seats[seat].bot:
            return Duty(self.since, seat, "bot")
        if seat in self.abandoned:
            return Duty(self.since, seat, "stand_in")
        if self.line_up(seat).moves:
            return Duty(self.since, seat, "plan")
        if self.settings.auto_forced and match.is_forced:
            return Duty(self.since, seat, "forced")
        if self.seats[seat].stand_in:
            return Duty(self.since + STAND_IN_PAUSE, seat, "stand_in")
        deadline = self.deadline
        return Duty(deadline, seat, "clock") if deadline else None

    def after(self, entry: Entry) -> "Table":
        """A copy with one more entry. This table stays as it is, in case the write fails."""
        table = object.__new__(Table)
        vars(table).update(vars(self), turns=[*self.turns], story=[*self.story])
        table.match = self.match and self.match.copy()
        for _ in table.adding([entry]):
            pass
        return table

    def adding(self, entries: Iterable[Entry]) -> Iterator[None]:
        """Add entries in place. It yields after each small piece, so that the caller can pause."""
        for entry in entries:
            if isinstance(entry, Start | Moves):
                yield from self._adding_lines(entry)
            elif isinstance(entry, TakeBack):
                self._take_back(entry)
                yield
            else:
                self._add_aside(entry)
                yield
            self.position, self.changed = self.position + 1, entry.at

    def _add_aside(self, entry: Aside) -> None:
        match entry:
            case Open() | Arrange():
                if self.seats and self.awaited:  # the awaited seats may have moved up, or gone
                    due = {self.seats[seat].digest for seat in self.awaited}
                    self.awaited = tuple(i for i, s in enumerate(entry.seats) if s.digest in due)
                self.seats, self.settings = self._identify(entry.seats), entry.settings
                self.names = names_of(self.seats)
                if entry.edition:
                    self.edition = _edition(self.book, entry.edition)
                    self.saved, self.counts = entry.saved, entry.counts
            case Plan(seat=seat):
                self.line_ups = self.line_ups | {seat: self.line_up(seat).replaced(entry.moves)}
            case Chat(text=""):
                self._tell(phrase("table.chat_erased"))
            case Chat(seat=seat):
                self._tell(phrase("table.chat", seat=seat, name=self.names[seat], text=entry.text))
            case Hint(seat=seat):
                self._tell(phrase("table.hint", seat=seat))
                self.hinted, self.helped = (*self.hinted, seat), True
            case StandIn(seat=seat, by=other):
                self._change_seat(seat, stand_in=entry.on)
                key = "returns" if not entry.on else "leaves" if seat == other else "hands_over"
                self._tell(phrase(f"table.{key}", seat=seat, other=other))
                self.stand_ins = self.stand_ins.after_change(seat, other, entry.on)
                self._stop_awaiting(seat, entry.at, has_come=seat == other)
            case Abandon(seat=seat):
                self._abandon(seat, entry.at)
            case Arrive(seat=seat):
                self._stop_awaiting(seat, entry.at, has_come=True)
            case Release():
                self._change_seat(entry.seat, digest=entry.digest, erased=entry.erased)
            case Rematch():
                self.rematch = entry.table
            case Challenge():
                self.challenges = self.challenges | {entry.id: entry}
                self.hides += (Term(id=entry.id, until=entry.until),)
            case _:
                assert_never(entry)
        self.asides += isinstance(entry, Arrange | Chat | StandIn | Release)

    def _change_seat(self, seat: int, **facts: object) -> None:
        seats = list(self.seats)
        seats[seat] = seats[seat].model_copy(update=facts)
        self.seats = tuple(seats)

    def _abandon(self, seat: int, at: float) -> None:
        self._change_seat(seat, stand_in=True)
        self._tell(phrase("table.abandons", seat=seat))
        self._stop_awaiting(seat, at, has_come=False)
        self.abandoned = self.abandoned | {seat: at}
        if len(self.abandoned) == len(self.people):
            self.closed, self.since = True, at

    def _stop_awaiting(self, seat: int, at: float, has_come: bool) -> None:
        if has_come and self.unseen:
            self.unseen -= {self.seats[seat].digest}
        if seat in self.awaited:
            self.awaited, self.since = tuple(s for s in self.awaited if s != seat), at

    def _identify(self, seats: Iterable[Seat]) -> tuple[Seat, ...]:
        """A seat keeps its id as it moves up, and gets another when its occupant changes."""
        return tuple(
            seat if seat.id else seat.model_copy(update={"id": f"{self.position}-{place}"})
            for place, seat in enumerate(seats)
        )

    def _adding_lines(self, entry: Start | Moves) -> Iterator[None]:
        if self.match is None:
            self.match = new_match(self.book, self.edition, self.seats)
            self.turns, self.started = [0] * len(self.seats), entry.at
            # The first release did not mark its branches.
            self.branched |= any(not line.startswith("*") for line in entry.lines)
        match, teller, was_sealed = self.match, Teller(self.match), self.match.is_sealed
        made_by = entry.by if isinstance(entry, Moves) else None
        by = None if made_by in ("bot", "plan") else made_by
        if isinstance(entry, Moves) and entry.by == "fallback":
            self._note_failure(entry)
        is_inherited = isinstance(entry, Start) and not self.closed  # an upload's moves all count
        goes_on = False  # whether the turn continues after these lines
        for line in entry.lines:
            code = self.book.notation.codes.get(line.partition(" ")[2], self.book.move_count)
            goes_on = code < self.book.move_count and not match.ends_turn(code)
            match.follow(line)
            mover, told = split_step(match.steps[-1])[0], teller.tell_last_step()
            if by and was_sealed and mover != CHANCE:  # the reveal is not this seat's doing
                told.insert(0, phrase("table.sealed", seat=mover, by=by, line=len(match.steps)))
            elif by:
                told = [said | {"by": by} if said.get("seat") == mover else said for said in told]
            if mover != CHANCE:
                is_chosen = isinstance(entry, Moves) and self._is_chosen(mover, made_by)
                before = len(match.steps) - 1
                self.turn_starts = self.turn_starts.after_move(before, is_chosen, goes_on)
                self._count_move(mover, made_by, entry.at)
                if is_inherited or made_by in ("stand_in", "clock"):
                    self.unchosen += (len(match.steps),)
            if match.is_over:
                told[-1] |= ending(match, winners_at(self))
            self._tell(*told)
            yield
        if isinstance(entry, Start) or not (goes_on or (was_sealed and match.is_sealed)):
            self.since, self.hinted = entry.at, ()

    def _is_chosen(self, seat: int, by: Mover | None) -> bool:
        """Whether a person has decided on this move since their seat last moved."""
        return by is None or (by == "plan" and self.line_up(seat).rewrites > 0)

    def _take_back(self, entry: TakeBack) -> None:
        """Rewind the game. Every seat's `turn` grows, so that moves sent before are stale."""
        seat, self.match = entry.seat, self.running_match().rewound(entry.lines)
        self.turns = [turn + 1 for turn in self.turns]
        self.unchosen = tuple(line for line in self.unchosen if line <= entry.lines)
        self.taken_back, self.turn_starts = self.turns[seat], self.turn_starts.before(entry.lines)
        self.line_ups = self.line_ups | {seat: LineUp(entries=self.line_up(seat).entries)}
        self.since, self.hinted, self.asides = entry.at, (), self.asides + 1
        self._tell(phrase("table.take_back", seat=seat, to=entry.lines))

    def _note_failure(self, entry: Moves) -> None:
        self.failures |= {entry.fault or "late"}
        if entry.fault:
            seat = int(entry.lines[0].split()[0])
            self._tell(phrase(f"table.bot_{entry.fault}", seat=seat, name=self.seats[seat].bot))

    def _count_move(self, seat: int, by: Mover | None, at: float) -> None:
        self.turns[seat] += 1
        if by == "clock":
            self.overdue = {seat: self.since} | self.overdue
        elif by is None and seat in self.overdue:
            self.overdue = {other: at for other, at in self.overdue.items() if other != seat}
        if by in ("stand_in", "clock") and seat not in self.abandoned:
            self.stand_ins = self.stand_ins.after_move(seat)
        self._stop_awaiting(seat, at, has_come=by in (None, "plan"))
        if seat in self.line_ups:
            self.line_ups = self.line_ups | {seat: self.line_ups[seat].after_move(by == "plan")}

    def _tell(self, *told: Phrase) -> None:
        self.story += map(to_json, told)


def new_match(book: Rulebook, edition: Edition, seats: Sequence[Seat]) -> Match:
    return Match(book, edition, [name or "" for name in names_of(seats)])


def _edition(book: Rulebook, facts: Mapping[str, object]) -> Edition:
    return _shared_edition(book, json.dumps(facts))


@lru_cache(64)
def _shared_edition(book: Rulebook, text: str) -> Edition:
    return book.edition.resolve(json.loads(text))
