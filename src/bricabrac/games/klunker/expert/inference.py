"""Worlds in which the rivals hold what the policy expects of players who have moved as they did."""

import math

from bricabrac.engine.scratch import Scratch
from bricabrac.games.klunker.bot.weights import Weights
from bricabrac.games.klunker.bot.worlds import imagine_leaning, no_leanings
from bricabrac.games.klunker.expert.features import SECRETS
from bricabrac.games.klunker.expert.shops import KlunkerInputs
from bricabrac.games.klunker.state import KINDS, State
from bricabrac.jit import Floats, Ints, Records, compiled, offset

HANDS = offset(SECRETS, "hands") // 2
SUREST = 2.5  # as log odds. People play their own way


@compiled
def imagine(
    known: State, steps: Ints, scratch: Scratch, worlds: Records, weights: Weights,
    inputs: KlunkerInputs, guess: Floats, reading: bool,
) -> None:  # fmt: skip
    """A kind is as much likelier in a hand as the guess is above its share of the unseen cards."""
    kinds, leanings, unseen = inputs.position.kinds, no_leanings(), 0
    for place in range(KINDS):
        unseen += kinds[place].unseen
    for rival in range(known.players - 1):
        owner = inputs.seats[rival + 1]
        for place in range(KINDS if known.hand_sizes[owner] else 0):
            fair = known.hand_sizes[owner] * max(kinds[place].unseen, 1) / unseen
            leaning = guess[HANDS + rival * KINDS + place] - math.log(fair)
            leanings[owner, inputs.order[place]] = max(-SUREST, min(SUREST, leaning))
    imagine_leaning(known, inputs.seats[0], steps, scratch, worlds, weights, reading, leanings)
