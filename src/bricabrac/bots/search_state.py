"""All that a search works with, in one record: its task, its tools, and what it has found."""

from typing import Annotated, Protocol

import numpy as np

from bricabrac.bots.levels import HARD
from bricabrac.bots.network import JUDGEMENT, NETWORK, Judgement, Network
from bricabrac.bots.policy import Weights
from bricabrac.bots.weights import network_for, weights_of
from bricabrac.engine.contract import Rulebook, State
from bricabrac.engine.kernel import rules
from bricabrac.engine.scratch import MAX_OPTIONS, MAX_SEATS, SCRATCH, Scratch
from bricabrac.engine.steps import SEAT_SHIFT
from bricabrac.formats.edition import Edition
from bricabrac.jit import Box, Floats, Ints, Long, Records, compiled, layout

MAX_TURNS = 33
LONGEST_TURN = 72
MAX_WORLDS = 512
OUTCOMES = 4093
LONGEST_TRAIL = 4096  # more steps than two rounds of any valid edition have


class Outcome(Protocol):
    """The cached result of one combination of all seats' sealed moves."""

    key: Long  # stands for the combination, and is 0 while the record is unused
    visits: Long
    worths: Annotated[Floats, "f8", MAX_SEATS]


class SearchState(Protocol):
    seat: Long
    budget: Long  # in simulations for `hard`, and in calls to the networks for `expert`
    effort: Long  # unless it is 0, the budget is this many times the plain level's
    reading: Long  # whether the worlds heed how the rivals have played, as the coach's do
    seed: Long
    spent: Long  # of the budget

    scratch: Annotated[Scratch, SCRATCH]
    weights: Annotated[Weights, "weights"]
    network: Annotated[Network, NETWORK]
    judgement: Annotated[Judgement, JUDGEMENT]
    trial: Annotated[State, "state"]  # the state of the simulation that is running
    trail_length: Long
    trail: Annotated[Ints, "i2", LONGEST_TRAIL]  # that simulation's first steps, for the coach
    most_worlds: Long
    world_count: Long
    worlds: Annotated[Records, "state", MAX_WORLDS]

    turn_count: Long
    lengths: Annotated[Ints, "i8", MAX_TURNS]
    moves: Annotated[Ints, "i2", (MAX_TURNS, LONGEST_TURN)]
    marks: Annotated[Ints, "i8", MAX_TURNS]  # a fingerprint of the state after each turn
    ranking: Annotated[Ints, "i8", MAX_TURNS]
    totals: Annotated[Floats, "f8", MAX_TURNS]
    samples: Annotated[Ints, "i8", MAX_TURNS]  # how many samples each total has
    # For sealed moves. The arrays are by seat, and then by index among that seat's moves. For the
    # searching seat, a move's index is also that of its turn.
    sealed_counts: Annotated[Ints, "i8", MAX_SEATS]
    sealed_moves: Annotated[Ints, "i2", (MAX_SEATS, MAX_TURNS)]
    ratings: Annotated[Floats, "f8", (MAX_SEATS, MAX_TURNS)]  # as log odds, before any search
    payoffs: Annotated[Floats, "f8", (MAX_SEATS, MAX_TURNS)]
    mixes: Annotated[Floats, "f8", (MAX_SEATS, MAX_TURNS)]
    tries: Annotated[Ints, "i8", MAX_SEATS]
    sealed: Annotated[Ints, "i8", MAX_SEATS]  # the index of each seat's move in this simulation
    # The remaining fields are for `expert`.
    expert_budget: Long  # the budget of plain `expert`
    rounds: Long  # how many rounds a simulation plays, counting the present one
    priors: Annotated[Floats, "f8", MAX_TURNS]  # each turn's log odds against the policy's best
    own_weights: Annotated[Weights, "weights"]  # a rival's weights: see `expert/likings.py`
    move_likings: Annotated[Floats, "f8", MAX_OPTIONS]
    likings: Annotated[Floats, "f8", MAX_TURNS]  # summed over each turn's moves
    present: Annotated[State, "state"]  # saves the first world while the log is replayed on it
    foretold: Annotated[Floats, "f8", (MAX_SEATS, MAX_TURNS)]  # the mixes that habits predict
    recalls: Long  # whether `outcomes` is used, to save simulating the same sealed moves again
    outcomes: Annotated[Records, layout(Outcome), OUTCOMES]


@compiled
def step_trial(search: SearchState, seat: int, move: int) -> None:
    if search.trail_length < LONGEST_TRAIL:
        search.trail[search.trail_length] = move | seat << SEAT_SHIFT
        search.trail_length += 1
    rules.apply(search.trial, seat, move)


@compiled
def forget_outcomes(search: SearchState) -> None:
    for outcome in search.outcomes:
        outcome.key = 0


@compiled
def recall(search: SearchState, sealed: bool) -> Outcome:
    """Return the record for the sealed moves of this simulation, and count a visit to it.

    Many simulations choose the same moves, so they can share a result.
    """
    key = 1
    for seat in range(search.worlds[0].players if sealed else 0):
        key = key * MAX_TURNS + search.sealed[seat]
    outcome: Outcome = search.outcomes[key % OUTCOMES]
    outcome.visits, outcome.key = outcome.visits + 1 if outcome.key == key else 1, key
    return outcome


def new_search_state(book: Rulebook, edition: Edition, budget: int | None, effort: int = 1) -> Box:
    """If `budget` is None, each search gets `effort` times the budget of the plain level."""
    HARD.check(book)
    weights = weights_of(book)
    search = np.zeros(1, layout(SearchState, state=book.state, weights=weights.dtype))
    search["weights"] = search["own_weights"] = weights
    search["network"] = network_for(book, edition)
    search["budget"], search["effort"] = budget or 0, 0 if budget else effort
    search["most_worlds"] = MAX_WORLDS
    search["expert_budget"] = book.expert.BUDGET if book.expert else 0
    return search
