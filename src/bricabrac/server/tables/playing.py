"""What people and bots do at a running table. The functions return the entries to store."""

from collections.abc import Sequence
from typing import NamedTuple

from bricabrac.coach.search import coach_of
from bricabrac.engine.match import Draws, Match
from bricabrac.engine.preview import check_line_up
from bricabrac.server.refusal import Refusal
from bricabrac.server.tables import taking_back
from bricabrac.server.tables.dealing import settle
from bricabrac.server.tables.entries import (
    Entry,
    FailureKind,
    Hint,
    Mover,
    Moves,
    Plan,
    StandIn,
    TakeBack,
)
from bricabrac.server.tables.table import Duty, Table
from bricabrac.text.phrases import tidy

MAX_REWRITES = 50  # how often a seat may replace its line-up between two of its moves


class Choice(NamedTuple):
    """Moves that the server makes for a seat."""

    moves: Sequence[str]
    by: Mover
    failure: FailureKind | None = None


def play(table: Table, seat: int, turn: int, moves: Sequence[str], draws: Draws) -> list[Entry]:
    """A player's moves. To move is also to take one's seat back from a bot."""
    if table.match and turn != table.turns[seat]:
        since = table.match.moves_of(seat)[turn - table.turns[seat] :]
        is_repeat = since[: len(moves)] == [*map(tidy, moves)]
        if is_repeat and table.taken_back <= turn < table.turns[seat]:
            return []
        raise Refusal(409, "stale", n=table.turns[seat])
    entry = _moves(table, seat, moves, draws)
    return [*stand_in(table, seat, seat, on=False), entry]


def line_up(table: Table, seat: int, turn: int, moves: Sequence[str]) -> list[Entry]:
    """Store moves for the seat's next turns. An empty list cancels the line-up."""
    if table.match and turn != table.turns[seat]:
        raise Refusal(409, "stale", n=table.turns[seat])
    wanted, before = tuple(map(tidy, moves)), table.line_up(seat)
    if wanted == before.moves:
        return []
    if not wanted:
        return cancel_line_up(table, seat)
    check_line_up(table.running_match().view(seat), wanted)
    _check_lesson(table, wanted)
    if before.rewrites >= MAX_REWRITES:
        raise Refusal(422, "too_many_plans")
    return [Plan(seat=seat, moves=wanted), *stand_in(table, seat, seat, on=False)]


def cancel_line_up(table: Table, seat: int) -> list[Entry]:
    return [Plan(seat=seat, moves=())] if table.line_up(seat).moves else []


def take_back(table: Table, seat: int, turn: int) -> list[Entry]:
    """Return to the start of the player's last turn. A bot that had the seat gives it up."""
    if not taking_back.is_offered(table):
        raise Refusal(403, "no_take_back")
    if not taking_back.can_take_back(table):
        raise Refusal(409, "nothing_to_take_back")
    if turn != table.turns[seat]:
        raise Refusal(409, "stale", n=table.turns[seat])
    entry = TakeBack(seat=seat, lines=table.turn_starts.lines[-1])
    return [entry, *stand_in(table, seat, seat, on=False)]


def serve(table: Table, duty: Duty, turn: int, choice: Choice, draws: Draws) -> list[Entry]:
    """The moves that the server owed. There are none if the table moved on while it thought."""
    if table.duty != duty or table.turns[duty.seat] != turn:
        return []
    moves = table.line_up(duty.seat).moves[:1] if choice.by == "plan" else choice.moves
    return [_moves(table, duty.seat, moves, draws, choice.by, choice.failure)]


def forced_moves(match: Match) -> list[str]:
    """The plainly forced moves of the seat to move, to the end of its turn at most."""
    trial, moves, ended = match.copy(), [], False
    while not ended and trial.is_forced:
        move, code = next(iter(trial.legal.items()))
        ended = trial.ends_turn(code)
        trial.step(trial.to_move[0], code)
        moves.append(move)
    return moves


def stand_in(table: Table, seat: int, by: int, on: bool) -> list[Entry]:
    table.running_match()
    if table.check_seat(seat).bot:
        raise Refusal(409, "is_bot")
    if not on and seat != by:
        raise Refusal(403, "not_yours")
    if not on and seat in table.abandoned:
        raise Refusal(409, "abandoned")
    if table.seats[seat].stand_in == on:
        return []
    return [StandIn(seat=seat, by=by, on=on)]


def ask_hint(table: Table, seat: int) -> list[Entry]:
    coach_of(table.book)
    if not table.settings.hints:
        raise Refusal(403, "no_hints")
    if seat not in table.running_match().to_move:
        raise Refusal(409, "not_your_turn")
    return [] if seat in table.hinted else [Hint(seat=seat)]


def _check_lesson(table: Table, moves: Sequence[str]) -> None:
    lesson = table.lesson
    if table.script and (not lesson or lesson.moves[: len(moves)] != [*map(tidy, moves)]):
        raise Refusal(422, "off_script")


def _moves(
    table: Table,
    seat: int,
    moves: Sequence[str],
    draws: Draws,
    by: Mover | None = None,
    failure: FailureKind | None = None,
) -> Moves:
    match = table.running_match()
    trial = match.copy()
    for move in moves:
        # Whether a move after a pick is legal would tell what the others picked.
        if len(moves) > 1 and trial.is_sealed:
            raise Refusal(422, "stands_alone")
        trial.play(seat, move)
    if by is None:
        _check_lesson(table, moves)
    if table.script:
        table.script.draw(trial)
    settle(trial, table.deal, draws)
    return Moves(
        lines=match.book.notation.write(trial.steps[len(match.steps) :]), by=by, fault=failure
    )
