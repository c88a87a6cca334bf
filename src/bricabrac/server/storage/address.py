"""The address at which players last reached the server, for the links that commands print."""

import sqlalchemy as sa

from bricabrac.server.storage.schema import secrets

_NAME = "address"


def note_address(db: sa.Connection, url: str) -> None:
    db.execute(secrets.delete().filter_by(name=_NAME))
    db.execute(secrets.insert().values(name=_NAME, value=url))


def last_address(db: sa.Connection) -> str | None:
    url: str | None = db.scalar(sa.select(secrets.c.value).filter_by(name=_NAME))
    return url
