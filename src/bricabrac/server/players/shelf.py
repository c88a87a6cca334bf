"""The edition that a table gets: a built-in one, the host's, a saved one or a mapping."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from bricabrac.engine.contract import Rulebook
from bricabrac.formats.edition import Edition
from bricabrac.formats.problems import blame
from bricabrac.server.extras import Extras
from bricabrac.server.keys import is_id
from bricabrac.server.players import club_editions, clubs, editions
from bricabrac.server.players.club_editions import ClubEditions
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage import schema
from bricabrac.server.storage.schema import tables
from bricabrac.server.tables.seating import EditionChoice
from bricabrac.server.tables.table import Table
from bricabrac.text.phrases import phrase, tidy

Wanted = str | Mapping[str, object]


def choose(
    db: sa.Connection, extras: Extras, book: Rulebook, wanted: Wanted | None, club: str | None
) -> EditionChoice:
    """The edition that `wanted` names, and whether the club counts it.

    `wanted` is never read as a path. A club counts an edition by its rules, whatever its name.
    """
    chosen = club_editions.chosen_by(db, club).get(book.name)
    shelf = _of_club(db, extras, book, club) if club and chosen else {}
    if wanted is None:
        keys = [chosen["first"], *chosen["counted"]] if chosen else []
        wanted = next((key for key in keys if key in shelf), "standard")
    choice = _find(db, extras, book, wanted)
    if not chosen:
        return choice
    counted = [_rules_of(shelf[key]) for key in chosen["counted"] if key in shelf]
    return choice._replace(counts=_rules_of(choice.edition) in counted)


def choose_again(db: sa.Connection, extras: Extras, table: Table) -> EditionChoice:
    """A table's edition, as it is saved now and as its club counts it now."""
    kept = table.saved and db.scalar(sa.select(schema.editions.c.id).filter_by(id=table.saved))
    return choose(db, extras, table.book, kept or table.edition.to_dict(), table.club)


def choose_for_club(
    db: sa.Connection, extras: Extras, book: Rulebook, club: str, by: str, wanted: ClubEditions
) -> None:
    clubs.membership(db, club, by, as_organiser=True)
    if not {*wanted["counted"], wanted["first"]} <= {None, *_of_club(db, extras, book, club)}:
        raise Refusal(422, "not_clubs_edition")
    club_editions.store(db, club, club_editions.chosen_by(db, club) | {book.name: wanted})


def waiting_tables(db: sa.Connection, /, **which: str) -> Sequence[str]:
    """The ids of the waiting rooms of a `club`, or of those that use a `saved` edition."""
    return db.scalars(sa.select(tables.c.id).filter_by(status="waiting", **which)).all()


def _find(db: sa.Connection, extras: Extras, book: Rulebook, wanted: Wanted) -> EditionChoice:
    if isinstance(wanted, Mapping):
        with blame(phrase("file.edition")):
            return EditionChoice(book.edition.resolve(wanted))
    if offered := {tidy(each.name): each for each in extras.editions_of(book)}.get(tidy(wanted)):
        return EditionChoice(offered)
    if is_id(wanted):
        saved = editions.find(db, wanted, None)
        return EditionChoice(book.edition.resolve(saved["edition"]), wanted)
    return EditionChoice(book.edition.built_in(wanted))


def _of_club(db: sa.Connection, extras: Extras, book: Rulebook, club: str) -> dict[str, Edition]:
    """The editions that a club can choose, by name or by saved id."""
    for_all = [
        *map(book.edition.built_in, book.edition.built_in_names()),
        *extras.editions_of(book),
    ]
    saved = editions.of_club(db, club, book.name)
    return {each.name: each for each in for_all} | {
        id: book.edition.resolve(facts) for id, facts in saved.items()
    }


def _rules_of(edition: Edition) -> dict[str, object]:
    return edition.to_dict() | {"name": None}
