"""The server's own secrets. They are made once, and all its processes share them."""

import secrets
from typing import NamedTuple

import sqlalchemy as sa

from bricabrac.server.storage import schema
from bricabrac.server.storage.database import alone


class Secrets(NamedTuple):
    # Makes the cookie's name unique, since a browser sends a host's cookies to every port.
    cookie: str
    devices: str
    deals: str
    push: str
    screens: str


def load_secrets(engine: sa.Engine) -> Secrets:
    with alone(engine) as db:
        known: dict[str, str] = dict(db.execute(sa.select(schema.secrets)).all())
        for name in Secrets._fields - known.keys():
            known[name] = secrets.token_urlsafe(32)
            db.execute(schema.secrets.insert().values(name=name, value=known[name]))
    return Secrets(*(known[name] for name in Secrets._fields))
