"""Sends the outbox's notifications, if they still hold and their player is not at the page."""

import json
import logging
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from bricabrac.server.clock import Clock
from bricabrac.server.config import Config
from bricabrac.server.keys import digest_of
from bricabrac.server.players import clubs, owners
from bricabrac.server.players.subscriptions import Subscription, service_of
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage import outbox
from bricabrac.server.storage.outbox import Notification
from bricabrac.server.tables.hub import Hub
from bricabrac.server.tables.notifications import called_turn, warning_at
from bricabrac.server.tables.presence import Presence, guest
from bricabrac.server.tables.table import Table
from bricabrac.server.tables.turn_clocks import TurnClocks
from bricabrac.server.work import Lane, Work
from bricabrac.text.phrases import catalogue

if TYPE_CHECKING:
    from bricabrac.server.jobs.web_push import Answer, Sender

LOOKING_SECONDS = 15  # a visible page reports every ten seconds
FIRST_PAUSE, LONGEST_PAUSE, MOST_ATTEMPTS = 5, 3600, 30
HELD_SECONDS = 3 * 24 * 3600
AT_ONCE = 100
TRY_LATER = 406, 408, 429  # Windows throttles with 406
log = logging.getLogger("bricabrac")


class Pusher:
    def __init__(
        self,
        hub: Hub,
        turn_clocks: TurnClocks,
        work: Work,
        clock: Clock,
        config: Config,
        secret: str,
    ) -> None:
        self._hub, self._store, self._turn_clocks = hub, hub.store, turn_clocks
        self._work, self._clock, self._config, self._secret = work, clock, config, secret
        self._sender: Sender | None = None
        self.under_way = 0
        self.looks = Presence(clock, LOOKING_SECONDS)

    def note_look(self, player: str) -> None:
        self.looks.count_request(guest("", player))

    async def sender(self) -> "Sender":
        if self._sender is None:
            load = partial(import_module, "bricabrac.server.jobs.web_push")
            module = await self._work.run(Lane.READS, load)
            self._sender = module.Sender(self._secret, module.contact_of(self._config), self._clock)
        return self._sender

    async def attend(self) -> None:
        """Send what is due.

        Each push is its own task, so a service that hangs holds up no other.
        """
        if self.under_way < AT_ONCE and await self._store.ask(outbox.any_due):
            for notification in await self._store.do(outbox.take, AT_ONCE - self.under_way):
                self.under_way += 1
                self._work.start("A push", self._serve(notification))

    async def _serve(self, notification: Notification) -> None:
        try:
            table = await self._table_if_true(notification)
            if table is None or not notification.push:
                await self._store.do(outbox.finish, notification)
            elif (due := self._due(notification, table)) > self._clock.now():
                await self._store.do(outbox.put_off, notification, due, failed=False)
            else:
                await self._send(
                    notification, table, Subscription.model_validate_json(notification.push)
                )
        finally:
            self.under_way -= 1

    async def _table_if_true(self, notification: Notification) -> Table | None:
        try:
            table = (await self._hub.room(notification.table, fresh=True)).table
        except Refusal as refusal:
            if refusal.status == 503:
                raise  # the notification is tried again when its lease runs out
            return None
        if table.club and not await self._store.ask(
            clubs.is_member, table.club, notification.player
        ):
            return None
        seated = await self._store.ask(owners.held_at, notification.player, table.id)
        if notification.kind == "club":
            return table if any(seat.is_free for seat in table.seats) and not seated else None
        if notification.digest not in seated or (seat := table.find(notification.digest)) is None:
            return None
        if notification.kind == "rematch":
            return table if seat in table.awaited and table.status != "over" else None
        return table if called_turn(table, seat) == notification.turn else None

    def _due(self, notification: Notification, table: Table) -> float:
        if self.looks.away_since(guest("", notification.player)) is None:
            return self._clock.now() + LOOKING_SECONDS / 3
        # If the server has been down, the deadline is later than when the warning was stored.
        deadline = self._turn_clocks.deadline(table)
        return warning_at(table, deadline) if notification.kind == "clock" and deadline else 0

    async def _send(self, notification: Notification, table: Table, to: Subscription) -> None:
        if not (host := service_of(to.endpoint, self._config.push_hosts)):
            return await self._store.do(outbox.unsubscribe, notification)
        deadline = self._turn_clocks.deadline(table)
        seconds = max(1, round(deadline - self._clock.now())) if deadline else HELD_SECONDS
        topic = digest_of(f"{notification.device} {table.id}")[:32]
        sender, data = await self.sender(), _words(notification, table, to.language)
        return await self._settle(
            notification, host, await sender.send(to, host, data, topic, seconds)
        )

    async def _settle(self, notification: Notification, host: str, answer: "Answer") -> None:
        """Act on a push service's answer.

        Only its host is logged: the whole address is a secret.
        """
        status = answer.status
        if status in (404, 410):
            return await self._store.do(outbox.unsubscribe, notification)
        if status is None or status >= 300:
            log.info("A push to %s failed: %s", host, status or "no answer")
        may_pass = status is None or status in TRY_LATER or status >= 500
        if not may_pass or notification.attempts + 1 >= MOST_ATTEMPTS:
            return await self._store.do(outbox.finish, notification)
        backoff = min(LONGEST_PAUSE, FIRST_PAUSE * 3**notification.attempts)
        pause = max(backoff, min(HELD_SECONDS, answer.retry_after))
        return await self._store.do(
            outbox.put_off, notification, self._clock.now() + pause, failed=True
        )


def _words(notification: Notification, table: Table, language: str) -> bytes:
    """A notification's content. It has only the start of the table's id.

    The whole id would let anyone watch the table.
    """
    key = f"push.{notification.kind}"
    others = [
        table.names[s] or "" for s in table.people if table.seats[s].digest != notification.digest
    ]
    message = {
        "title": catalogue(language).get(key) or catalogue()[key],
        "body": " · ".join(filter(None, [table.book.title, ", ".join(others)])),
        "table": table.id[:6],
    }
    return json.dumps(message, ensure_ascii=False).encode()
