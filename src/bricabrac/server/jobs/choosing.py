"""Chooses the moves that the server makes for a seat.

A built-in bot has no time limit, however long it waits for a thread. A bot that fails is replaced
for that turn.
"""

import logging
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from bricabrac.bots.levels import LEVELS, Level, stand_in_level
from bricabrac.bots.players import Bot, whole_turn
from bricabrac.bots.rivals import rivals_of
from bricabrac.engine.view import Sight, View
from bricabrac.server.fair_shares import Share
from bricabrac.server.jobs.bot_process import Failure
from bricabrac.server.jobs.compiler import Compiler
from bricabrac.server.jobs.own_bots import OwnBot
from bricabrac.server.jobs.warm_up import stage_of
from bricabrac.server.tables import playing
from bricabrac.server.tables.dealing import number_of
from bricabrac.server.tables.playing import Choice
from bricabrac.server.tables.table import Duty, Table
from bricabrac.server.work import Lane, Work
from bricabrac.text.phrases import printable

MakeBot = Callable[[Level, int | None], Bot]  # from a built-in level and a seed
log = logging.getLogger("bricabrac")


class _LastResort:
    def choose(self, view: View) -> str:
        return secrets.choice(view.legal_moves)


@dataclass(frozen=True)
class Chooser:
    make_bot: MakeBot
    own_bots: Mapping[str, OwnBot]
    work: Work
    compiler: Compiler

    async def choose(self, table: Table, duty: Duty, address: str) -> Choice:
        match, share = table.running_match(), (address, table.id)
        if duty.by == "plan":
            return Choice([], duty.by)  # `serve` reads the line-up, which may change meanwhile
        if table.script:
            return Choice(table.script.turn(match), duty.by)
        if duty.by == "forced":
            return Choice(playing.forced_moves(match), duty.by)
        seat, sight, by, failed = table.seats[duty.seat], match.sight(duty.seat), duty.by, None
        if seat.has_own_bot:
            try:
                return Choice(await self._ask_own_bot(table, duty.seat, sight, share), by)
            except Failure as failure:
                cause = printable(str(failure))
                log.warning("At table %s, the bot %s %s", table.id[:6], seat.bot, cause)
                by, failed = "fallback", failure.kind
        quick = stand_in_level(table.book)
        rival = rivals_of(table.book).get(seat.bot or "") if seat.bot_name else None
        own = rival.plays_as if rival else LEVELS.get(seat.bot or "", quick)
        for level in dict.fromkeys([own, quick]):
            try:
                return Choice(await self._ask_level(table, duty.seat, level, share), by, failed)
            except Exception:
                log.exception("The bot %s failed at table %s", level.name, table.id[:6])
            if by == "bot":
                by, failed = "fallback", "crashed"
        return Choice(whole_turn(sight, _LastResort()), by, failed)

    async def _ask_own_bot(self, table: Table, seat: int, sight: Sight, share: Share) -> list[str]:
        if not (bot := self.own_bots.get(table.seats[seat].bot or "")):
            raise Failure("missing", "is missing: this server was started without it")
        seed = number_of(table.deal.seed, seat) % 2**32 if table.deal else secrets.randbits(32)
        return await bot.turn(table.id, sight, seed, share)

    async def _ask_level(self, table: Table, seat: int, level: Level, share: Share) -> list[str]:
        """A built-in level's turn. In a deal it is seeded, so it plays alike at every table."""
        match, stage = table.running_match(), stage_of(level, table.book, table.edition)
        seed = number_of(table.deal.seed, seat, len(match.moves_of(seat))) if table.deal else None
        think = partial(whole_turn, match.sight(seat), self.make_bot(level, seed))
        legal = match.legal_of(seat)
        is_obvious = len(legal) == 1 and match.ends_turn(*legal.values())
        if stage == "play" or is_obvious:
            return think()
        await self.compiler.wait_for(table.book, stage)
        return await self.work.run(Lane.BOTS, think, share)
