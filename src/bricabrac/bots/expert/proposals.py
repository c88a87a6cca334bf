"""The whole turns that the policy thinks most of, the best first.

A turn costs the log odds by which each of its moves falls short of the policy's best. The cheapest
unfinished one goes on first, and of those that come to the same table only that one.
"""

import heapq
import math

from bricabrac.bots.expert.likings import note_likings
from bricabrac.bots.expert.networks import Networks, rate_moves
from bricabrac.bots.policy import count_from_best
from bricabrac.bots.search_state import SearchState
from bricabrac.bots.turns import MOST_LISTED
from bricabrac.engine.kernel import rules
from bricabrac.jit import compiled, copy, fingerprint

START = -1


@compiled
def retrace(search: SearchState, steps: list[tuple[int, int]], last: int) -> bool:
    """Write the moves that lead to a step as the next turn, and play them. Says if they end it."""
    moves, length, step = search.moves[search.turn_count], 0, last
    while step != START:
        length, step = length + 1, steps[step][0]
    search.lengths[search.turn_count], step, ended = length, last, False
    for i in range(length - 1, -1, -1):
        step, moves[i] = steps[step]
    copy(search.worlds[0], search.trial)
    for i in range(length):
        ended = rules.ends_turn(search.trial, moves[i])
        rules.apply(search.trial, search.seat, moves[i])
    return ended


@compiled
def propose_turns(search: SearchState, networks: Networks) -> None:
    scratch, steps = search.scratch, [(START, 0)]  # each is the step before, and a move
    if rules.is_sealed(search.worlds[0]):
        rules.list_moves(search.worlds[0], search.seat, scratch)
        note_likings(search, search.worlds[0])
        search.turn_count = scratch.count
        for turn in range(scratch.count):
            search.moves[turn, 0], search.lengths[turn] = scratch.moves[turn], 1
            search.likings[turn] = search.move_likings[turn]
        return
    waiting, seen = [(0.0, START, 0.0)], [fingerprint(search.worlds[0]) + 1]
    search.turn_count, most = 0, min(MOST_LISTED, 1 + int(math.sqrt(search.budget / 20)))
    while waiting and search.turn_count < most:
        cost, last, liking = heapq.heappop(waiting)
        if search.turn_count and search.spent > search.budget // 3:
            break
        ended, mark = retrace(search, steps, last), fingerprint(search.trial)
        if mark in seen:
            continue
        seen.append(mark)
        if ended:
            search.priors[search.turn_count], search.likings[search.turn_count] = -cost, liking
            search.turn_count += 1
            continue
        rules.list_moves(search.trial, search.seat, scratch)
        note_likings(search, search.trial)
        scratch.weights[0] = 0
        if scratch.count > 1:
            rate_moves(search.trial, search.seat, scratch, networks)
            search.spent += 1
        for i in range(scratch.count):
            scratch.weights[i] += search.move_likings[i]
        count_from_best(scratch)
        for i in range(scratch.count):
            step = cost - scratch.weights[i], len(steps), liking + search.move_likings[i]
            heapq.heappush(waiting, step)
            steps.append((last, int(scratch.moves[i]) + 0))  # the sum is as wide as the list's
