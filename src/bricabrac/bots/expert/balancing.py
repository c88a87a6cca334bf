"""`expert`'s sealed moves: fictitious play from the policy's mixes, with all seats treated alike.

One part of each seat's mix follows its habits. The rest is its *answer*: the moves that pay best
against the other seats' mixes.
"""

import math

from bricabrac.bots.expert.networks import rate_moves
from bricabrac.bots.mixes import start_mix
from bricabrac.bots.policy import to_mix
from bricabrac.bots.search_state import SearchState, forget_outcomes
from bricabrac.bots.simulation import simulate
from bricabrac.engine.kernel import rules
from bricabrac.jit import Box, Floats, compiled

TEMPERATURE = 0.005  # a move that is worth this much more is played e times as often
DOUBT = 30  # until there are about this many tries, an answer stays near the policy
HABITUAL = 0.75  # the share of a seat's mix that follows its habits


@compiled
def answer_mixes(search: SearchState, networks: Box, seat: int, sample: int) -> Floats:
    """Simulate each of a seat's moves once more against the others' mixes. Return its answer."""
    scratch, payoffs, count = search.scratch, search.payoffs[seat], search.sealed_counts[seat]
    search.tries[seat] += 1
    tries = search.tries[seat]
    for turn in range(count):
        worth = simulate(search, networks, seat, turn, sample)
        payoffs[turn] += (worth - payoffs[turn]) * 2 / (tries + 1)  # later tries count for more
    trust, scratch.count = tries / (tries + DOUBT), count
    for turn in range(count):
        first_thought = search.ratings[seat, turn] * (1 - trust / 2)
        scratch.weights[turn] = first_thought + trust * payoffs[turn] / TEMPERATURE
    to_mix(scratch)
    return scratch.weights[:count]


@compiled
def blend(search: SearchState, seat: int, answer: Floats) -> None:
    for turn in range(search.sealed_counts[seat]):
        habit = search.foretold[seat, turn]
        search.mixes[seat, turn] = HABITUAL * habit + (1 - HABITUAL) * answer[turn]


@compiled
def balance_mixes(search: SearchState, networks: Box, budget: int) -> None:
    """Let the seats answer each other in turn until the budget is spent.

    The answers circle round an equilibrium, so each seat ends with the mean of its answers.
    """
    world = search.worlds[0]
    forget_outcomes(search)
    for seat in range(world.players):
        rules.list_moves(world, seat, search.scratch)
        rate_moves(world, seat, search.scratch, networks[0])
        start_mix(search, seat)
    search.spent += world.players
    means = search.mixes.copy()
    for seat in range(world.players):
        blend(search, seat, means[seat])
    for sample in range(budget):
        seat = sample % world.players
        if search.spent + search.sealed_counts[seat] > budget:
            break
        answer = answer_mixes(search, networks, seat, sample)
        blend(search, seat, answer)
        for turn in range(len(answer)):
            means[seat, turn] += (answer[turn] - means[seat, turn]) * 2 / (search.tries[seat] + 2)
    for seat in range(world.players):
        blend(search, seat, means[seat])
    choose_mix(search, means[search.seat])


@compiled
def choose_mix(search: SearchState, answer: Floats) -> None:
    """Set the searching seat's mix to its answer, weighted by its likings.

    Habits play no part here, since a seat need not guess its own move.
    """
    total = 0.0
    for turn in range(search.turn_count):
        total += answer[turn] * math.exp(search.likings[turn])
    for turn in range(search.turn_count):
        search.mixes[search.seat, turn] = answer[turn] * math.exp(search.likings[turn]) / total
