"""Par: how well each bot level does in a deal's seat. Each plays at a table with only bots."""

import sqlalchemy as sa

from bricabrac.bots.levels import EASY, EXPERT, NORMAL
from bricabrac.server.keys import derived_id
from bricabrac.server.players.deals import Terms
from bricabrac.server.storage.schema import tables

LEVELS = EASY, NORMAL, EXPERT


def tables_of(terms: Terms) -> dict[str, str]:
    """The ids of par's tables, by level. They follow from the deal, so none is opened twice."""
    levels = [level.name for level in LEVELS if level.plays(terms.book)]
    return {level: derived_id(terms.deal.seed, "par", level) for level in levels}


def unopened(db: sa.Connection, terms: Terms) -> dict[str, str]:
    ids = tables_of(terms)
    opened = db.scalars(sa.select(tables.c.id).where(tables.c.id.in_(ids.values()))).all()
    return {level: id for level, id in ids.items() if id not in opened}
