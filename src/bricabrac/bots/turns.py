"""The whole turns that `hard` chooses between."""

from bricabrac.bots.policy import heuristic_move
from bricabrac.bots.search_state import MAX_TURNS, SearchState
from bricabrac.engine.kernel import rules
from bricabrac.jit import compiled, copy, fingerprint

MOST_LISTED = MAX_TURNS - 2  # leaves room for the coach to add the played turn and `normal`'s
ATTEMPTS = 96
ANY_MOVE = -1


@compiled
def note_turn(search: SearchState) -> None:
    """Keep the turn just written, unless a listed turn leads to the same state."""
    mark = fingerprint(search.trial)
    for turn in range(search.turn_count):
        if search.marks[turn] == mark:
            return
    search.marks[search.turn_count] = mark
    search.turn_count += 1


@compiled
def write_turn(search: SearchState, first: int, blur: float) -> None:
    """Play a turn in the first world as the heuristic would, after a given first move."""
    trial, length, ended = search.trial, 0, False
    copy(search.worlds[0], trial)
    while not ended:
        move = first
        if length or first == ANY_MOVE:
            move = heuristic_move(trial, search.seat, search.scratch, search.weights, blur)
        ended = rules.ends_turn(trial, move)
        rules.apply(trial, search.seat, move)
        search.moves[search.turn_count, length] = move
        length += 1
    search.lengths[search.turn_count] = length
    note_turn(search)


@compiled
def list_turns(search: SearchState, most: int) -> None:
    """List up to `most` different turns.

    `normal`'s turn comes first, then a turn for each legal first move, then ever more random turns.
    Sealed moves are all listed, in the order of the legal moves.
    """
    world, scratch = search.worlds[0], search.scratch
    search.turn_count = 0
    rules.list_moves(world, search.seat, scratch)
    options, sealed = scratch.count, rules.is_sealed(world)
    longest = 0
    for attempt in range(0 if sealed else -1, options + ATTEMPTS):
        if attempt >= options and longest == 1:
            break
        if search.turn_count >= min(most, MOST_LISTED) and not sealed:
            break
        rules.list_moves(world, search.seat, scratch)
        first = scratch.moves[attempt] if 0 <= attempt < options else ANY_MOVE
        write_turn(search, first, 0.0 if attempt < options else 0.5 + 0.06 * (attempt - options))
        longest = max(longest, search.lengths[search.turn_count - 1])
