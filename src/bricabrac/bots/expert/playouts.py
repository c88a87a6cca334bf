"""Simulations in which the policy plays every seat, and the value judges what comes of it."""

from bricabrac.bots.expert.networks import POINTS_WORTH, Networks, favourite_move, judge, rate_moves
from bricabrac.bots.policy import to_mix
from bricabrac.bots.search_state import SearchState, step_trial
from bricabrac.engine import kernel
from bricabrac.engine.kernel import rules
from bricabrac.engine.scratch import CHOICES, DRAWS, by_weight, uniform
from bricabrac.engine.steps import CHANCE
from bricabrac.jit import Floats, compiled

JUDGING = 2  # what a call to the value costs of the budget. A call to the policy costs 1


@compiled
def play_rounds(
    search: SearchState, networks: Networks, viewer: int, to_end: bool, worths: Floats
) -> None:
    """Play `search.trial` on for `search.rounds` rounds, and put each seat's result in `worths`.

    Without `to_end`, play stops early, as soon as a seat has a choice.
    """
    s, scratch, chances = search.trial, search.scratch, search.judgement.chances
    horizon = search.worlds[0].round + search.rounds
    while rules.actors(s) and s.round < horizon:
        seat = kernel.first_actor(rules.actors(s))
        if seat == CHANCE:
            rules.list_draws(s, scratch)
            step_trial(search, seat, by_weight(scratch, uniform(scratch, DRAWS)))
            continue
        rules.list_moves(s, seat, scratch)
        move = scratch.moves[0]
        if scratch.count > 1:
            if not to_end:
                viewer = seat
                break
            search.spent += 1
            if rules.is_sealed(s):
                rate_moves(s, seat, scratch, networks)
                to_mix(scratch)
                move = by_weight(scratch, uniform(scratch, CHOICES))
            else:
                move = favourite_move(s, seat, scratch, networks)
        step_trial(search, seat, move)
    judge(s, viewer, scratch, networks, chances)
    search.spent += JUDGING
    for seat in range(s.players):
        worths[seat] = chances[seat] + POINTS_WORTH * networks.points[seat]
