"""Whatever people do, nobody's history changes through another's action."""

import random
from collections import Counter

import pytest

from bricabrac.server.players import rebuilding
from bricabrac.server.storage.database import in_turn
from bricabrac.server.storage.schema import meetings, results, standings
from tests.support.callers import Caller
from tests.support.games import thorough
from tests.support.people import Club, Person, ok
from tests.support.server import UNLIMITED, Server


def tables_of(person):
    rows, page = [*person.overview()["going"]], [{"left": 1e12}]
    while page := person.post("/overview/past", before=page[-1]["left"]):
        assert page[-1] not in rows
        rows += page
    return {row["table"]: row for row in rows}


def history_of(person):
    """Their seats, the places that they finished in, and their ratings against bots."""
    rows = tables_of(person)
    seats = {(table, token) for table, row in rows.items() for token in row["tokens"]}
    places = {(id, row["seats"][s]["place"]) for id, row in rows.items() for s in row["held"]}
    ratings = person.get("/me/history")["klunker"]["ratings"]
    return seats, {(id, place) for id, place in places if place}, ratings


class World:
    """Each action gives the other person who took part in it, if any, or False if it cannot be."""

    def __init__(self, server, dice):
        self.server, self.dice = server, dice
        self.club = Club(server, "Ada", "Ben", "Cleo", "Dan")
        self.people = [*self.club.people]
        self.keeper = Person(server, "Keeper")  # so that the club never ends
        self.keeper.post("/me/clubs", key=self.club.key)
        self.club.result(*self.people[:2])  # so that the club has ratings from the start
        server.do_chores()

    def a_seat(self, person, fits):
        rows = [row for row in tables_of(person).values() if fits(row)]
        row = self.dice.choice(sorted(rows, key=lambda row: row["changed"])) if rows else None
        return row and Caller(person, row["table"], token=row["tokens"][0])

    def another(self, person):
        return self.dice.choice([other for other in self.people if other is not person])

    def play_alone(self, person):
        ok(person.open(seats=["human", "easy", "easy"]).call("POST", "/abandon"))

    def join(self, person):
        guest, club = self.another(person), self.dice.choice([None, self.club.id])
        for each in (person, guest) if club else ():
            each.post("/me/clubs", key=self.club.key)
        guest.join(person.open(seats=["human", "human", "easy"], club=club))
        return guest

    def abandon(self, person):
        seat = self.a_seat(person, lambda row: not row["left"])
        return bool(seat and ok(seat.call("POST", "/abandon"))) and None

    def rematch(self, person):
        seat = self.a_seat(person, lambda row: row["ended"])
        return bool(seat and ok(seat.call("POST", "/rematch"))) and None

    def move_a_seat(self, person):
        if not (seat := self.a_seat(person, lambda row: not row["club"] and len(row["held"]) == 1)):
            return False
        taker = self.another(person)
        before = tables_of(person).keys(), tables_of(taker).keys()
        key = ok(seat.call("POST", "/link"))["token"]
        ok(seat.call("DELETE", "/owner"))
        taker.post("/me/seats", tokens=[key])
        assert tables_of(person).keys() == before[0] - {seat.table}
        assert tables_of(taker).keys() == before[1] | {seat.table}
        return taker

    def merge(self, person):
        twin = self.another(person)
        both = tables_of(person).keys() | tables_of(twin).keys()
        person.post("/me", key=twin.post("/me/devices")["key"], bring=True)
        assert tables_of(twin).keys() >= both
        self.replace(person)
        return twin

    def leave_the_club(self, person):
        left = person.call("DELETE", f"{self.club.path}/members/{person.id}")
        return left.is_success and None

    def delete(self, person):
        ok(person.call("DELETE", "/me"))
        self.replace(person)

    def replace(self, person):
        self.people[self.people.index(person)] = Person(self.server, person.name)


ACTIONS = Counter({World.play_alone: 4, World.join: 10, World.abandon: 24, World.rematch: 8})
ACTIONS += {World.move_a_seat: 6, World.merge: 2, World.leave_the_club: 3, World.delete: 2}


def ratings_in(engine):
    with engine.connect() as db:
        return [sorted(db.execute(table.select())) for table in (results, standings, meetings)]


@pytest.mark.parametrize("seed", [0, *map(thorough, range(1, 6))])
def test_nobodys_history_changes_through_anothers_action(tmp_path, database, engine, seed):
    dice, done = random.Random(seed), set()
    with Server(tmp_path, database, **UNLIMITED) as server:
        world = World(server, dice)
        assert {row.ladder for row in ratings_in(engine)[0]} == {world.club.id}
        histories = {person: history_of(person) for person in world.people}
        for action in dice.sample([*ACTIONS], ACTIONS.total(), counts=ACTIONS.values()):
            actor = dice.choice(world.people)
            if (partner := action(world, actor)) is False:
                continue
            done.add(action)
            server.do_chores()
            before, histories = histories, {person: history_of(person) for person in world.people}
            for person in before.keys() - {actor, partner}:
                (seats, places, ratings), now = before[person], histories[person]
                assert (seats <= now[0], places <= now[1], ratings == now[2]) == (True,) * 3, action
                assert action is World.rematch or seats == now[0], action
            counted = ratings_in(engine)
            with in_turn(engine) as db:
                rebuilding.mark_all(db)
                for owner in rebuilding.pending(db):
                    assert not rebuilding.Rebuild(owner).step(db)
            assert ratings_in(engine) == counted, action
        assert done == ACTIONS.keys()
        assert "Traceback" not in server.log.read_text()
