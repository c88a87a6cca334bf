"""How `hard` chooses: it plays each candidate turn out in imagined worlds.

Every candidate meets the same worlds and the same draws, so that luck cancels out.
"""

import math
from typing import Any

from bricabrac.bots import policy
from bricabrac.bots.search_state import MAX_WORLDS, Study, imagine
from bricabrac.bots.turns import list_turns
from bricabrac.bots.value import Network, judge
from bricabrac.engine import kernel
from bricabrac.engine.scratch import CHOICES, DRAWS, Scratch, below, by_weight, reseed, uniform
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
def play_on(
    s: Any, last_round: int, study: Study, scratch: Scratch, weights: Any, net: Network
) -> None:
    """Let `normal` play every seat, and leave their chances in the study."""
    while kernel.actors(s):
        if s.round > last_round:
            judge(s, study, net)
            scratch.effort += 16 * s.players
            return
        seat = kernel.first_actor(kernel.actors(s))
        if seat == kernel.CHANCE:
            kernel.list_draws(s, scratch)
            move = by_weight(scratch, uniform(scratch, DRAWS))
        else:
            move = policy.heuristic_move(s, seat, scratch, weights, 0.0)
        kernel.apply(s, seat, move)
        scratch.effort += 2
    for seat in range(s.players):
        study.chances[seat] = kernel.share_of_win(s, seat)


@compiled
def from_mix(study: Study, seat: int, point: float) -> int:
    for turn in range(study.count - 1):
        point -= study.mixes[seat, turn]
        if point < 0:
            return turn
    return study.count - 1


@compiled
def simulate(
    worlds: Records, seat: int, turn: int, sample: int,
    study: Study, scratch: Scratch, weights: Any, net: Network,
) -> float:  # fmt: skip
    """The seat's chance after a turn, in the world and with the luck numbered `sample`."""
    s = worlds[MAX_WORLDS]
    copy(worlds[sample % study.worlds], s)
    reseed(scratch, DRAWS, study.seed, sample)
    reseed(scratch, CHOICES, study.seed, sample)
    last_round = s.round + net.horizon - 1
    if kernel.is_sealed(s):
        for other in range(s.players):
            if other != seat:
                kernel.apply(
                    s, other, study.moves[from_mix(study, other, uniform(scratch, CHOICES)), 0]
                )
    for i in range(study.lengths[turn]):
        kernel.apply(s, seat, study.moves[turn, i])
    scratch.effort += 8
    play_on(s, last_round, study, scratch, weights, net)
    return float(study.chances[seat])


