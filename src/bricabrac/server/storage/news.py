"""How the processes on one PostgreSQL database hear of each other's changes."""

import threading
from collections.abc import Callable

import sqlalchemy as sa

from bricabrac.server.storage.database import TIMEOUTS, cause_of

CHANNEL = "bricabrac"
NOTIFY = sa.select(sa.func.pg_notify(CHANNEL, sa.bindparam("news")))


def listen(
    engine: sa.Engine,
    hear: Callable[[str | None], None],
    report: Callable[[str], None],
    closing: threading.Event,
) -> None:
    """Call `hear` with each message, or with None when some may have been missed.

    This blocks, and runs in a thread, since psycopg's asyncio side does not work on Windows'
    default loop.
    """
    import psycopg

    _, arguments = engine.dialect.create_connect_args(engine.url)
    while not closing.is_set():
        try:
            with psycopg.connect(**{**TIMEOUTS, **arguments}, autocommit=True) as db:
                db.execute(f"LISTEN {CHANNEL}")
                hear(None)
                while not closing.is_set():
                    for message in db.notifies(timeout=1):
                        hear(message.payload)
        except Exception as error:
            if not closing.is_set():
                report(cause_of(error))
                closing.wait(1)
