"""How `normal` fills its window."""

from bricabrac.engine.scratch import Scratch
from bricabrac.games.klunker.bot.prospects import is_hopeless, time_left
from bricabrac.games.klunker.bot.weights import CROWDED, Weights
from bricabrac.games.klunker.state import DONE, KINDS, SET_SIZE, SHOW, State
from bricabrac.jit import compiled


@compiled
def rate_kind(s: State, seat: int, kind: int, weights: Weights) -> float:
    held, shown, wanted = s.safes[seat, kind], s.windows[seat, kind], 0
    for other in range(s.players):
        wanted = max(wanted, s.safes[other, kind] * (other != seat))
    return float(
        weights.show_by_copies[min(s.hands[seat, kind] + held, SET_SIZE) - 1]
        + weights.show_collected * (held > 0)
        + weights.show_matching * (shown > 0)
        + weights.show_precious * s.full_price[kind]
        + weights.show_wanted * (wanted > 0)
        + weights.show_gift * (wanted + shown + 1 >= SET_SIZE)
        + weights.show_own_set * (held + shown + 1 >= SET_SIZE)
        + weights.show_hopeless * is_hopeless(s, seat, kind)
    )


@compiled
def rate_shows(s: State, seat: int, scratch: Scratch, weights: Weights) -> None:
    size = kinds = 0
    for kind in range(KINDS):
        size, kinds = size + s.windows[seat, kind], kinds + (s.windows[seat, kind] > 0)
    any_card = (
        (weights.show_more if s.shown else weights.show_first)
        + weights.show_window_size * min(size, SET_SIZE)
        + weights.show_overflow * max(0, size - SET_SIZE)
        + weights.show_by_hand * s.hand_sizes[seat] / s.hand_size
        + weights.show_last_round * (1 - time_left(s))
    )
    mixing = weights.show_mixing * min(kinds, CROWDED)
    for i in range(scratch.count):
        scratch.weights[i], kind = 0, scratch.moves[i] - SHOW
        if scratch.moves[i] != DONE:
            rating = any_card + mixing * (s.windows[seat, kind] == 0)
            scratch.weights[i] = rating + rate_kind(s, seat, kind, weights)
