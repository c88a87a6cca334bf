"""`expert`'s sealed moves: fictitious play from the policy's mixes, with all seats treated alike.

Each seat keeps to what `reading` foretells of it, and answers the others with the rest of its mix.
"""

from bricabrac.bots.expert.reading import start_from_policy
from bricabrac.bots.policy import to_mix
from bricabrac.bots.search_state import SearchState
from bricabrac.bots.simulation import simulate
from bricabrac.jit import Box, Floats, compiled

TEMPERATURE = 0.005  # a move that is worth this much more is played e times as often
DOUBT = 30  # until there are about this many tries, an answer stays near the policy


@compiled
def answer_mixes(search: SearchState, networks: Box, seat: int, sample: int) -> Floats:
    """Try each of a seat's moves once more against the others' mixes, and give its answer."""
    scratch, payoffs = search.scratch, search.payoffs[seat]
    search.tries[seat] += 1
    tries = search.tries[seat]
    for turn in range(search.turn_count):
        worth = simulate(search, networks, seat, turn, sample)
        payoffs[turn] += (worth - payoffs[turn]) * 2 / (tries + 1)  # later tries count for more
    trust, scratch.count = tries / (tries + DOUBT), search.turn_count
    for turn in range(search.turn_count):
        habit = search.habits[seat, turn] * (1 - trust / 2)
        scratch.weights[turn] = habit + trust * payoffs[turn] / TEMPERATURE
    to_mix(scratch)
    return scratch.weights[: search.turn_count]


@compiled
def blend(search: SearchState, seat: int, answer: Floats) -> None:
    rest = 1.0
    for turn in range(search.turn_count):
        rest -= search.foretold[seat, turn]
    for turn in range(search.turn_count):
        search.mixes[seat, turn] = search.foretold[seat, turn] + rest * answer[turn]


@compiled
def balance_mixes(search: SearchState, networks: Box, budget: int) -> None:
    """The answers circle round an equilibrium, so each seat ends with the mean of its own."""
    players, turns = search.worlds[0].players, search.turn_count
    start_from_policy(search, networks[0])
    means = search.mixes.copy()
    for seat in range(players):
        blend(search, seat, means[seat])
    for sample in range(budget):
        if search.spent + turns > budget:
            break
        seat = sample % players
        answer = answer_mixes(search, networks, seat, sample)
        blend(search, seat, answer)
        for turn in range(turns):
            means[seat, turn] += (answer[turn] - means[seat, turn]) * 2 / (search.tries[seat] + 2)
    for seat in range(players):
        blend(search, seat, means[seat])
    for turn in range(turns):
        search.mixes[search.seat, turn] = means[search.seat, turn]  # it knows its own way
