"""A layer's weights in the form that `jit.multiply` reads."""

from typing import Protocol

import numpy as np

from bricabrac.jit import LANES, Box, Floats, Ints, Layout

WIDEST = 1024  # the most inputs or outputs that a layer may have
LINE = 64  # bytes in a cache line. Weights that start on one are read faster


class Layer(Protocol):
    """A dense layer. Its outputs are padded to a multiple of `LANES`."""

    weights: Ints  # by input and output, as bfloat16: the upper half of a float32
    bias: Floats


def layer_layout(inputs: int, outputs: int) -> Layout:
    width = outputs + -outputs % LANES
    size, formats = (2 * inputs + 4) * width, [("u2", (inputs, width)), ("f4", (width,))]
    return np.dtype(
        {"names": ["weights", "bias"], "formats": formats, "itemsize": size + -size % LINE}
    )


def fill_layer(layer: Box, weights: Floats, bias: Floats) -> None:
    rounded = weights.astype("f4").view("u4") + (1 << 15) >> 16
    layer["weights"][0, :, : len(bias)], layer["bias"][0, : len(bias)] = rounded, bias
