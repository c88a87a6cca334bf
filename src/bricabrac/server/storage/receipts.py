"""A request's receipt is stored in the transaction of its change, so the change happens once."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

import sqlalchemy as sa

from bricabrac.server.storage import database
from bricabrac.server.storage.schema import receipts

KEPT_SECONDS = 3600
_ADD = sa.text("INSERT INTO receipts (id, at) VALUES (:id, :at)")


@dataclass
class Receipt:
    id: str
    at: float
    answer: str | None = None
    is_stored: bool = False


of_this_request: ContextVar[Receipt | None] = ContextVar("receipt", default=None)


@contextmanager
def storing() -> Iterator[list[tuple[sa.TextClause, dict[str, object]]]]:
    """Wrap a change. Yields the statements that store the request's receipt along with it.

    The list is empty unless this is the first change of a request with an `Idempotency-Key`.
    """
    receipt = of_this_request.get()
    if receipt is None or receipt.is_stored:
        yield []
        return
    yield [(_ADD, {"id": receipt.id, "at": receipt.at})]
    receipt.is_stored = True


def find(db: sa.Connection, id: str) -> Receipt | None:
    row = db.execute(receipts.select().filter_by(id=id)).first()
    return Receipt(row.id, row.at, row.answer, is_stored=True) if row else None


def add_answer(db: sa.Connection, id: str, answer: str) -> None:
    db.execute(receipts.update().filter_by(id=id).values(answer=answer))


def drop(db: sa.Connection, id: str) -> None:
    db.execute(receipts.delete().filter_by(id=id))


def drop_old(db: sa.Connection) -> None:
    db.execute(receipts.delete().where(receipts.c.at < database.now(db) - KEPT_SECONDS))
