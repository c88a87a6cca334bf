"""One simulation of one turn. All turns meet the same worlds and draws, so luck cancels out."""

from bricabrac.bots.expert.playouts import play_rounds
from bricabrac.bots.playouts import play_on
from bricabrac.bots.search_state import SearchState, recall, step_trial
from bricabrac.engine.kernel import rules
from bricabrac.engine.scratch import CHOICES, DRAWS, reseed, uniform
from bricabrac.jit import Box, compiled, copy

# On the first visit to a combination of sealed moves, `expert` plays only as far as the next
# choice. On visit number OFTEN, it plays to the end of the round.
OFTEN = 8


@compiled
def from_mix(search: SearchState, seat: int) -> int:
    point = uniform(search.scratch, CHOICES)
    last = search.sealed_counts[seat] - 1
    for turn in range(last):
        point -= search.mixes[seat, turn]
        if point < 0:
            return turn
    return int(last)


@compiled
def lay_trial(search: SearchState, seat: int, turn: int, sample: int) -> None:
    world = search.worlds[sample % search.world_count]
    copy(world, search.trial)
    search.trail_length = 0
    if rules.is_sealed(world):
        for other in range(world.players):
            step_trial(search, other, search.sealed_moves[other, search.sealed[other]])
    else:
        for i in range(search.lengths[turn]):
            step_trial(search, seat, search.moves[turn, i])


@compiled
def simulate(search: SearchState, networks: Box | None, seat: int, turn: int, sample: int) -> float:
    """Simulate a turn once, and return what it is worth to the seat.

    The number `sample` chooses the world and the luck.
    """
    world = search.worlds[0]
    reseed(search.scratch, DRAWS, search.seed, sample)
    reseed(search.scratch, CHOICES, search.seed, sample)
    sealed = rules.is_sealed(world)
    for other in range(world.players if sealed else 0):
        search.sealed[other] = turn if other == seat else from_mix(search, other)
    if networks is None:
        lay_trial(search, seat, turn, sample)
        search.scratch.effort += 8
        search.spent += 1
        play_on(search, world.round + search.network.horizon - 1)
        return float(search.judgement.chances[seat])
    recalls = sealed and search.recalls != 0
    outcome = recall(search, recalls)
    if not recalls or outcome.visits in (1, OFTEN):
        lay_trial(search, seat, turn, sample)
        # Sealed moves are always judged from seat 0, so that all seats solve the same game.
        viewer, to_round_end = 0 if sealed else seat, not recalls or outcome.visits == OFTEN
        play_rounds(search, networks[0], viewer, to_round_end, outcome.worths)
    return float(outcome.worths[seat])
