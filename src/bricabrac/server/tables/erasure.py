"""What one person has left in a table's entries, and those entries without it."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from bricabrac.server.keys import Digest
from bricabrac.server.storage.writes import Row
from bricabrac.server.tables.entries import ENTRY, Arrange, Chat, Entry, Open, Seat

NOBODY = "N. N."


def readable(rows: Sequence[Row]) -> Iterator[tuple[int, Entry]]:
    """A damaged entry is passed over, since the rest must still be found."""
    for position, text in rows:
        with suppress(ValueError):
            yield position, ENTRY.validate_json(text)


def traces_in(
    rows: Sequence[Row], digests: Collection[Digest]
) -> Iterator[tuple[int, Open | Arrange | Chat]]:
    """By position."""
    own: list[int] = []
    for position, entry in readable(rows):
        if isinstance(entry, Open | Arrange):
            own = [place for place, seat in enumerate(entry.seats) if seat.digest in digests]
            if own:
                yield position, entry
        elif isinstance(entry, Chat) and entry.seat in own:
            yield position, entry


def erased(trace: Open | Arrange | Chat, replacements: dict[Digest, Digest]) -> Entry:
    """Each digest's replacement is one that nobody holds."""

    def anonymous(seat: Seat) -> Seat:
        digest = replacements.get(seat.digest) if seat.digest else None
        return (
            seat.model_copy(update={"name": NOBODY, "digest": digest, "erased": True})
            if digest
            else seat
        )

    if isinstance(trace, Chat):
        return trace.model_copy(update={"text": ""})
    return trace.model_copy(update={"seats": tuple(map(anonymous, trace.seats))})
