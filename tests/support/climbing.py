"""Klunker's ladder, by the API."""

from tests.support.callers import Caller, until
from tests.support.people import ok


def climb(person, rung):
    return person.call("POST", f"/ladder/klunker/{rung}", name=person.name)


def follow_hints(seat):
    """Play the best hint until the game is over, and give the last state.

    A hint or a move may be refused, since the server can make a forced move first.
    """

    def step():
        if (state := seat.state())["legal_moves"]:
            hint = seat.call("POST", "/hint")
            if hint.is_success:
                seat.move(*hint.json()["hints"][0]["moves"], turn=state["turn"])
        return state["status"] == "over" and state

    return until(step, 180)


def win(person, rung):
    """Play a rung until the person wins it. The first rivals are weak, so few tries are needed."""
    for _ in range(20):
        seat = Caller(person, **ok(climb(person, rung)))
        if seat.seat in follow_hints(seat)["view"]["winners"]:
            return seat
    raise AssertionError("twenty losses")
