"""Each seat's chance of winning, judged by a small network at the end of a round."""

import math
from typing import Annotated, Protocol

from bricabrac.bots.policy import game_bot
from bricabrac.engine.contract import State
from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.jit import Floats, Long, compiled, layout

FEATURES = 32
NEURONS = 32
TO_THE_END = 1 << 20


class Network(Protocol):
    horizon: Long  # a simulation is judged once this many rounds have ended
    inner: Annotated[Floats, "f4", (FEATURES, NEURONS)]
    bias: Annotated[Floats, "f4", NEURONS]
    outer: Annotated[Floats, "f4", NEURONS]


class Judgement(Protocol):
    features: Annotated[Floats, "f4", FEATURES]
    neurons: Annotated[Floats, "f4", NEURONS]
    chances: Annotated[Floats, "f8", MAX_SEATS]


NETWORK, JUDGEMENT = layout(Network), layout(Judgement)


@compiled
def judge(s: State, network: Network, judgement: Judgement) -> None:
    features, neurons, chances = judgement.features, judgement.neurons, judgement.chances
    total = 0.0
    for seat in range(s.players):
        for f in range(FEATURES):
            features[f] = 0
        game_bot.describe(s, seat, features)
        for n in range(NEURONS):
            neurons[n] = network.bias[n]
        for f in range(FEATURES):
            feature = features[f]
            for n in range(NEURONS):
                neurons[n] += feature * network.inner[f, n]
        strength = 0.0
        for n in range(NEURONS):
            strength += max(neurons[n], 0.0) * network.outer[n]
        chances[seat] = math.exp(min(max(strength, -200.0), 200.0))
        total += chances[seat]
    for seat in range(s.players):
        chances[seat] /= total
