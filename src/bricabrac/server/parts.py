"""One server process's parts, put together. `routes/given.py` hands them to routes."""

import sqlalchemy as sa

from bricabrac.engine.match import Draws
from bricabrac.server.clock import Clock
from bricabrac.server.config import Config
from bricabrac.server.extras import Extras
from bricabrac.server.jobs.choosing import Chooser, MakeBot
from bricabrac.server.jobs.coaching import Coaching
from bricabrac.server.jobs.compiler import Compiler
from bricabrac.server.jobs.housekeeping import Housekeeping
from bricabrac.server.jobs.moves import OwedMoves
from bricabrac.server.jobs.own_bots import OwnBot
from bricabrac.server.jobs.push import Pusher
from bricabrac.server.jobs.records import Records
from bricabrac.server.jobs.reviews import Reviews
from bricabrac.server.jobs.revocations import Revocations
from bricabrac.server.limits import Limits
from bricabrac.server.once import Answers
from bricabrac.server.routes.cookie import Cookie
from bricabrac.server.routes.state_json import States
from bricabrac.server.storage.database import writers_for
from bricabrac.server.storage.own_secrets import load_secrets
from bricabrac.server.storage.store import Store
from bricabrac.server.tables.hub import Hub
from bricabrac.server.tables.presence import Presence
from bricabrac.server.tables.turn_clocks import TurnClocks
from bricabrac.server.work import Work


class Parts:
    def __init__(
        self,
        config: Config,
        engine: sa.Engine,
        extras: Extras,
        clock: Clock,
        draws: Draws,
        bots: MakeBot,
        shared_url: str | None,
    ) -> None:
        self.config, self.extras, self.clock, self.draws = config, extras, clock, draws
        self.shared_url = config.public_url or shared_url
        self.secrets = load_secrets(engine)
        self.cookie = Cookie(self.secrets.cookie, config.public_url)
        self.limits = Limits(config, clock)
        self.work = work = Work(config.thinkers, writers_for(engine.url))
        self.compiler = compiler = Compiler(work)

        self.store = Store(engine, work, config.max_tables)
        self.hub = hub = Hub(self.store, work, clock)
        self.presence = Presence(clock, config.grace_seconds, config.slow_grace_seconds)
        self.turn_clocks = TurnClocks(self.store, clock, on_return=lambda: hub.show(hub.rooms))
        self.states = States(self.turn_clocks, self.presence, clock)

        self.own_bots = {bot.name: OwnBot(bot.file, work, clock, config) for bot in extras.bots}
        chooser = Chooser(bots, self.own_bots, work, compiler)
        self.moves = OwedMoves(hub, chooser, self.turn_clocks, work, clock, draws)
        self.revocations = Revocations(hub, self.moves, clock)
        self.housekeeping = Housekeeping(self.store, work, clock)
        self.pusher = Pusher(hub, self.turn_clocks, work, clock, config, self.secrets.push)

        self.coaching = Coaching(work, compiler, self.limits.searches, clock, config)
        self.reviews = Reviews(self.store, self.coaching, work)
        self.records = Records(work, compiler, self.limits.searches)
        self.qr_codes = Answers(work, "A QR code", 1024 * 1024)
