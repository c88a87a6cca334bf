"""Players with a cookie, as callers of the API."""

import httpx

from tests.support.callers import Caller, until
from tests.support.server import Server


def ok(answer):
    assert answer.is_success, (answer.status_code, answer.text)
    return answer.json() if answer.content else None


class Person:
    """One device of a player. Pass it to a `Caller` as the server, and its cookie is sent along."""

    def __init__(self, server, name="Kim", enter=True, **entering):
        self.server, self.port, self.name = server, server.port, name
        self.http = httpx.Client(
            base_url=server.url,
            headers={"x-bricabrac": "1"},
            timeout=120,
            trust_env=False,
            verify=False,  # plain HTTP, and loading certificates is slow
        )
        if enter:
            self.id = self.post("/me", name=name, **entering)["player"]

    def call(self, method, path, /, **body):
        return self.http.request(method, f"/api{path}", json=None if method == "GET" else body)

    def get(self, path):
        return ok(self.call("GET", path))

    def post(self, path, **body):
        return ok(self.call("POST", path, **body))

    def at(self, server):
        """The same browser, at another process of the same server."""
        twin = Person(server, self.name, enter=False)
        twin.id, twin.http.cookies = self.id, self.http.cookies
        return twin

    def another_device(self):
        return Person(self.server, self.name, key=self.post("/me/devices")["key"])

    def overview(self, **body):
        return self.post("/overview", **body)

    def open(self, game="klunker", seats=("human",) * 3, **more):
        return Server.open(self, game, seats, name=self.name, **more)

    def join(self, table):
        return Caller(self, table.table).join(self.name)

    def seat_at(self, table):
        (token,) = self.overview(at=table)["held"]
        return Caller(self, table, Caller(self, table, token=token).state()["seat"], token)

    def play_deal(self, deal):
        return Caller(self, **self.post(f"/deals/{deal}/tables", name=self.name))


class Club:
    def __init__(self, server, *names, **entering):
        self.people = [Person(server, name, **entering) for name in names]
        self.organiser = self.people[0]
        link = self.organiser.post("/clubs", name="Tuesday Junk")
        self.id, self.key, self.path = link["club"], link["key"], f"/clubs/{link['club']}"
        for person in self.people[1:]:
            person.post("/me/clubs", key=self.key)

    def table(self, *people, game="klunker", **more):
        """A running game. Gives their seats, in the order of the people."""
        host, *guests = people or self.people
        seats = ["human"] * (1 + len(guests)) + ["easy"] * (2 - len(guests))
        first = host.open(game, seats, club=self.id, **more)
        return [first, *(guest.join(first) for guest in guests)]

    def result(self, *worst_first, **more):
        """Make a result in the quickest way: the people abandon a game, in the order given."""
        seats = self.table(*worst_first, **more)
        for seat in seats:
            ok(seat.call("POST", "/abandon"))
        return seats

    def standings(self, games, query=""):
        """The standings by name, once the members' games add up to at least `games`."""

        def counted():
            page = self.organiser.get(self.path + query)
            return sum(rank["games"] for rank in page["standings"]) >= games and page

        page = until(counted)
        names = {member["player"]: member["name"] for member in page["members"]}
        return {names[rank["player"]]: rank for rank in page["standings"]}
