"""A table as one caller is told of it."""

import time
from typing import Annotated, Any, NotRequired

from pydantic import Field
from pydantic_core import to_json
from typing_extensions import TypedDict

from bricabrac.server.services import Services
from bricabrac.server.tables.table import Table


class Seated(TypedDict):
    table: str
    seat: int
    token: str


class SeatState(TypedDict):
    bot: str | None
    host: bool
    stand_in: bool
    away_since: NotRequired[float | None]  # on the socket only; null while they are here


class State(TypedDict, total=False):
    table: str
    game: str
    players: Annotated[list[str | None], Field(description="Names; null for a free seat.")]
    status: Annotated[str, Field(description="waiting, playing or over.")]
    seat: int | None
    turn: Annotated[int | None, Field(description="How many moves this seat has made.")]
    legal_moves: list[str] | None
    view: dict[str, Any] | None
    scores: list[int] | None
    position: Annotated[int, Field(description="Grows with every stored change.")]
    edition: Annotated[dict[str, Any] | None, Field(description="Until the view holds it.")]
    seats: list[SeatState]
    settings: dict[str, Any]
    deadline: Annotated[float | None, Field(description="When the turn clock runs out.")]
    grace: Annotated[float, Field(description="On the socket only: the grace period.")]
    now: Annotated[float, Field(description="On the socket only: the server's time.")]
    rematch: Annotated[str | None, Field(description="The next table. The tokens hold there.")]
    story_from: Annotated[int, Field(description="On the socket only: phrases left out.")]
    story: Annotated[list[dict[str, Any]], Field(description="On the socket only: what happened.")]


def state_of(table: Table, seat: int | None) -> State:
    view = table.match.view(seat).to_dict() if table.match else None
    clock = table.settings.clock
    return {
        "table": table.id,
        "game": table.book.name,
        "players": table.names,
        "status": table.status,
        "seat": seat,
        "turn": table.turns[seat] if view and seat is not None else None,
        "legal_moves": view["legal_moves"] if view and seat is not None else None,
        "view": view,
        "scores": view["scores"] if view else None,
        "position": table.position,
        "edition": None if view else table.edition.to_dict(),
        "seats": [{"bot": s.bot, "host": s.host, "stand_in": s.stand_in} for s in table.seats],
        "settings": table.settings._asdict(),
        "deadline": table.since + clock if clock and table.status == "playing" else None,
        "rematch": table.rematch,
    }


def live_state(services: Services, table: Table, seat: int | None, story_from: int) -> str:
    """The state for a socket: with who is there, and the part of the story that it lacks."""
    state = state_of(table, seat)
    for place, entry in enumerate(state["seats"]):
        entry["away_since"] = services.away_since(table, place)
    state["now"], state["story_from"] = time.time(), story_from
    state["grace"] = services.config.grace_seconds
    story = b",".join(table.story[story_from:])
    return (to_json(state)[:-1] + b',"story":[' + story + b"]}").decode()
