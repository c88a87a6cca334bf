"""The policy and the value, as compiled code runs them. `training/models.py` is their twin."""

import math
from collections.abc import Mapping
from typing import Annotated, Protocol

import numpy as np
from typing_extensions import get_protocol_members

from bricabrac.bots.expert.inputs import AnyInputs, describe, game_expert, inputs_layout
from bricabrac.bots.expert.layers import LINE, NEURONS, Layer, Neurons, feed, forward, layer_layout
from bricabrac.engine.contract import Rulebook, State
from bricabrac.engine.scratch import MAX_SEATS, Scratch
from bricabrac.jit import Box, Floats, Layout, compiled, layout

Arrays = Mapping[str, Floats]  # by names such as "first.weights"
OPTION_WIDTH = 64
# A seat plays for its chance, and this much for its share of all points. Without that it would
# play at random once a game is decided.
POINTS_WORTH = 0.3


class Policy(Protocol):
    """A move's log odds come from its own inputs, read in the light of the position's."""

    first: Annotated[Layer, "first"]
    second: Annotated[Layer, "second"]
    third: Annotated[Layer, "third"]
    context: Annotated[Layer, "context"]  # an offset for `option`, then a weight for each input
    option: Annotated[Layer, "option"]
    odds: Annotated[Layer, "odds"]
    guess: Annotated[Layer, "guess"]  # from `third`: the logarithm of each secret's mean


class Value(Protocol):
    first: Annotated[Layer, "first"]  # of the position, and then the secrets
    second: Annotated[Layer, "second"]
    third: Annotated[Layer, "third"]
    last: Annotated[Layer, "last"]  # log odds of each seat's chance, then of its share of points


class Networks(Protocol):
    """With their working memory, so each thread needs its own."""

    policy: Annotated[Policy, "policy"]
    value: Annotated[Value, "value"]
    neurons: Annotated[Neurons, NEURONS]
    context: Annotated[Floats, "f4", 2 * OPTION_WIDTH]
    points: Annotated[Floats, "f8", MAX_SEATS]
    inputs: Annotated[AnyInputs, "inputs"]


def _part_layout(part: type, arrays: Arrays) -> Layout:
    shapes = {name: arrays[f"{name}.weights"].shape for name in get_protocol_members(part)}
    return layout(part, **{name: layer_layout(*shapes[name]) for name in sorted(shapes)})


def new_networks(book: Rulebook, policy: Arrays, value: Arrays) -> Box:
    parts = {"policy": _part_layout(Policy, policy), "value": _part_layout(Value, value)}
    dtype = layout(Networks, **parts, inputs=inputs_layout(book))
    memory = np.zeros(dtype.itemsize + LINE, np.uint8)
    networks = memory[-memory.ctypes.data % LINE :][: dtype.itemsize].view(dtype)
    for part, arrays in (("policy", policy), ("value", value)):
        for name, array in arrays.items():
            layer, field = name.split(".")
            networks[part][layer][field] = array
    return networks


@compiled
def read_position(s: State, seat: int, scratch: Scratch, networks: Networks) -> None:
    policy, neurons = networks.policy, networks.neurons
    describe(s, seat, scratch, networks.inputs)
    feed(networks.inputs.position, len(policy.first.weights), policy.first, neurons)
    forward(policy.second, neurons)
    forward(policy.third, neurons)


@compiled
def guess_secrets(known: State, seat: int, scratch: Scratch, networks: Networks) -> Floats:
    scratch.count = 0
    read_position(known, seat, scratch, networks)
    forward(networks.policy.guess, networks.neurons)
    return networks.neurons.sums[: len(networks.policy.guess.bias)]


@compiled
def rate_moves(s: State, seat: int, scratch: Scratch, networks: Networks) -> None:
    """Give each move on offer its log odds, from what the seat sees."""
    policy, neurons, context = networks.policy, networks.neurons, networks.context
    read_position(s, seat, scratch, networks)
    forward(policy.context, neurons)
    for n in range(len(policy.context.bias)):
        context[n] = neurons.sums[n]
    for i in range(scratch.count):
        feed(networks.inputs.options[i], len(policy.option.weights), policy.option, neurons)
        odds = 0.0
        for n in range(neurons.count):
            odds += neurons.values[n] * context[OPTION_WIDTH + neurons.places[n]]
        for n in range(OPTION_WIDTH):
            odds += max(neurons.sums[n] + context[n], 0.0) * policy.odds.weights[n, 0]
        scratch.weights[i] = odds


@compiled
def share_out(networks: Networks, first: int, players: int, shares: Floats) -> None:
    sums, seats, total = networks.neurons.sums, networks.inputs.seats, 0.0
    for place in range(players):
        shares[seats[place]] = math.exp(min(max(sums[first + place], -200.0), 200.0))
        total += shares[seats[place]]
    for seat in range(players):
        shares[seat] /= total


@compiled
def judge(
    s: State,
    seat: int,
    secrets: bool,
    scratch: Scratch,
    networks: Networks,
    chances: Floats,
) -> None:
    """Each seat's chance, as one seat sees the table. `networks.points` gets the shares of points.

    It must be that seat's choice, or the start of a round.
    """
    value, neurons = networks.value, networks.neurons
    scratch.count = 0
    describe(s, seat, scratch, networks.inputs)
    if secrets:
        game_expert.describe_secrets(s, networks.inputs)
    feed(networks.inputs, len(value.first.weights), value.first, neurons)
    forward(value.second, neurons)
    forward(value.third, neurons)
    forward(value.last, neurons)
    share_out(networks, 0, s.players, chances)
    share_out(networks, MAX_SEATS, s.players, networks.points)
