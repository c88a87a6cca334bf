"""How likely each seat should be to make each sealed move."""

from bricabrac.bots import policy
from bricabrac.bots.expert.networks import rate_moves
from bricabrac.bots.policy import game_bot
from bricabrac.bots.search_state import SearchState
from bricabrac.bots.simulation import simulate
from bricabrac.engine.kernel import rules
from bricabrac.jit import Box, compiled

# A sealed move that wins this much more often is played e times as often.
OWN_TEMPER = 0.008
RIVAL_TEMPER = 0.04
EXPERT_TEMPER = 0.005
# Until there are about this many tries, a seat's mix stays near its habits.
DOUBT = 8
EXPERT_DOUBT = 30


@compiled
def remix(search: SearchState, seat: int, temper: float) -> None:
    scratch = search.scratch
    scratch.count = search.turn_count
    for turn in range(search.turn_count):
        payoff = search.payoffs[seat, turn] / (search.tries[seat] + DOUBT)
        scratch.weights[turn] = search.habits[seat, turn] + payoff / temper
    policy.to_mix(scratch)
    for turn in range(search.turn_count):
        search.mixes[seat, turn] = scratch.weights[turn]


@compiled
def find_mixes(search: SearchState, budget: int) -> None:
    """`hard`'s: each seat in turn leans from `normal`'s mix to what pays against the others'."""
    world, seat, turns = search.worlds[0], search.seat, search.turn_count
    for other in range(world.players):
        rules.list_moves(world, search.scratch)
        game_bot.rate_moves(world, other, search.scratch, search.weights)
        search.tries[other] = 0
        for turn in range(turns):
            search.habits[other, turn] = search.scratch.weights[turn]
            search.payoffs[other, turn] = 0
        remix(search, other, RIVAL_TEMPER)
    for sample in range(budget // turns):
        rival = (seat + 1 + sample // 2 % (world.players - 1)) % world.players
        mover = seat if sample % 2 else rival
        for turn in range(turns):
            search.payoffs[mover, turn] += simulate(search, None, mover, turn, sample)
        search.tries[mover] += 1
        remix(search, mover, RIVAL_TEMPER)
    remix(search, seat, OWN_TEMPER)
    for turn in range(turns):
        search.totals[turn] = search.payoffs[seat, turn]


@compiled
def answer_mixes(search: SearchState, networks: Box, seat: int, sample: int) -> None:
    """Try each of a seat's moves once more against the others' mixes, and lean its own to them."""
    scratch, payoffs = search.scratch, search.payoffs[seat]
    search.tries[seat] += 1
    tries = search.tries[seat]
    for turn in range(search.turn_count):
        worth = simulate(search, networks, seat, turn, sample)
        payoffs[turn] += (worth - payoffs[turn]) * 2 / (tries + 1)  # later tries count for more
    trust, scratch.count = tries / (tries + EXPERT_DOUBT), search.turn_count
    for turn in range(search.turn_count):
        habit = search.habits[seat, turn] * (1 - trust / 2)
        scratch.weights[turn] = habit + trust * payoffs[turn] / EXPERT_TEMPER
    policy.to_mix(scratch)
    for turn in range(search.turn_count):
        search.mixes[seat, turn] = scratch.weights[turn]


@compiled
def balance_mixes(search: SearchState, networks: Box, budget: int) -> None:
    """`expert`'s: fictitious play from the policy's mixes, with all seats treated alike.

    The answers circle round an equilibrium, so each seat ends with the mean of its own.
    """
    world, turns = search.worlds[0], search.turn_count
    for outcome in search.outcomes:
        outcome.key = 0
    for seat in range(world.players):
        rules.list_moves(world, search.scratch)
        rate_moves(world, seat, search.scratch, networks[0])
        search.tries[seat] = 0
        for turn in range(turns):
            search.habits[seat, turn], search.payoffs[seat, turn] = search.scratch.weights[turn], 0
        remix(search, seat, EXPERT_TEMPER)
    means = search.mixes.copy()
    for sample in range(budget):
        if search.spent + turns > budget:
            break
        seat = sample % world.players
        answer_mixes(search, networks, seat, sample)
        step = 2 / (search.tries[seat] + 2)
        for turn in range(turns):
            means[seat, turn] += step * (search.mixes[seat, turn] - means[seat, turn])
    for seat in range(world.players):
        for turn in range(turns):
            search.mixes[seat, turn] = means[seat, turn]
