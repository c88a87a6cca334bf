"""The bots in a run, and their games. Games run in compiled code unless a user's bot plays."""

import random
import sys
import threading
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import NamedTuple, Self

import numpy as np

from bricabrac.bots.arena import Arena
from bricabrac.bots.levels import Level
from bricabrac.bots.own import BotFile, make_own
from bricabrac.bots.players import Bot, BotFailure, Mixing, ask, built_in_bot, find_bot
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.match import Match
from bricabrac.engine.recording import format_record, to_record
from bricabrac.errors import BricabracError
from bricabrac.jit import Floats, clone
from bricabrac.lab.games import Played, period_of, play_compiled
from bricabrac.lab.keyed_draws import KeyedDraws
from bricabrac.lab.luck import Luck
from bricabrac.text.phrases import numbered

# Users' bots share the global random generators, so a Dask worker's threads must take turns.
_ONE_AT_A_TIME = threading.Lock()


class Entrant(NamedTuple):
    name: str
    kind: Level | BotFile  # the same for equal bots, however they are spelt

    @property
    def level(self) -> Level | None:
        return self.kind if isinstance(self.kind, Level) else None


class BrokenGame(BricabracError):
    """A user's bot failed in a game. The arguments are the message and the game's record."""


def enter(specs: Sequence[str], book: Rulebook) -> tuple[Entrant, ...]:
    if isinstance(specs, str):
        raise BricabracError('bots must be a list, such as ["hard", "normal", "normal"]')
    return tuple(Entrant(spec, find_bot(spec, book)) for spec in specs)


def labels_of(entrants: Sequence[Entrant]) -> list[str]:
    return numbered([entrant.name for entrant in entrants])


def equals_among(entrants: Sequence[Entrant]) -> list[list[int]]:
    """Group equal bots: for each kind of bot, its indexes in `entrants`."""
    kinds = [entrant.kind for entrant in entrants]
    return [[i for i, each in enumerate(kinds) if each == kind] for kind in dict.fromkeys(kinds)]


def are_built_in(entrants: Sequence[Entrant]) -> bool:
    return all(entrant.level for entrant in entrants)


def play_seeds(
    table: Match, entrants: Sequence[Entrant], seed: int, seeds: range, keep_logs: bool = False
) -> Played:
    if not are_built_in(entrants):
        return play_in_python(table, entrants, seed, seeds)[0]
    levels = [entrant.level for entrant in entrants if entrant.level]
    return play_compiled(Arena(table, levels), seed, seeds, keep_logs, period_of(levels))


def play_in_python(
    table: Match, entrants: Sequence[Entrant], seed: int, seeds: range, judge_luck: bool = False
) -> tuple[Played, Floats]:
    """Like `play_compiled`, for any bots. With `judge_luck`, it adds the luck by game and seat."""
    players = len(entrants)
    numbers = range(seeds.start * players, seeds.stop * players)
    with (
        _ONE_AT_A_TIME,
        redirect_stdout(sys.stderr),
    ):  # what a bot prints must not spoil JSON output
        games = [_Game(table.copy(), entrants, seed, n, judge_luck).play() for n in numbers]
    logs = [np.array(game.match.steps, np.int16) for game in games]
    rounds = np.array([game.match.state["round"].item() for game in games])
    decisions = np.array([game.decisions for game in games])
    luck = np.array([game.luck.shares[:players] for game in games if game.luck])
    return Played(rounds, decisions, np.array([game.match.scores for game in games]), logs), luck


class _Game:
    """One game in Python, with its own newly made bots."""

    def __init__(
        self, match: Match, entrants: Sequence[Entrant], seed: int, number: int, judge_luck: bool
    ) -> None:
        deal, rotation = number // period_of([e.kind for e in entrants]), number % len(entrants)
        self._seated = [entrants[seat - rotation] for seat in range(len(entrants))]
        self._seed, self._number, self._bots = seed, number, dict[int, Bot]()
        self._draws = KeyedDraws(random.Random(f"luck {seed} {deal}").getrandbits(62))
        self._choices = random.Random(f"whims {seed} {number}")
        self.match, self.decisions = match, 0
        match.names = tuple(entrant.name for entrant in self._seated)
        judging = self._choices.getrandbits(64)
        self.luck = Luck(match, judging) if judge_luck else None

    def play(self) -> Self:
        random.seed(self._choices.getrandbits(64))
        np.random.seed(self._choices.getrandbits(32))
        while not self.match.is_over:
            if self.match.awaits_chance:
                self._draw()
            else:
                self._move(self.match.to_move[0])
        return self

    def _draw(self) -> None:
        before = clone(self.match.state)
        self._draws.settle(self.match)
        if self.luck:
            self.luck.note_since(before)

    def _move(self, seat: int) -> None:
        match, bot = self.match, self._bot_in(seat)
        try:
            move = ask(bot, match, seat)
        except BotFailure as failure:
            who = f"the bot {match.names[seat]}, in seat {seat} of game {self._number + 1}"
            raise BrokenGame(f"{who}, {failure}", format_record(to_record(match))) from None
        if self.luck and match.is_sealed:
            mix = bot.mix if isinstance(bot, Mixing) else {match.book.texts[move]: 1.0}
            self.luck.note_sealed(seat, mix)
        match.step(seat, move)
        self.decisions += 1
        if self.luck:
            self.luck.note_reveal()

    def _bot_in(self, seat: int) -> Bot:
        if seat not in self._bots:
            kind, own_seed = self._seated[seat].kind, hash((self._seed, self._number, seat)) % 2**32
            self._bots[seat] = (
                built_in_bot(kind, self._choices.getrandbits(64))
                if isinstance(kind, Level)
                else make_own(kind, own_seed, only_if_needed=True)
            )
        return self._bots[seat]
