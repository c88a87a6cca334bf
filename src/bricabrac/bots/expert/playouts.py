"""Simulations in which the policy plays every seat, and the value judges what comes of it."""

from bricabrac.bots.expert.networks import POINTS_WORTH, Networks, judge, rate_moves
from bricabrac.bots.policy import best_move, to_mix
from bricabrac.bots.search_state import SearchState, step_trial
from bricabrac.engine import kernel
from bricabrac.engine.kernel import rules
from bricabrac.engine.scratch import CHOICES, DRAWS, by_weight, uniform
from bricabrac.engine.steps import CHANCE
from bricabrac.jit import Floats, compiled

JUDGING = 2  # what the value costs of a budget. The policy costs 1


@compiled
def judge_end(search: SearchState, networks: Networks) -> None:
    s = search.trial
    for seat in range(s.players):
        search.judgement.chances[seat] = kernel.share_of_win(s, seat)
        networks.points[seat] = kernel.share_of_points(s, seat)


@compiled
def play_rounds(
    search: SearchState, networks: Networks, viewer: int, to_end: bool, worths: Floats
) -> None:
    """Play the trial to the end of its rounds, or only to the next choice, and judge it."""
    s, scratch, chances = search.trial, search.scratch, search.judgement.chances
    horizon = search.worlds[0].round + search.rounds
    while rules.actors(s) and s.round < horizon:
        seat = kernel.first_actor(rules.actors(s))
        if seat == CHANCE:
            rules.list_draws(s, scratch)
            step_trial(search, seat, by_weight(scratch, uniform(scratch, DRAWS)))
            continue
        rules.list_moves(s, scratch)
        if scratch.count > 1:
            if not to_end:
                viewer = seat
                break
            rate_moves(s, seat, scratch, networks)
            search.spent += 1
        if rules.is_sealed(s):
            to_mix(scratch)
            step_trial(search, seat, by_weight(scratch, uniform(scratch, CHOICES)))
        else:
            step_trial(search, seat, best_move(scratch))
    if rules.actors(s):
        judge(s, viewer, s.round < horizon, scratch, networks, chances)
    else:
        judge_end(search, networks)
    search.spent += JUDGING
    for seat in range(s.players):
        worths[seat] = chances[seat] + POINTS_WORTH * networks.points[seat]
