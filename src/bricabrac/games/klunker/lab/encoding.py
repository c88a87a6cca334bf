"""Klunker's observation, version 1. docs/makers/research.md describes it."""

from typing import Annotated, Protocol

from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.games.klunker.rules import cards_needed
from bricabrac.games.klunker.state import KINDS, OVER, WINDOWS, State
from bricabrac.jit import Floats, compiled, layout

BySeat = Annotated[Floats, "f4", MAX_SEATS]
ByKind = Annotated[Floats, "f4", KINDS]


class Observation(Protocol):
    phase: Annotated[Floats, "f4", 3]
    progress: Annotated[Floats, "f4", 3]
    hand: ByKind
    own_window: ByKind
    own_safe: ByKind
    seat: BySeat
    in_play: BySeat
    to_move: BySeat
    start_seat: BySeat
    buying_place: BySeat
    money: BySeat
    hand_sizes: BySeat
    windows: Annotated[Floats, "f4", (MAX_SEATS, KINDS)]
    safes: Annotated[Floats, "f4", (MAX_SEATS, KINDS)]


OBSERVATION = layout(Observation)


@compiled
def encode(s: State, seat: int, o: Observation) -> None:
    if WINDOWS <= s.phase < OVER:
        o.phase[s.phase - WINDOWS] = o.to_move[s.turn] = 1
    o.progress[0], o.progress[1], o.progress[2] = s.deck_size / 10, cards_needed(s) / 10, s.shown
    o.seat[seat] = o.start_seat[s.start_seat] = 1
    for place in range(s.passes):
        o.buying_place[s.buyers[place]] = place + 1
    for kind in range(KINDS):
        o.hand[kind] = s.hands[seat, kind]
        o.own_window[kind], o.own_safe[kind] = s.windows[seat, kind], s.safes[seat, kind]
    for other in range(s.players):
        o.in_play[other] = 1
        o.money[other], o.hand_sizes[other] = s.money[other] / 10, s.hand_sizes[other]
        for kind in range(KINDS):
            o.windows[other, kind], o.safes[other, kind] = (
                s.windows[other, kind],
                s.safes[other, kind],
            )
