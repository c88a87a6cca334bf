"""The bots in a run: built-in levels, and users' classes, which travel as their source."""

import hashlib
import random
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import numpy as np

from bricabrac.bots.levels import Level, parse_level
from bricabrac.bots.players import Bot, make_bot
from bricabrac.engine.match import Match
from bricabrac.engine.recording import format_record, to_record
from bricabrac.errors import BricabracError, IllegalMoveError, quote
from bricabrac.lab.games import Played, period_of

# Users' bots share the global generators, and a Dask worker may have many threads.
_ONE_AT_A_TIME = threading.Lock()


class Entrant(NamedTuple):
    name: str
    level: Level | None = None
    source: bytes = b""

    @property
    def kind(self) -> object:
        """The same for equal bots, however they are spelt."""
        return self.level or self.name


class BotFault(BricabracError):
    """A user's bot broke a game. The arguments are the message and the record."""


def enter(spec: str) -> Entrant:
    path, colon, _ = spec.rpartition(":")
    if spec.endswith(".py"):
        raise BricabracError(f"name the class too, as in {spec}:MyBot")
    if not (colon and path.endswith(".py")):
        return Entrant(spec, parse_level(spec))
    try:
        entrant = Entrant(spec, source=Path(path).read_bytes())
    except OSError as error:
        raise BricabracError(f"cannot read the bot {path}: {error.strerror}") from None
    with redirect_stdout(sys.stderr):
        _class_of(entrant)
    return entrant


@cache
def _class_of(entrant: Entrant) -> Callable[[], Bot]:
    path, _, name = entrant.name.rpartition(":")
    module = ModuleType(f"bot_{hashlib.sha256(entrant.source).hexdigest()[:12]}")
    module.__file__, sys.modules[module.__name__] = path, module
    if (folder := str(Path(path).absolute().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        exec(compile(entrant.source, path, "exec"), module.__dict__)
    except (Exception, SystemExit) as error:
        raise BricabracError(f"the bot {path} cannot be loaded: {_describe(error, path)}") from None
    found: Callable[[], Bot] | None = getattr(module, name, None)
    if found is None or not hasattr(found, "choose"):
        raise BricabracError(f"{path} has no class {quote(name)} with a method choose(view)")
    return found


def _describe(error: BaseException, path: str) -> str:
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == path]
    return f"{type(error).__name__}: {error}" + (f" (line {lines[-1]})" if lines else "")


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
        entrant, move, chosen = seated[seat], None, False
        try:
            if seat not in bots:
                own = entrant.level is None
                bots[seat] = (
                    _class_of(entrant)() if own else make_bot(entrant.name, choices.getrandbits(64))
                )
            move = bots[seat].choose(match.view(seat))
            chosen = True
            match.play(seat, move)
        except (Exception, SystemExit) as error:
            fault = f"raised {_describe(error, entrant.name.rpartition(':')[0])}"
            if isinstance(error, IllegalMoveError) and chosen:
                fault = f"played the illegal move {quote(move)}: {error}"
            message = f"the bot {entrant.name}, in seat {seat} of game {number + 1}, {fault}"
            raise BotFault(message, format_record(to_record(match))) from None
        match.settle(luck.random)
        decisions += 1
    return match, decisions
