"""The bots in a run, and their games: compiled, unless one of them is a user's."""

import random
import sys
import threading
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import NamedTuple

import numpy as np

from bricabrac.bots.arena import Arena
from bricabrac.bots.levels import Level
from bricabrac.bots.own import BotFile, make_own
from bricabrac.bots.players import Bot, BotFailure, ask, built_in_bot, find_bot
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.match import Match
from bricabrac.engine.recording import format_record, to_record
from bricabrac.errors import BricabracError
from bricabrac.lab.games import Played, period_of, play_compiled
from bricabrac.text.phrases import numbered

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


def labels_of(entrants: Sequence[Entrant]) -> list[str]:
    return numbered([entrant.name for entrant in entrants])


def equals_among(entrants: Sequence[Entrant]) -> list[list[int]]:
    """The places of each kind of bot."""
    kinds = [entrant.kind for entrant in entrants]
    return [[i for i, each in enumerate(kinds) if each == kind] for kind in dict.fromkeys(kinds)]


def are_built_in(entrants: Sequence[Entrant]) -> bool:
    return all(entrant.level for entrant in entrants)


def play_seeds(
    table: Match,
    entrants: Sequence[Entrant],
    seed: int,
    seeds: range,
    keep_logs: bool = False,
    in_python: bool = False,
) -> Played:
    """With `in_python`, built-in bots get the seeds that users' bots do."""
    if in_python or not are_built_in(entrants):
        return play_in_python(table, entrants, seed, seeds)
    levels = [entrant.level for entrant in entrants if entrant.level]
    return play_compiled(Arena(table, levels), seed, seeds, keep_logs, period_of(levels))


def play_in_python(table: Match, entrants: Sequence[Entrant], seed: int, seeds: range) -> Played:
    """As `play_compiled`, with any bots. A user's bot is made anew for each game."""
    players = len(entrants)
    numbers = range(seeds.start * players, seeds.stop * players)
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
    seed_number, rotation = number // period_of([e.kind for e in entrants]), number % len(entrants)
    seated = [entrants[seat - rotation] for seat in range(len(entrants))]
    match.names = tuple(entrant.name for entrant in seated)
    luck, choices = (
        random.Random(f"luck {seed} {seed_number}"),
        random.Random(f"whims {seed} {number}"),
    )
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
                else make_own(kind, hash((seed, number, seat)) % 2**32, only_if_needed=True)
            )
        try:
            match.step(seat, ask(bots[seat], match, seat))
        except BotFailure as failure:
            message = f"the bot {name}, in seat {seat} of game {number + 1}, {failure}"
            raise BrokenGame(message, format_record(to_record(match))) from None
        match.settle(luck.random)
        decisions += 1
    return match, decisions
