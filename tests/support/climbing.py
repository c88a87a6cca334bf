"""Klunker's ladder, by the API."""

from tests.support.callers import Caller, until
from tests.support.people import ok


def climb(person, rung):
    return person.call("POST", f"/ladder/klunker/{rung}", name=person.name)


def follow_hints(seat):
    """Gives the last state. A forced move may be made by the server first."""

    def step():
        if (state := seat.state())["legal_moves"]:
            hint = seat.call("POST", "/hint")
            if hint.is_success:
                seat.move(*hint.json()["hints"][0]["moves"], turn=state["turn"])
        return state["status"] == "over" and state

    return until(step, 180)


def win(person, rung):
    """The first rivals are gentle, so it takes few tries."""
    for _ in range(20):
        seat = Caller(person, **ok(climb(person, rung)))
        if seat.seat in follow_hints(seat)["view"]["winners"]:
            return seat
    raise AssertionError("twenty losses")
