"""Dense layers that skip the inputs that are zero, as most are.

Sums run in a fixed order, so that they come out the same on every processor.
"""

from typing import Annotated, Protocol

import numpy as np

from bricabrac.jit import Floats, Ints, Layout, Long, compiled, ints_of, layout

WIDEST = 1024  # of all layers and inputs
LINE = 64  # bytes. Weights that start on a cache line are read faster
GROUP = 4  # inputs that are added in one pass


class Layer(Protocol):
    weights: Floats  # by input and output
    bias: Floats


class Neurons(Protocol):
    sums: Annotated[Floats, "f4", WIDEST]  # the last layer's outputs
    # The next layer's inputs, but for those that are zero.
    places: Annotated[Ints, "u4", WIDEST]
    values: Annotated[Floats, "f4", WIDEST]
    count: Long


NEURONS = layout(Neurons)


def layer_layout(inputs: int, outputs: int) -> Layout:
    size = 4 * (inputs + 1) * outputs
    formats = [("f4", (inputs, outputs)), ("f4", (outputs,))]
    return np.dtype(
        {"names": ["weights", "bias"], "formats": formats, "itemsize": size + -size % LINE}
    )


@compiled
def feed(record: object, length: int, layer: Layer, neurons: Neurons) -> None:
    """Run a layer on the first numbers in a record."""
    numbers, count = ints_of(record), 0
    for i in range(length):
        neurons.places[count], neurons.values[count] = i, numbers[i]
        count += numbers[i] != 0
    neurons.count = count
    add_up(layer, neurons)


@compiled
def forward(layer: Layer, neurons: Neurons) -> None:
    """Run a layer on the positive outputs of the last."""
    count = 0
    for i in range(len(layer.weights)):
        neurons.places[count], neurons.values[count] = i, neurons.sums[i]
        count += neurons.sums[i] > 0
    neurons.count = count
    add_up(layer, neurons)


@compiled
def add_up(layer: Layer, neurons: Neurons) -> None:
    w, sums, places, values = layer.weights, neurons.sums, neurons.places, neurons.values
    width, count = len(layer.bias), neurons.count
    for i in range(count, count + GROUP):
        places[i] = values[i] = 0
    for n in range(width):
        sums[n] = layer.bias[n]
    for i in range(0, count, GROUP):
        a, b, c, d = places[i], places[i + 1], places[i + 2], places[i + 3]
        p, q, r, s = values[i], values[i + 1], values[i + 2], values[i + 3]
        for n in range(width):
            sums[n] += (p * w[a, n] + q * w[b, n]) + (r * w[c, n] + s * w[d, n])
