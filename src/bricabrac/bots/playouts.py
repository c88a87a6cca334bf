"""Simulations in which `normal` plays every seat."""

from bricabrac.bots import policy
from bricabrac.bots.network import judge
from bricabrac.bots.search_state import SearchState, step_trial
from bricabrac.engine import kernel
from bricabrac.engine.kernel import rules
from bricabrac.engine.scratch import DRAWS, by_weight, uniform
from bricabrac.engine.steps import CHANCE
from bricabrac.jit import compiled, copy

# Plain `hard` counts work and not time, so that a seed repeats on every machine.
EFFORT = 2_000_000
MOST_SIMULATIONS = 13_000
PILOTS = 16


@compiled
def play_on(search: SearchState, last_round: int) -> None:
    """Let `normal` play every seat of `search.trial`, and then judge each seat's win chance."""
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
        step_trial(search, seat, move)
        scratch.effort += 2
    for seat in range(s.players):
        search.judgement.chances[seat] = kernel.share_of_win(s, seat)


@compiled
def affordable(search: SearchState) -> int:
    """How many simulations `EFFORT` buys, estimated from a few pilot simulations."""
    search.scratch.effort = 0
    for pilot in range(PILOTS):
        copy(search.worlds[pilot], search.trial)
        play_on(search, search.trial.round + search.network.horizon - 1)
    return min(MOST_SIMULATIONS, EFFORT * PILOTS // (search.scratch.effort + 32 * PILOTS))
