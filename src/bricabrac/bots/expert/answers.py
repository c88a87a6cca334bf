"""The sealed moves that pay best against `normal`, as a calculating rival would find them."""

from bricabrac.bots.expert.networks import ANSWERS, Answers, Networks
from bricabrac.bots.mixes import lean, remix, start_from_normal
from bricabrac.bots.search_state import SearchState
from bricabrac.jit import compiled, fingerprint

BUDGET_A_TRY, MOST_TRIES = 100, 60  # a try simulates each move of each seat once
TEMPERATURE = 0.012  # higher than `hard`'s own, because a forecast is uncertain


@compiled
def find_answers(search: SearchState, networks: Networks) -> Answers:
    """Each seat's best mix against `normal`, in the search's first world.

    The result is cached, because searches in later rounds ask for it again. So it uses a fixed
    seed, and not the search's own.
    """
    players, tries = search.worlds[0].players, min(MOST_TRIES, search.budget // BUDGET_A_TRY)
    mark = fingerprint(search.worlds[0]) + tries
    answers: Answers = networks.answers[mark % ANSWERS]
    if answers.mark != mark:
        own = search.seed, search.spent, search.world_count
        answers.mark, search.seed, search.world_count = mark, 0, 1
        start_from_normal(search)
        for sample in range(tries * players):
            lean(search, sample % players, sample)
        for seat in range(players):
            remix(search, seat, TEMPERATURE)
            for turn in range(search.sealed_counts[seat]):
                answers.mixes[seat, turn] = search.mixes[seat, turn]
        search.seed, search.spent, search.world_count = own
    return answers
