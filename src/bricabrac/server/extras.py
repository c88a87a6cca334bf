"""The bots and editions that a host adds on the command line. No request can name a file."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bricabrac.bots.levels import LEVELS, levels_of
from bricabrac.bots.own import BotFile, read_bot
from bricabrac.bots.rivals import Rival, rivals_of
from bricabrac.engine.contract import Rulebook
from bricabrac.errors import BricabracError, quote
from bricabrac.formats.edition import Edition
from bricabrac.formats.problems import blame
from bricabrac.games.registry import GAMES, find_game, read_edition
from bricabrac.server.clock import Clock
from bricabrac.server.jobs.bot_process import LOAD_SECONDS, Failure, ask, games_played_by
from bricabrac.server.tables.bot_seats import rival_seats
from bricabrac.server.tables.entries import Seat
from bricabrac.server.workers import Process
from bricabrac.text.phrases import tidy

_BOT_NAME = re.compile(r"\w[\w -]{0,19}")


class ExtraBot(NamedTuple):
    name: str
    file: BotFile
    games: Sequence[str]


@dataclass(frozen=True, eq=False)
class Extras:
    bots: tuple[ExtraBot, ...] = ()
    editions: tuple[Edition, ...] = ()

    def levels_of(self, book: Rulebook) -> list[str]:
        return [*levels_of(book), *(bot.name for bot in self.bots if book.name in bot.games)]

    def rivals_of(self, book: Rulebook) -> list[Rival]:
        """The game's rivals, without any whose id the host has used as the name of an added bot."""
        taken = {tidy(bot.name) for bot in self.bots}
        return [rival for id, rival in rivals_of(book).items() if id not in taken]

    def bots_of(self, book: Rulebook) -> list[Seat]:
        """A seat for each bot that can be asked for."""
        rivals = rival_seats(book, [rival.id for rival in self.rivals_of(book)])
        return [*(Seat(bot=level) for level in self.levels_of(book)), *rivals]

    def editions_of(self, book: Rulebook) -> list[Edition]:
        return [edition for edition in self.editions if edition.game == book.name]


def gather_extras(bots: Sequence[str], editions: Sequence[Path]) -> Extras:
    offered: list[Edition] = []
    for path in editions:
        edition = read_edition(path)
        taken = [*edition.built_in_names(), *(e.name for e in offered if e.game == edition.game)]
        if tidy(edition.name) in map(tidy, taken):
            raise BricabracError(
                f"--edition {path}: the name {quote(edition.name)} is taken. "
                'Give the file a line such as name = "my box".'
            )
        offered.append(edition)
    files: dict[str, BotFile] = {}
    for flag in bots:
        with blame("--bot", BricabracError):
            name, file = _read_flag(flag, [*files])
        files[name] = file
    return Extras(asyncio.run(_try_all(files)) if files else (), tuple(offered))


def _read_flag(flag: str, others: Sequence[str]) -> tuple[str, BotFile]:
    name, _, spec = flag.partition("=")
    if ".py" in name or not (file := read_bot(spec)):
        raise BricabracError(f"give NAME=file.py:Class, not {quote(flag)}")
    if not _BOT_NAME.fullmatch(name := " ".join(name.split())):
        raise BricabracError(f"a name has 1 to 20 letters, digits, spaces or -, not {quote(name)}")
    if tidy(name) in map(tidy, ["human", *LEVELS, *others]):
        raise BricabracError(f"the name {quote(name)} is taken")
    return name, file


async def _try_all(files: dict[str, BotFile]) -> tuple[ExtraBot, ...]:
    return tuple([await _try(name, file) for name, file in files.items()])


async def _try(name: str, file: BotFile) -> ExtraBot:
    """Load a bot to learn which games it plays. A child process does that, never the server."""
    process = Process()
    try:
        games = await ask(process, partial(games_played_by, file), Clock(), LOAD_SECONDS)
    except Failure as failure:
        subject = f"the bot {file} " if failure.lost else ""
        raise BricabracError(f"--bot {name}: {subject}{failure}") from None
    finally:
        await process.end()
    with blame(f"--bot {name}", BricabracError):
        named = [find_game(game).name for game in games] if isinstance(games, list) else [*GAMES]
    return ExtraBot(name, file, named)
