"""Writing a table's state. This runs for every seat at every move, so pieces are reused."""

from functools import lru_cache
from typing import cast

from pydantic_core import from_json, to_json

from bricabrac.engine.story import break_down, tell
from bricabrac.engine.view import log_as_json, own_facts, public_facts
from bricabrac.formats.edition import EditionFacts
from bricabrac.server.clock import Clock
from bricabrac.server.routes.state import LiveSeatState, SeatState, SharedState
from bricabrac.server.tables.line_ups import LineUp
from bricabrac.server.tables.presence import Presence
from bricabrac.server.tables.ranking import places_at, why_unearned, why_unrated, winners_at
from bricabrac.server.tables.table import Table
from bricabrac.server.tables.taking_back import can_take_back
from bricabrac.server.tables.turn_clocks import TurnClocks


class _Pieces:
    """The members of a state as JSON. What all callers share is worked out and written once."""

    def __init__(self, table: Table, deadline: float | None) -> None:
        self._table, match = table, table.match
        self._own: dict[tuple[int | None, bool], bytes] = {}
        self._presence = -1, b""  # a count of `Presence.changes`, and the JSON at that count
        self.seats = [
            SeatState(id=s.id, bot=s.bot, host=s.host, stand_in=s.stand_in) for s in table.seats
        ]
        if match:
            public = public_facts(table.book.view(match.sight(None, with_log=False)))
            public["winners"] = winners_at(table)
            self._view = b'%b,"edition":%b' % (_members(public), table.edition.as_json)
        parts = None
        if match and match.is_over:
            story = tell(match) if table.taken_back else [*map(from_json, table.story)]
            parts = break_down(match, story)
        shared: SharedState = {
            "table": table.id,
            "game": table.book.name,
            "players": table.names,
            "status": table.status,
            "scores": match.scores if match else None,
            "edition": None if match else cast(EditionFacts, table.edition.to_dict()),
            "settings": table.settings,
            "deadline": deadline,
            "slow": table.is_slow,
            "rematch": table.rematch,
            "awaited": [*table.awaited],
            "deal": table.deal.id if table.deal else None,
            "rung": table.rung,
            "unrated": why_unrated(table),
            "abandoned": [*table.abandoned],
            "unearned": [why_unearned(table, seat) for seat in range(len(table.seats))],
            "can_take_back": can_take_back(table),
            "first_game": table.script is not None,
            "lesson": table.lesson,
            "closer": match.closer if match else None,
            "places": places_at(table),
            "breakdown": parts,
        }
        self._shared = _members(shared)

    def of(self, seat: int | None, is_screen: bool = False) -> bytes:
        """The members of a seat's state, except for `seats`."""
        if (seat, is_screen) not in self._own:
            self._own[seat, is_screen] = b"%b,%b" % (self._shared, self._write_own(seat, is_screen))
        return self._own[seat, is_screen]

    def _write_own(self, seat: int | None, is_screen: bool) -> bytes:
        table = self._table
        line_up = LineUp() if seat is None else table.line_up(seat)
        own = {
            "club": None if is_screen else table.club,
            "code": None if seat is None else table.code,
            "seat": seat,
            "position": table.position_for(seat),
            "plan": line_up.moves,
            "dropped_plan": line_up.dropped,
        }
        if table.match is None:
            return _members(own | {"turn": None, "legal_moves": None, "view": None})
        view = table.book.view(table.match.sight(seat))
        facts = own_facts(view)
        turn, legal = (None, None) if seat is None else (table.turns[seat], facts["legal_moves"])
        head = _members(own | {"turn": turn, "legal_moves": legal})
        parts = head, self._view, _members(facts), log_as_json(view)
        return b'%b,"view":{%b,%b,"log":%b}' % parts

    def presence(self, presence: Presence) -> bytes:
        """`seats` and `grace` for a socket."""
        if self._presence[0] != presence.changes:
            seats = [
                LiveSeatState(**facts, away_since=presence.seat_away_since(self._table, place))
                for place, facts in enumerate(self.seats)
            ]
            live = _members({"seats": seats, "grace": presence.grace_at(self._table)})
            self._presence = presence.changes, live
        return self._presence[1]


def _members(facts: object) -> bytes:
    return to_json(facts)[1:-1]


_pieces_of = lru_cache(256)(_Pieces)


class States:
    def __init__(self, turn_clocks: TurnClocks, presence: Presence, clock: Clock) -> None:
        self._turn_clocks, self._presence, self._clock = turn_clocks, presence, clock

    def of(self, table: Table, seat: int | None) -> bytes:
        """A `State` as JSON."""
        pieces = _pieces_of(table, self._turn_clocks.deadline(table))
        return b'{%b,"seats":%b}' % (pieces.of(seat), to_json(pieces.seats))

    def live(self, table: Table, seat: int | None, story_from: int, is_screen: bool = False) -> str:
        """A `LiveState` as JSON, with the story from the phrase `story_from` on."""
        pieces = _pieces_of(table, self._turn_clocks.deadline(table))
        story, now = b",".join(table.story[story_from:]), self._clock.now()
        parts = pieces.of(seat, is_screen), pieces.presence(self._presence), now, story_from, story
        return (b'{%b,%b,"now":%r,"story_from":%d,"story":[%b]}' % parts).decode()