@compiled
def race(
    worlds: Records,
    seat: int,
    budget: int,
    study: Study,
    scratch: Scratch,
    weights: Any,
    net: Network,
) -> None:
    """Sequential halving: heats of equal cost, and after each the worse half drops out."""
    running, sample = study.count, 0
    for heats in range(math.ceil(math.log2(running)), 0, -1):
        for _ in range(budget // (heats * running)):
            for turn in study.ranking[:running]:
                study.totals[turn] += simulate(
                    worlds, seat, turn, sample, study, scratch, weights, net
                )
            sample += 1
            budget -= running
        rank(study, running)
        running = (running + 1) // 2


@compiled
def rank(study: Study, count: int) -> None:
    """Put the best totals first. Equal ones keep their order, so a tie goes to the heuristic."""
    for i in range(1, count):
        turn, place = study.ranking[i], i
        while place and study.totals[study.ranking[place - 1]] < study.totals[turn]:
            study.ranking[place] = study.ranking[place - 1]
            place -= 1
        study.ranking[place] = turn


@compiled
def remix(study: Study, seat: int, temper: float, scratch: Scratch) -> None:
    scratch.count = study.count
    for turn in range(study.count):
        payoff = study.payoffs[seat, turn] / (study.tries[seat] + DOUBT)
        scratch.weights[turn] = study.habits[seat, turn] + payoff / temper
    policy.to_mix(scratch)
    for turn in range(study.count):
        study.mixes[seat, turn] = scratch.weights[turn]


@compiled
def find_mixes(
    worlds: Records,
    seat: int,
    budget: int,
    study: Study,
    scratch: Scratch,
    weights: Any,
    net: Network,
) -> None:
    """Every seat in turn leans from the heuristic's mix toward what pays against the others'."""
    world = worlds[0]
    for other in range(world.players):
        kernel.list_moves(world, scratch)
        policy.rate_moves(world, other, scratch, weights)
        study.tries[other] = 0
        for turn in range(study.count):
            study.habits[other, turn] = scratch.weights[turn]
            study.payoffs[other, turn] = 0
        remix(study, other, RIVAL_TEMPER, scratch)
    for sample in range(budget // study.count):
        rival = (seat + 1 + sample // 2 % (world.players - 1)) % world.players
        mover = seat if sample % 2 else rival
        for turn in range(study.count):
            chance = simulate(worlds, mover, turn, sample, study, scratch, weights, net)
            study.payoffs[mover, turn] += chance
        study.tries[mover] += 1
        remix(study, mover, RIVAL_TEMPER, scratch)
    remix(study, seat, OWN_TEMPER, scratch)
    for turn in range(study.count):
        study.totals[turn] = study.payoffs[seat, turn]
    rank(study, study.count)


@compiled
def prepare(
    known: Any, seat: int, steps: Ints, budget: int, worlds: Records,
    study: Study, scratch: Scratch, weights: Any, net: Network,
) -> int:  # fmt: skip
    """Imagine worlds and list the turns. Gives the budget, worked out if it was `HARD`."""
    study.seed = below(scratch, CHOICES, 1 << 50)
    wanted = budget if budget != policy.HARD else MOST_SIMULATIONS
    study.worlds = min(MAX_WORLDS, 1 + wanted // SIMULATIONS_A_WORLD)
    imagine(known, seat, steps, scratch, worlds[: study.worlds], weights, study.reading != 0)
    most = 1 + wanted // SIMULATIONS_A_TURN
    list_turns(worlds[0], worlds[MAX_WORLDS], seat, most, study, scratch, weights)
    for turn in range(len(study.totals)):
        study.ranking[turn], study.totals[turn] = turn, 0.0
    if budget != policy.HARD:
        return budget
    scratch.effort = 0
    for pilot in range(PILOTS):
        trial = worlds[MAX_WORLDS]
        copy(worlds[pilot], trial)
        play_on(trial, trial.round + net.horizon - 1, study, scratch, weights, net)
    return min(MOST_SIMULATIONS, EFFORT * PILOTS // (scratch.effort + 32 * PILOTS))


@compiled
def weigh(
    worlds: Records,
    seat: int,
    budget: int,
    study: Study,
    scratch: Scratch,
    weights: Any,
    net: Network,
) -> int:
    """Rank the study's turns, and give the one to play."""
    if kernel.is_sealed(worlds[0]):
        find_mixes(worlds, seat, budget, study, scratch, weights, net)
        reseed(scratch, CHOICES, study.seed, -1)
        return from_mix(study, seat, uniform(scratch, CHOICES))
    race(worlds, seat, budget, study, scratch, weights, net)
    reseed(scratch, CHOICES, study.seed, -1)
    return int(study.ranking[0])


# The entry points from Python.


@compiled
def open_study(
    known: Box, seat: int, steps: Ints, budget: int, worlds: Records,
    studies: Box, scratches: Box, weights: Box, nets: Box,
) -> int:  # fmt: skip
    return prepare(
        known[0], seat, steps, budget, worlds, studies[0], scratches[0], weights[0], nets[0]
    )


@compiled
def weigh_study(
    seat: int, budget: int, worlds: Records, studies: Box, scratches: Box, weights: Box, nets: Box
) -> int:
    return weigh(worlds, seat, budget, studies[0], scratches[0], weights[0], nets[0])


@compiled
def measure(
    seat: int, turn: int, samples: int, means: Floats, worlds: Records,
    studies: Box, scratches: Box, weights: Box, nets: Box,
) -> None:  # fmt: skip
    """A turn's mean chance in each block of worlds, with luck that the ranking has not seen."""
    study = studies[0]
    span, each = max(1, study.worlds // len(means)), max(1, samples // len(means))
    for block in range(len(means)):
        total = 0.0
        for i in range(each):
            lap = (1 << 30) + block * each + i
            sample = lap * study.worlds + (block * span + i % span) % study.worlds
            total += simulate(worlds, seat, turn, sample, study, scratches[0], weights[0], nets[0])
        means[block] = total / each


@compiled
def imagine_worlds(
    known: Box, seat: int, steps: Ints, scratches: Box, worlds: Records, weights: Box, reading: bool
) -> None:
    imagine(known[0], seat, steps, scratches[0], worlds, weights[0], reading)
