"""How much of a game's result was luck: a control variate, as in AIVAT.

The luck of some draws is how far they moved each seat's prospects, as `expert`'s networks see them.
The same goes for sealed moves that bots drew from known mixes. Poor prospects only take away less
of the luck: its mean is zero whatever the networks say.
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

PLAYOUTS = 48  # for each look at the prospects
SHARPNESS = 2.0  # a factor for the log odds of open moves
Mix = Mapping[str, float]


def check_luck(book: Rulebook, edition: Edition) -> None:
    if not book.expert or caveat(book, edition):
        where = f"the edition {quote(edition.name)}" if book.expert else book.title
        raise BricabracError(
            f"luck cannot be deducted, since expert's networks do not know {where}"
        )


def less_luck(wins: Floats, luck: Floats) -> Floats:
    """Both are by seed and pair. Luck counts as far as it goes with the wins.

    That is hardly at all for a bot that wins whatever it draws. A seed's luck is weighed by the
    other seeds alone, so that its mean stays zero.
    """

    def others(values: Floats) -> Floats:
        return np.asarray(values.sum(axis=0) - values)

    together = others(wins * luck) - others(wins) * others(luck) / max(len(wins) - 1, 1)
    return np.asarray(wins - luck * (together / (others(luck**2) + 1e-12)).clip(0, 1))


class Luck:
    """Of one game. `shares` is what each seat has won by luck, in shares of the win."""

    def __init__(self, match: Match, seed: int) -> None:
        self._match, self._scratch = match, new_scratch(seed)
        networks = networks_for(match.book, match.edition)
        assert networks is not None, "`check_luck` refuses that"
        self._networks = networks
        self._before: Box | None = None  # the sealed moves that are being made
        self._mixes = np.zeros((MAX_SEATS, MOVE_MASK + 1))
        self.shares = np.zeros(MAX_SEATS)

    def note_sealed(self, seat: int, mix: Mix) -> None:
        """Before the move is made. A move from an unknown mix is taken as certain."""
        if self._before is None:
            self._before = clone(self._match.state)
        for move, chance in mix.items():
            self._mixes[seat, self._match.book.notation.codes[move]] = chance

    def note_reveal(self) -> None:
        if self._before is not None and not self._match.is_sealed:
            self.note_since(self._before)
            self._before, self._mixes[:] = None, 0

    def note_since(self, before: Box) -> None:
        """Nothing but luck must have happened since."""
        last_round, trial = before["round"].item(), clone(before)
        for state, mixes, sign in (
            (self._match.state, 0 * self._mixes, 1),
            (before, self._mixes, -1),
        ):
            memory = trial, self._scratch, self._networks
            self.shares += sign * prospects(state, last_round, mixes, *memory)


@compiled
def draw_move(s: State, seat: int, mix: Floats, scratch: Scratch, networks: Networks) -> int:
    """From the seat's mix if it is known, and otherwise from the policy's."""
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
    """Each seat's mean chance, once the policy has played to the end of that round."""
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
