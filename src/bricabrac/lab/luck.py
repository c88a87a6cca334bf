"""How much of a game's result was luck: a control variate, as in AIVAT.

A seat's prospects are its win chance, as the networks of `expert` judge it. The luck of a run of
draws is how far they changed each seat's prospects. Sealed moves that bots drew from known mixes
count as draws too. Luck has a mean of zero whatever the networks say, so poor judgement only means
that less luck is deducted.
"""

from collections.abc import Mapping

import numpy as np

from bricabrac.bots.expert.files import caveat, networks_for
from bricabrac.bots.expert.networks import Networks, judge, rate_moves
from bricabrac.bots.policy import to_mix
from bricabrac.engine import kernel
from bricabrac.engine.contract import Rulebook, State
from bricabrac.engine.kernel import rules
from bricabrac.engine.match import Match
from bricabrac.engine.scratch import (
    CHOICES,
    DRAWS,
    MAX_SEATS,
    Scratch,
    by_weight,
    new_scratch,
    uniform,
)
from bricabrac.engine.steps import CHANCE, MOVE_MASK
from bricabrac.errors import BricabracError, quote
from bricabrac.formats.edition import Edition
from bricabrac.jit import Box, Floats, Records, clone, compiled, copy

PLAYOUTS = 48  # for each estimate of the prospects
SHARPNESS = 2.0  # multiplies the policy's log odds for moves that are not sealed
Mix = Mapping[str, float]


def check_luck(book: Rulebook, edition: Edition) -> None:
    if not book.expert or caveat(book, edition):
        where = f"the edition {quote(edition.name)}" if book.expert else book.title
        raise BricabracError(
            f"luck cannot be deducted, since expert's networks do not know {where}"
        )


def less_luck(wins: Floats, luck: Floats) -> Floats:
    """Deduct luck from wins, as far as it predicts them. Both arrays are by seed and pair.

    The factor comes from a regression, so it is near 0 for a bot that wins whatever it draws. Each
    seed's factor is fitted to the other seeds alone, so that the deduction's mean stays zero.
    """

    def others(values: Floats) -> Floats:
        return np.asarray(values.sum(axis=0) - values)

    together = others(wins * luck) - others(wins) * others(luck) / max(len(wins) - 1, 1)
    return np.asarray(wins - luck * (together / (others(luck**2) + 1e-12)).clip(0, 1))


class Luck:
    """The luck in one game. `shares` is the share of the win that each seat has gained by luck."""

    def __init__(self, match: Match, seed: int) -> None:
        self._match, self._scratch = match, new_scratch(seed)
        networks = networks_for(match.book, match.edition)
        assert networks is not None, "`check_luck` refuses that"
        self._networks = networks
        self._before: Box | None = None  # the state before the sealed moves now under way
        self._mixes = np.zeros((MAX_SEATS, MOVE_MASK + 1))
        self.shares = np.zeros(MAX_SEATS)

    def note_sealed(self, seat: int, mix: Mix) -> None:
        """Note a seat's mix before it moves. If the mix is unknown, give the move odds of 1."""
        if self._before is None:
            self._before = clone(self._match.state)
        for move, chance in mix.items():
            self._mixes[seat, self._match.book.notation.codes[move]] = chance

    def note_reveal(self) -> None:
        if self._before is not None and not self._match.is_sealed:
            self.note_since(self._before)
            self._before, self._mixes[:] = None, 0

    def note_since(self, before: Box) -> None:
        """Count the change in prospects since `before` as luck. Only chance may have caused it."""
        last_round, trial = before["round"].item(), clone(before)
        for state, mixes, sign in (
            (self._match.state, 0 * self._mixes, 1),
            (before, self._mixes, -1),
        ):
            memory = trial, self._scratch, self._networks
            self.shares += sign * prospects(state, last_round, mixes, *memory)


@compiled
def draw_move(s: State, seat: int, mix: Floats, scratch: Scratch, networks: Networks) -> int:
    """Draw a move from the seat's mix, or from the policy if the mix is all zeros."""
    rules.list_moves(s, seat, scratch)
    known = 0.0
    for i in range(scratch.count):
        scratch.weights[i] = mix[scratch.moves[i]]
        known += scratch.weights[i]
    if scratch.count > 1 and not known:
        rate_moves(s, seat, scratch, networks)
        for i in range(0 if rules.is_sealed(s) else scratch.count):
            scratch.weights[i] *= SHARPNESS
        to_mix(scratch)
    return by_weight(scratch, uniform(scratch, CHOICES))


@compiled
def prospects(
    box: Box, last_round: int, mixes: Floats, trials: Box, scratches: Box, networks: Records
) -> Floats:
    """Each seat's mean win chance, after the policy has played to the end of `last_round`."""
    s, scratch, totals, chances = trials[0], scratches[0], np.zeros(MAX_SEATS), np.zeros(MAX_SEATS)
    for playout in range(PLAYOUTS):
        copy(box[0], s)
        while rules.actors(s) and s.round <= last_round:
            seat = kernel.first_actor(rules.actors(s))
            if seat == CHANCE:
                rules.list_draws(s, scratch)
                rules.apply(s, seat, by_weight(scratch, uniform(scratch, DRAWS)))
            else:
                rules.apply(s, seat, draw_move(s, seat, mixes[seat], scratch, networks[0]))
        judge(s, playout % s.players, scratch, networks[0], chances)
        for seat in range(s.players):
            totals[seat] += chances[seat] / PLAYOUTS
    return totals
