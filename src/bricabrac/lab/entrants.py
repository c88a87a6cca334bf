"""The bots in a run, and their games where one is a user's."""

import random
import sys
import threading
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import NamedTuple

import numpy as np

from bricabrac.bots.levels import Level
from bricabrac.bots.own import BotFile, make_own
from bricabrac.bots.players import Bot, BotFault, ask, built_in_bot, find_bot
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.match import Match
from bricabrac.engine.recording import format_record, to_record
from bricabrac.errors import BricabracError
from bricabrac.lab.games import Played, period_of

# Users' bots share the global generators, and a Dask worker may have many threads.
_ONE_AT_A_TIME = threading.Lock()


class Entrant(NamedTuple):
    name: str
    kind: Level | BotFile  # the same for equal bots, however they are spelt

    @property
    def level(self) -> Level | None:
        return self.kind if isinstance(self.kind, Level) else None


class BrokenGame(BricabracError):
    """By a user's bot. The arguments are the message and the record."""


def enter(specs: Sequence[str], book: Rulebook) -> tuple[Entrant, ...]:
    if isinstance(specs, str):
        raise BricabracError('bots must be a list, such as ["hard", "normal", "normal"]')
    return tuple(Entrant(spec, find_bot(spec, book)) for spec in specs)


def play_in_python(table: Match, entrants: Sequence[Entrant], seed: int, deals: range) -> Played:
    """As `play_compiled`, with any bots. A user's bot is made anew for each game."""
    players = len(entrants)
    numbers = range(deals.start * players, deals.stop * players)
    with (
        _ONE_AT_A_TIME,
        redirect_stdout(sys.stderr),
    ):  # what a bot prints must not spoil JSON output
        games = [_play(table.copy(), entrants, seed, number) for number in numbers]
    logs = [np.array(match.steps, np.int16) for match, _ in games]
    rounds = np.array([match.state["round"].item() for match, _ in games])
    decisions = np.array([count for _, count in games])
    return Played(rounds, decisions, np.array([match.scores for match, _ in games]), logs)


def _play(match: Match, entrants: Sequence[Entrant], seed: int, number: int) -> tuple[Match, int]:
    deal, rotation = number // period_of([e.kind for e in entrants]), number % len(entrants)
    seated = [entrants[seat - rotation] for seat in range(len(entrants))]
    match.names = tuple(entrant.name for entrant in seated)
    luck, choices = random.Random(f"luck {seed} {deal}"), random.Random(f"whims {seed} {number}")
    random.seed(choices.getrandbits(64))
    np.random.seed(choices.getrandbits(32))
    bots: dict[int, Bot] = {}
    decisions = 0
    match.settle(luck.random)
    while not match.is_over:
        seat = match.to_move[0]
        name, kind = seated[seat]
        if seat not in bots:
            bots[seat] = (
                built_in_bot(kind, choices.getrandbits(64))
                if isinstance(kind, Level)
                else make_own(kind)
            )
        try:
            match.step(seat, ask(bots[seat], match, seat))
        except BotFault as fault:
            message = f"the bot {name}, in seat {seat} of game {number + 1}, {fault}"
            raise BrokenGame(message, format_record(to_record(match))) from None
        match.settle(luck.random)
        decisions += 1
    return match, decisions
