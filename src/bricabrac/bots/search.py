"""How `hard` and `expert` choose: they play each candidate turn out in imagined worlds.

For `hard`, the argument `networks` is None. Numba compiles each level without the other's branches.
"""

import math

from bricabrac.bots.expert.balancing import balance_mixes
from bricabrac.bots.expert.habits import read_habits
from bricabrac.bots.expert.likings import LIKING_WORTH
from bricabrac.bots.expert.proposals import propose_turns
from bricabrac.bots.levels import MAX_SIMULATIONS
from bricabrac.bots.mixes import find_mixes
from bricabrac.bots.playouts import MOST_SIMULATIONS, affordable
from bricabrac.bots.policy import game_bot
from bricabrac.bots.search_state import SearchState
from bricabrac.bots.simulation import from_mix, simulate
from bricabrac.bots.turns import list_turns
from bricabrac.engine.kernel import rules
from bricabrac.engine.scratch import CHOICES, below, reseed
from bricabrac.jit import Box, Floats, Ints, Records, compiled, copy, fingerprint

SIMULATIONS_A_WORLD = 16
SIMULATIONS_A_TURN = 12
# How much win chance one unit of the policy's log odds for a turn is worth. PRIOR is added to each
# sample, to offset the value's errors. FIRST_PRIOR is added once if the worlds differ, to offset
# their luck.
PRIOR, FIRST_PRIOR = 0.0003, 0.02
FINALISTS = 4
FIRST_LOOK = 50  # a turn's mean over one round counts as this many samples over two rounds


@compiled
def race(search: SearchState, networks: Box | None, running: int, budget: int) -> None:
    """Rank the first `running` turns by sequential halving.

    The budget is split into equal heats, and the worse half of the turns drops out after each.
    """
    sample = 0
    for heats in range(math.ceil(math.log2(running)), 0, -1):
        limit, samples = search.spent + (budget - search.spent) // heats, MAX_SIMULATIONS
        # Over one round, a second simulation in the same world would only repeat the first.
        if networks is not None and search.rounds == 1:
            samples = sample + (search.world_count - sample + heats - 1) // heats
        while search.spent + running <= limit and sample < samples:
            for turn in search.ranking[:running]:
                search.totals[turn] += simulate(search, networks, search.seat, turn, sample)
                search.totals[turn] += (
                    PRIOR * search.priors[turn] + LIKING_WORTH * search.likings[turn]
                )
                search.samples[turn] += 1
            sample += 1
        rank(search, running)
        running = (running + 1) // 2


@compiled
def look_further(search: SearchState, networks: Box, budget: int) -> None:
    """Race the best turns through the next round too, where the value's errors average out."""
    finalists = min(search.turn_count, FINALISTS)
    for turn in search.ranking[:finalists]:
        search.totals[turn] *= FIRST_LOOK / max(search.samples[turn], 1)
    search.rounds = 2
    race(search, networks, finalists, budget)


@compiled
def rank(search: SearchState, count: int) -> None:
    """Sort the first `count` turns of the ranking by their totals. A tie keeps its order."""
    for i in range(1, count):
        turn, place = search.ranking[i], i
        while place and search.totals[search.ranking[place - 1]] < search.totals[turn]:
            search.ranking[place] = search.ranking[place - 1]
            place -= 1
        search.ranking[place] = turn


@compiled
def worlds_differ(search: SearchState) -> bool:
    for world in search.worlds[1 : search.world_count]:
        if fingerprint(world) != fingerprint(search.worlds[0]):
            return True
    return False


# The entry points from Python.


@compiled
def prepare(searches: Box, networks: Box | None, known: Box, steps: Ints) -> None:
    """Imagine worlds, list the turns, and settle the budget."""
    search, s = searches[0], known[0]
    scratch, weights, reading = search.scratch, search.weights, search.reading != 0
    search.seed, search.spent = below(scratch, CHOICES, 1 << 50), 0
    if search.effort:
        plain = MOST_SIMULATIONS if networks is None else search.expert_budget
        search.budget = search.effort * plain
    search.world_count = min(search.most_worlds, 1 + search.budget // SIMULATIONS_A_WORLD)
    worlds = search.worlds[: search.world_count]
    search.priors[:], search.samples[:] = 0, 0
    search.rounds, search.recalls = 1, networks is not None
    if networks is None:
        game_bot.imagine(s, search.seat, steps, scratch, worlds, weights, networks, reading)
        list_turns(search, 1 + search.budget // SIMULATIONS_A_TURN)
        if search.effort:
            search.budget = search.effort * affordable(search)
    else:
        copy(s, worlds[0])
        propose_turns(search, networks[0])
        looks = search.turn_count > 1 or reading
        if looks:
            game_bot.imagine(s, search.seat, steps, scratch, worlds, weights, networks, reading)
        if not looks or not worlds_differ(search):
            search.world_count = 1
        if rules.is_sealed(s):
            read_habits(search, networks[0], steps)
    doubt = FIRST_PRIOR * (search.world_count > 1)
    for turn in range(len(search.totals)):
        search.ranking[turn], search.totals[turn] = turn, doubt * search.priors[turn]


@compiled
def weigh(searches: Box, networks: Box | None, share: float) -> int:
    """Rank the turns with a share of the budget, and return the turn to play."""
    search = searches[0]
    budget = int(search.budget * share)
    if not rules.is_sealed(search.worlds[0]):
        race(search, networks, search.turn_count, budget)
        if networks is not None and search.spent < budget // 2:
            look_further(search, networks, budget)
        reseed(search.scratch, CHOICES, search.seed, -1)
        return int(search.ranking[0])
    if networks is None:
        find_mixes(search, budget)
    else:
        balance_mixes(search, networks, budget)
    for turn in range(search.turn_count):
        search.totals[turn] = search.payoffs[search.seat, turn]
    rank(search, search.turn_count)
    reseed(search.scratch, CHOICES, search.seed, -1)
    return from_mix(search, search.seat)


@compiled
def measure(searches: Box, networks: Box | None, turn: int, samples: int, means: Floats) -> None:
    """Fill `means` with a turn's mean worth in each block of worlds, using fresh luck."""
    search = searches[0]
    worlds = search.world_count
    span, each = max(1, worlds // len(means)), max(1, samples // len(means))
    for block in range(len(means)):
        total = 0.0
        for i in range(each):
            lap = (1 << 30) + block * each + i
            sample = lap * worlds + (block * span + i % span) % worlds
            total += simulate(search, networks, search.seat, turn, sample)
        means[block] = total / each


@compiled
def imagine_worlds(searches: Box, known: Box, steps: Ints, worlds: Records) -> None:
    search = searches[0]
    scratch, weights, reading = search.scratch, search.weights, search.reading != 0
    game_bot.imagine(known[0], search.seat, steps, scratch, worlds, weights, None, reading)
