"""Finding a person's name and chat in a table's entries, and erasing them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress

from bricabrac.games.registry import GAMES
from bricabrac.server.keys import Digest, digest_of, new_id
from bricabrac.server.storage.writes import Row
from bricabrac.server.tables.entries import ENTRY, Arrange, Chat, Entry, Open, Release, Seat

NOBODY = "N. N."


def _with_sitters(rows: Sequence[Row]) -> Iterator[tuple[int, Entry, dict[int, Digest | None]]]:
    """Each entry with its position, and with the seats' digests before it.

    A damaged entry is passed over, since the rest must still be found.
    """
    sitters: dict[int, Digest | None] = {}
    for position, text in rows:
        with suppress(ValueError):
            yield position, (entry := ENTRY.validate_json(text)), sitters
            if isinstance(entry, Open | Arrange):
                sitters = {place: seat.digest for place, seat in enumerate(entry.seats)}
            elif isinstance(entry, Release):
                sitters = sitters | {entry.seat: entry.digest}


def _has_built_in_name(edition: Mapping[str, object]) -> bool:
    book = GAMES.get(str(edition.get("game")))
    return book is None or edition.get("name") in book.edition.built_in_names()


def chat_of(rows: Sequence[Row], digests: Collection[Digest]) -> Iterator[tuple[int, Chat]]:
    """The chat entries of the seats with these digests, each with its position."""
    for position, entry, sitters in _with_sitters(rows):
        if isinstance(entry, Chat) and sitters.get(entry.seat) in digests:
            yield position, entry


class Erasure:
    """Takes the person who had these digests out of a table's entries."""

    def __init__(self, rows: Sequence[Row], digests: Collection[Digest]) -> None:
        self._rows = rows
        # New digests, whose keys nobody holds.
        self.replacements = {digest: digest_of(new_id()) for digest in digests}
        # A seat keeps its name when it changes hands, so the name may be either owner's.
        self.nameless: set[Digest | None] = {*digests}
        handovers = [
            {sitters.get(entry.seat), entry.digest}
            for _, entry, sitters in _with_sitters(rows)
            if isinstance(entry, Release)
        ]
        for pair in (*handovers, *reversed(handovers)):
            if pair & self.nameless:
                self.nameless |= pair - {None}

    def changes(self) -> Iterator[tuple[int, Entry]]:
        """The entries to store in place of the old ones, by position."""
        for position, chat in chat_of(self._rows, self.replacements):
            yield position, chat.model_copy(update={"text": ""})
        for position, entry, _ in _with_sitters(self._rows):
            if isinstance(entry, Open | Arrange):
                if (seats := tuple(map(self._anonymous, entry.seats))) != entry.seats:
                    yield position, entry.model_copy(update={"seats": seats, **self._rules(entry)})
            elif isinstance(entry, Release) and entry.digest in self.replacements:
                yield position, entry.model_copy(update=self._unowned(entry.digest))

    def _anonymous(self, seat: Seat) -> Seat:
        if not seat.digest or seat.digest not in self.nameless:
            return seat
        return seat.model_copy(update={"name": NOBODY, **self._unowned(seat.digest)})

    def _rules(self, entry: Open | Arrange) -> dict[str, object]:
        """If the person was the host, their house rules stay, but are renamed "custom"."""
        is_host = any(seat.host and seat.digest in self.nameless for seat in entry.seats)
        if not (is_host and entry.edition) or _has_built_in_name(entry.edition):
            return {}
        return {"edition": entry.edition | {"name": "custom"}}

    def _unowned(self, digest: Digest) -> dict[str, object]:
        new = self.replacements.get(digest)
        return {"digest": new, "erased": True} if new else {}
