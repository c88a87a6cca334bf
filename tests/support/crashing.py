"""Plays while servers are killed, and checks that each acknowledged change is stored once."""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import httpx

from tests.support.callers import until
from tests.support.games import command
from tests.support.people import Club, Person, ok

SEATS = ("human", "human", "human", "normal")


class Survived(NamedTuple):
    moves: int
    results: int
    pushes: int
    repeated_pushes: int  # sent again, since a kill came before the delivery was noted


def crash_test(servers, service, kills, seed=0, tables=4):
    """Play while random servers are killed and restarted, `kills` times, and check what is stored.

    Each table's players are split between the servers. The servers must trust the push `service`.
    """
    dice, stop = random.Random(seed), threading.Event()
    club, sleeper = Club(servers[0], "Ada", "Ben", "Cleo"), Person(servers[-1])
    people = [person.at(servers[i % len(servers)]) for i, person in enumerate(club.people)]
    box = service.subscribe(sleeper, *(dice.choice([201, 201, 500]) for _ in range(10_000)))
    with ThreadPoolExecutor(tables + 2) as pool:
        games = ["klunker", "fundstuecke"] * tables
        playing = [
            pool.submit(_keep_playing, club.id, people, games[i], random.Random(seed + i), stop)
            for i in range(tables)
        ]
        ending = pool.submit(_keep_abandoning, club.id, people, random.Random(seed), stop)
        calling = pool.submit(_keep_calling, sleeper, stop)
        try:
            for _ in range(kills):
                time.sleep(dice.uniform(0.2, 1.2))
                victim = dice.choice(servers)
                victim.kill()
                victim.start()
        finally:
            stop.set()
        played = [entry for job in playing for entry in job.result()]
    for caller, acknowledged in played:
        own = [line[2:] for line in caller.state()["view"]["log"] if line[0] == str(caller.seat)]
        assert own == acknowledged, f"seat {caller.seat} of {caller.table} lost or repeated a move"
    results = len(played) // len(people) + ending.result()
    _check_ratings(club, servers[0].database, results)
    called = calling.result()
    box.answers[:] = [201] * 10_000  # or the pauses between tries might add up to hours
    until(lambda: called <= {message["table"] for message in box.got}, 600)
    repeats = len(box.got) - len({message["table"] for message in box.got})
    return Survived(sum(len(moves) for _, moves in played), results, len(called), repeats)


def _check_ratings(club, database, results):
    """Check that each result counted once for each member. Every member sat at every table."""

    def counted():
        games = Counter()
        for rank in club.organiser.get(club.path)["standings"]:
            games[rank["player"]] += rank["games"]
        return games.total() >= results * len(club.people) and games

    games, page = until(counted), club.organiser.get(club.path)
    assert set(games.values()) == {results}, "a result counted twice"
    assert command("players", "rate", "--database", database).returncode == 0
    assert club.organiser.get(club.path) == page, "a rebuild gives other ratings"


def _insist(request, *arguments, **more):
    deadline = time.monotonic() + 120
    while True:
        try:
            return request(*arguments, **more)
        except httpx.TransportError:
            assert time.monotonic() < deadline, "the server did not come back"
            time.sleep(0.05)


def _sit_down(club, people, game):
    host = _insist(people[0].open, game, SEATS, club=club)
    return [host, *(_insist(person.join, host) for person in people[1:])]


def _keep_playing(club, people, game, dice, stop):
    played = []
    while not stop.is_set():
        seats = [(caller, []) for caller in _sit_down(club, people, game)]
        played += seats
        deadline = time.monotonic() + 1800
        # The game is played to its end, which shows that no bot was left waiting.
        while _one_move(*dice.choice(seats), dice) != "over":
            assert time.monotonic() < deadline, "the game is stuck"
    return played


def _one_move(caller, acknowledged, dice):
    state = _insist(caller.state)
    assert state["turn"] == len(acknowledged)
    if state["legal_moves"]:
        move = dice.choice(state["legal_moves"])
        ok(_insist(caller.move, move, turn=state["turn"]))
        acknowledged.append(move)
    return state["status"]


def _keep_abandoning(club, people, dice, stop):
    """Make results quickly. Whole games end too seldom for a kill to hit one being counted."""
    results = 0
    while not stop.wait(0.05):
        for seat in dice.sample(_sit_down(club, people, "klunker"), len(people)):
            ok(_insist(seat.call, "POST", "/abandon"))
        results += 1
    return results


def _keep_calling(sleeper, stop):
    """Open tables that wait for an absent player. Gives the ids' starts, which pushes carry."""
    called = set()
    while not stop.wait(0.1):
        seat = _insist(sleeper.open, "fundstuecke", ["human", "human", "easy"])
        _insist(seat.at(sleeper.server).join, "Lou", key="once")
        called.add(seat.table[:6])
    return called
