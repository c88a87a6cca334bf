"""The networks' layers, in vector instructions and in plain Python."""

import numpy as np
import pytest

from bricabrac.bots.expert.layers import fill_layer, layer_layout
from bricabrac.jit import compiled, ints_of, multiply, plain


@compiled
def run_twice(layers, records, sums):
    multiply(layers[0], ints_of(records[0]), sums[0])
    for n in range(sums.shape[1]):
        sums[1, n] = sums[0, n]
    multiply(layers[0], sums[1], sums[1])


def test_a_layer_gives_the_same_bits_as_numpy_which_fuses_nothing():
    """The sizes need blocks of every width, and inputs that end within a group of eight."""
    inputs, outputs, dice = 77, 101, np.random.default_rng(0)
    weights, bias = dice.normal(size=(inputs, outputs)), dice.normal(size=outputs)
    layers, records = np.zeros(1, layer_layout(inputs, outputs)), np.zeros(1, [("x", "i2", inputs)])
    fill_layer(layers, weights, bias)
    records["x"] = numbers = dice.integers(-30_000, 30_000, inputs) * (dice.random(inputs) < 0.6)
    found, wanted = np.zeros((2, 2, 112), "f4")
    run_twice(layers, records, found)
    in_numpy = plain.compiled(plain.multiply)
    in_numpy(layers[0], records["x"][0], wanted[0])
    in_numpy(layers[0], wanted[0], wanted[1])
    assert found.tobytes() == wanted.tobytes()
    first = numbers @ weights + bias
    assert found[0, :outputs] == pytest.approx(first, abs=0.01 * first.std())
    second = first[:inputs].clip(0) @ weights + bias
    assert found[1, :outputs] == pytest.approx(second, abs=0.02 * second.std())
