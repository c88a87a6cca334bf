"""How likely each seat should be to make each sealed move, as `hard` sees it."""

from bricabrac.bots import policy
from bricabrac.bots.policy import game_bot
from bricabrac.bots.search_state import SearchState
from bricabrac.bots.simulation import simulate
from bricabrac.engine.kernel import rules
from bricabrac.jit import compiled

# A sealed move that wins this much more often is played e times as often.
OWN_TEMPERATURE = 0.008
RIVAL_TEMPERATURE = 0.04
DOUBT = 8  # until there are about this many tries, a seat's mix stays near `normal`'s


@compiled
def remix(search: SearchState, seat: int, temperature: float) -> None:
    scratch = search.scratch
    scratch.count = search.sealed_counts[seat]
    for turn in range(scratch.count):
        payoff = search.payoffs[seat, turn] / (search.tries[seat] + DOUBT)
        scratch.weights[turn] = search.ratings[seat, turn] + payoff / temperature
    policy.to_mix(scratch)
    for turn in range(scratch.count):
        search.mixes[seat, turn] = scratch.weights[turn]


@compiled
def start_mix(search: SearchState, seat: int) -> None:
    """Start a seat's mix from the moves and ratings on the scratch."""
    scratch = search.scratch
    search.tries[seat], search.sealed_counts[seat] = 0, scratch.count
    for turn in range(scratch.count):
        search.sealed_moves[seat, turn] = scratch.moves[turn]
        search.ratings[seat, turn], search.payoffs[seat, turn] = scratch.weights[turn], 0
    remix(search, seat, RIVAL_TEMPERATURE)


@compiled
def start_from_normal(search: SearchState) -> None:
    for seat in range(search.worlds[0].players):
        rules.list_moves(search.worlds[0], seat, search.scratch)
        game_bot.rate_moves(search.worlds[0], seat, search.scratch, search.weights)
        start_mix(search, seat)


@compiled
def lean(search: SearchState, seat: int, sample: int) -> None:
    """Simulate each of a seat's moves once more against the others' mixes.

    The seat's mix then leans toward the moves that have paid.
    """
    for turn in range(search.sealed_counts[seat]):
        search.payoffs[seat, turn] += simulate(search, None, seat, turn, sample)
    search.tries[seat] += 1
    remix(search, seat, RIVAL_TEMPERATURE)


@compiled
def find_mixes(search: SearchState, budget: int) -> None:
    players, seat = search.worlds[0].players, search.seat
    start_from_normal(search)
    for sample in range(budget // search.turn_count):
        rival = (seat + 1 + sample // 2 % (players - 1)) % players
        lean(search, seat if sample % 2 else rival, sample)
    remix(search, seat, OWN_TEMPERATURE)
