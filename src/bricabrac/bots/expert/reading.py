"""Which way each seat chooses its sealed moves, going by those that it has revealed.

With more than two players an equilibrium is not safe: the odd one out among seats that share
another convention collides with them, and loses.
"""

import numpy as np

from bricabrac.bots.expert.networks import Networks, rate_moves
from bricabrac.bots.expert.proposals import list_all_moves
from bricabrac.bots.mixes import lean, remix, start_from_normal, start_mix
from bricabrac.bots.search_state import MAX_TURNS, SearchState, forget_outcomes
from bricabrac.engine.kernel import rules
from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.engine.steps import seat_and_move
from bricabrac.jit import Floats, Ints, compiled, copy

# A seat may seek an equilibrium, answer the others' habits as `hard` does, or keep to its habits.
WAYS = 3
BALANCED, SHARP, HABITUAL = range(WAYS)
SHARES = (0.5, 0.33, 0.17)  # of the ways, before anything is seen
ALIKE = 0.7  # the chance that a seat follows its table's way
SLIPS = 0.1  # of any seat's moves, that no way explains
ROUNDS_BACK = 6
SHARP_TEMPERATURE = 0.014  # milder than `hard`'s own, as a forecast is unsure
MOST_TRIES = 150
LEAST_BUDGET = 200
# Nobody finds an equilibrium exactly, so part of a balanced seat's mix is taken for the policy's.
# Up to this budget there is no need, as the search's own answers stay near the policy.
ROUGHNESS, ROUGH_BUDGET = 0.4, 2000


@compiled
def start_from_policy(search: SearchState, networks: Networks) -> None:
    for seat in range(search.worlds[0].players):
        rules.list_moves(search.worlds[0], search.scratch)
        rate_moves(search.worlds[0], seat, search.scratch, networks)
        search.spent += 1
        start_mix(search, seat)


@compiled
def note_mixes(search: SearchState, mixes: Floats) -> None:
    for seat in range(MAX_SEATS):
        for turn in range(search.turn_count):
            mixes[seat, turn] = search.mixes[seat, turn]


@compiled
def forecast(search: SearchState, networks: Networks, budget: int, forecasts: Floats) -> None:
    """Each seat's mix in the first world, by each way. The policy stands for the equilibrium."""
    players, limit = search.worlds[0].players, search.spent + budget
    list_all_moves(search)
    start_from_policy(search, networks)
    note_mixes(search, forecasts[BALANCED])
    start_from_normal(search)
    note_mixes(search, forecasts[HABITUAL])
    for sample in range(MOST_TRIES * players):
        if search.spent + search.turn_count > limit:
            break
        lean(search, sample % players, sample)
    for seat in range(players):
        remix(search, seat, SHARP_TEMPERATURE)
    note_mixes(search, forecasts[SHARP])
    forget_outcomes(search)


@compiled
def look_back(
    search: SearchState, networks: Networks, steps: Ints, budget: int, forecasts: Floats
) -> Floats:
    """By seat and way, how likely its recent sealed moves were. It rewinds the first world."""
    world, fits = search.worlds[0], np.ones((MAX_SEATS, WAYS))
    this_round, was_read = world.round, False
    rules.set_up(world)
    for step in steps:
        if world.round == this_round:
            break
        seat, move = seat_and_move(step)
        reads = rules.is_sealed(world) and world.round >= this_round - ROUNDS_BACK
        if reads and not was_read:
            forecast(search, networks, budget // ROUNDS_BACK, forecasts)
        for turn in range(search.turn_count if reads else 0):
            for way in range(WAYS if search.moves[turn, 0] == move else 0):
                chance = forecasts[way, seat, turn]
                fits[seat, way] *= (1 - SLIPS) * chance + SLIPS / search.turn_count
        rules.apply(world, seat, move)
        was_read = reads
    return fits


@compiled
def weigh_ways(search: SearchState, fits: Floats, seat: int) -> Floats:
    """Bayes' rule for a seat's way. The other rivals' moves tell of the table's."""
    odds, tables, total = np.zeros(WAYS), 0.0, 0.0
    for way in range(WAYS):
        table = SHARES[way]
        for other in range(search.worlds[0].players):
            if other not in (seat, search.seat):
                stray = 0.0
                for own in range(WAYS):
                    stray += SHARES[own] * fits[other, own]
                table *= ALIKE * fits[other, way] + (1 - ALIKE) * stray
        odds[way], tables = table, tables + table
    for way in range(WAYS):
        odds[way] = fits[seat, way] * (ALIKE * odds[way] / tables + (1 - ALIKE) * SHARES[way])
        total += odds[way]
    for way in range(WAYS):
        odds[way] /= total
    return odds


@compiled
def read_seats(search: SearchState, networks: Networks, steps: Ints) -> None:
    """Set the part of each seat's mix that its past foretells, with up to half of the budget."""
    world, forecasts = search.worlds[0], np.zeros((WAYS, MAX_SEATS, MAX_TURNS))
    search.foretold[:] = 0
    forget_outcomes(search)
    if search.budget < LEAST_BUDGET:
        return
    copy(world, search.worlds[1])
    fits = look_back(search, networks, steps, search.budget * 3 // 10, forecasts)
    copy(search.worlds[1], world)
    forecast(search, networks, search.budget // 5, forecasts)
    for seat in range(world.players):
        odds = weigh_ways(search, fits, seat)
        odds[BALANCED] *= ROUGHNESS * max(0.0, 1 - ROUGH_BUDGET / search.budget)
        for turn in range(search.turn_count):
            for way in range(WAYS):
                search.foretold[seat, turn] += odds[way] * forecasts[way, seat, turn]
