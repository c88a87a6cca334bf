"""Playing while servers are killed, and checking that every acknowledged move is there, once."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx

SEATS = ("human", "human", "human", "normal")


def crash_test(servers, kills, seed=0, tables=4):
    """Each table's players are split between the servers. Gives the moves acknowledged."""
    dice, stop = random.Random(seed), threading.Event()
    with ThreadPoolExecutor(tables) as pool:
        games = ["klunker", "fundstuecke"] * tables
        jobs = [
            pool.submit(_keep_playing, servers, games[i], random.Random(seed + i), stop)
            for i in range(tables)
        ]
        try:
            for _ in range(kills):
                time.sleep(dice.uniform(0.2, 1.2))
                victim = dice.choice(servers)
                victim.kill()
                victim.start()
        finally:
            stop.set()
        played = [entry for job in jobs for entry in job.result()]
    for caller, acknowledged in played:
        own = [line[2:] for line in caller.state()["view"]["log"] if line[0] == str(caller.seat)]
        assert own == acknowledged, f"seat {caller.seat} of {caller.table} lost or repeated a move"
    return sum(len(moves) for _, moves in played)


def _insist(request):
    deadline = time.monotonic() + 120
    while True:
        try:
            return request()
        except httpx.TransportError:
            assert time.monotonic() < deadline, "the server did not come back"
            time.sleep(0.05)


def _keep_playing(servers, game, dice, stop):
    played = []
    while not stop.is_set():
        callers = _insist(lambda: servers[0].full_table(game, SEATS))
        seats = [(caller.at(servers[i % len(servers)]), []) for i, caller in enumerate(callers)]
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
        answer = _insist(lambda: caller.move(move, turn=state["turn"]))
        assert answer.status_code == 200, answer.text
        acknowledged.append(move)
    return state["status"]
