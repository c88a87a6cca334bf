"""Each seat's chance of winning, judged by a small network at the end of a round."""

import math
from typing import Annotated, Any, Protocol

from bricabrac.bots.search_state import FEATURES, NEURONS, Study
from bricabrac.jit import Floats, Long, compiled, layout


class Network(Protocol):
    horizon: Long  # a simulation is judged after this many ends of rounds
    inner: Annotated[Floats, "f4", (FEATURES, NEURONS)]
    bias: Annotated[Floats, "f4", NEURONS]
    outer: Annotated[Floats, "f4", NEURONS]


NETWORK = layout(Network)
TO_THE_END = 1 << 20


def describe(s: Any, seat: int, study: Study) -> None:
    """Fill the study's features with how this seat stands."""
    raise NotImplementedError


@compiled
def judge(s: Any, study: Study, network: Network) -> None:
    total = 0.0
    for seat in range(s.players):
        describe(s, seat, study)
        for n in range(NEURONS):
            study.neurons[n] = network.bias[n]
        for f in range(FEATURES):
            feature = study.features[f]
            for n in range(NEURONS):
                study.neurons[n] += feature * network.inner[f, n]
        strength = 0.0
        for n in range(NEURONS):
            strength += max(study.neurons[n], 0.0) * network.outer[n]
        study.chances[seat] = math.exp(min(max(strength, -200.0), 200.0))
        total += study.chances[seat]
    for seat in range(s.players):
        study.chances[seat] /= total
