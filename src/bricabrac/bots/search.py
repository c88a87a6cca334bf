"""How `hard` chooses: it plays each candidate turn out in imagined worlds.

Every candidate meets the same worlds and the same draws, so that luck cancels out.
"""

import math

from bricabrac.bots import policy
from bricabrac.bots.network import judge
from bricabrac.bots.policy import game_bot
from bricabrac.bots.search_state import MAX_WORLDS, SearchState
from bricabrac.bots.turns import list_turns
from bricabrac.engine import kernel
from bricabrac.engine.contract import State
from bricabrac.engine.kernel import rules
from bricabrac.engine.scratch import CHOICES, DRAWS, below, by_weight, reseed, uniform
from bricabrac.engine.steps import CHANCE
from bricabrac.jit import Box, Floats, Ints, Records, compiled, copy

# Plain `hard` counts work and not time, so that a seed repeats on every machine.
EFFORT = 30_000_000
MOST_SIMULATIONS = 200_000
PILOTS = 16
SIMULATIONS_A_WORLD = 16
SIMULATIONS_A_TURN = 12
# A sealed move that wins this much more often is played e times as often.
OWN_TEMPER = 0.008
RIVAL_TEMPER = 0.04
# Until there are about this many tries, a seat's mix stays near the heuristic's.
DOUBT = 8


@compiled
def play_on(search: SearchState, last_round: int) -> None:
    """Let `normal` play every seat of the trial, and judge their chances."""
    s, scratch = search.trial, search.scratch
    while True:
        acting = rules.actors(s)
        if not acting:
            break
        if s.round > last_round:
            judge(s, search.network, search.judgement)
            scratch.effort += 16 * s.players
            return
        seat = kernel.first_actor(acting)
        if seat == CHANCE:
            rules.list_draws(s, scratch)
            move = by_weight(scratch, uniform(scratch, DRAWS))
        else:
            move = policy.heuristic_move(s, seat, scratch, search.weights, 0.0)
        rules.apply(s, seat, move)
        scratch.effort += 2
    for seat in range(s.players):
        search.judgement.chances[seat] = kernel.share_of_win(s, seat)


@compiled
def from_mix(search: SearchState, seat: int) -> int:
    point = uniform(search.scratch, CHOICES)
    for turn in range(search.turn_count - 1):
        point -= search.mixes[seat, turn]
        if point < 0:
            return turn
    return search.turn_count - 1


@compiled
def simulate(search: SearchState, seat: int, turn: int, sample: int) -> float:
    """The seat's chance after a turn, in the world and with the luck numbered `sample`."""
    s = search.trial
    copy(search.worlds[sample % search.world_count], s)
    reseed(search.scratch, DRAWS, search.seed, sample)
    reseed(search.scratch, CHOICES, search.seed, sample)
    last_round = s.round + search.network.horizon - 1
    if rules.is_sealed(s):
        for other in range(s.players):
            if other != seat:
                rules.apply(s, other, search.moves[from_mix(search, other), 0])
    for i in range(search.lengths[turn]):
        rules.apply(s, seat, search.moves[turn, i])
    search.scratch.effort += 8
    play_on(search, last_round)
    return float(search.judgement.chances[seat])


@compiled
def race(search: SearchState, budget: int) -> None:
    """Sequential halving: heats of equal cost, and after each the worse half drops out."""
    running, sample = search.turn_count, 0
    for heats in range(math.ceil(math.log2(running)), 0, -1):
        for _ in range(budget // (heats * running)):
            for turn in search.ranking[:running]:
                search.totals[turn] += simulate(search, search.seat, turn, sample)
            sample += 1
            budget -= running
        rank(search, running)
        running = (running + 1) // 2


@compiled
def rank(search: SearchState, count: int) -> None:
    """Put the best totals first. Equal ones keep their order, so a tie goes to the heuristic."""
    for i in range(1, count):
        turn, place = search.ranking[i], i
        while place and search.totals[search.ranking[place - 1]] < search.totals[turn]:
            search.ranking[place] = search.ranking[place - 1]
            place -= 1
        search.ranking[place] = turn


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
    """Every seat in turn leans from the heuristic's mix toward what pays against the others'."""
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
            search.payoffs[mover, turn] += simulate(search, mover, turn, sample)
        search.tries[mover] += 1
        remix(search, mover, RIVAL_TEMPER)
    remix(search, seat, OWN_TEMPER)
    for turn in range(turns):
        search.totals[turn] = search.payoffs[seat, turn]
    rank(search, turns)


@compiled
def affordable(search: SearchState) -> int:
    """How many simulations the fixed effort buys, going by a few."""
    search.scratch.effort = 0
    for pilot in range(PILOTS):
        copy(search.worlds[pilot], search.trial)
        play_on(search, search.trial.round + search.network.horizon - 1)
    return min(MOST_SIMULATIONS, EFFORT * PILOTS // (search.scratch.effort + 32 * PILOTS))


@compiled
def prepare(search: SearchState, known: State, steps: Ints) -> None:
    """Imagine worlds, list the turns, and settle the budget."""
    search.seed = below(search.scratch, CHOICES, 1 << 50)
    wanted = MOST_SIMULATIONS if search.by_effort else search.budget
    search.world_count = min(MAX_WORLDS, 1 + wanted // SIMULATIONS_A_WORLD)
    worlds, reading = search.worlds[: search.world_count], search.reading != 0
    game_bot.imagine(known, search.seat, steps, search.scratch, worlds, search.weights, reading)
    list_turns(search, 1 + wanted // SIMULATIONS_A_TURN)
    for turn in range(len(search.totals)):
        search.ranking[turn], search.totals[turn] = turn, 0.0
    if search.by_effort:
        search.budget = affordable(search)


@compiled
def weigh(search: SearchState, budget: int) -> int:
    """Rank the turns, and give the one to play."""
    sealed = rules.is_sealed(search.worlds[0])
    if sealed:
        find_mixes(search, budget)
    else:
        race(search, budget)
    reseed(search.scratch, CHOICES, search.seed, -1)
    return from_mix(search, search.seat) if sealed else int(search.ranking[0])


# The entry points from Python.


@compiled
def prepare_boxed(searches: Box, known: Box, steps: Ints) -> None:
    prepare(searches[0], known[0], steps)


@compiled
def weigh_boxed(searches: Box, budget: int) -> int:
    return weigh(searches[0], budget)


@compiled
def measure(searches: Box, turn: int, samples: int, means: Floats) -> None:
    """A turn's mean chance in each block of worlds, with luck that the ranking has not seen."""
    search = searches[0]
    worlds = search.world_count
    span, each = max(1, worlds // len(means)), max(1, samples // len(means))
    for block in range(len(means)):
        total = 0.0
        for i in range(each):
            lap = (1 << 30) + block * each + i
            sample = lap * worlds + (block * span + i % span) % worlds
            total += simulate(search, search.seat, turn, sample)
        means[block] = total / each


@compiled
def imagine_worlds(searches: Box, known: Box, steps: Ints, worlds: Records) -> None:
    search = searches[0]
    reading = search.reading != 0
    game_bot.imagine(known[0], search.seat, steps, search.scratch, worlds, search.weights, reading)
