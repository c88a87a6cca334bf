"""The whole turns that the policy likes best, found by a best-first search.

A move costs the log odds by which it falls short of the policy's best move, and a turn costs the
sum over its moves. The cheapest unfinished turn is extended first. If several turns lead to the
same state, only the cheapest is kept.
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
    """Write the moves that lead to the step `last` as the next candidate turn, and play them.

    Returns whether those moves make a whole turn.
    """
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
    scratch, steps = search.scratch, [(START, 0)]  # a step is (the step before, a move)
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
            steps.append((last, int(scratch.moves[i]) + 0))  # `+ 0` widens the move to 64 bits
