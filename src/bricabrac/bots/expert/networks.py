"""`expert`'s two networks, as compiled code runs them.

The *policy* rates a seat's moves, and the *value* judges each seat's chance of winning.
`training/models.py` has the same networks in PyTorch.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Annotated, Protocol

import numpy as np
from typing_extensions import get_protocol_members

from bricabrac.bots.expert.inputs import AnyInputs, describe, game_expert, inputs_layout
from bricabrac.bots.expert.layers import LINE, WIDEST, Layer, fill_layer, layer_layout
from bricabrac.bots.policy import best_move
from bricabrac.bots.search_state import MAX_TURNS
from bricabrac.engine import kernel
from bricabrac.engine.contract import Rulebook, State
from bricabrac.engine.scratch import MAX_SEATS, Scratch
from bricabrac.jit import (
    Box,
    Floats,
    Ints,
    Layout,
    Long,
    Records,
    compiled,
    fingerprint,
    ints_of,
    layout,
    multiply,
)

Arrays = Mapping[str, Floats]  # by names such as "first.weights"
OPTION_WIDTH = 64
MEMORIES, ANSWERS = 1 << 13, 1 << 9
WHOLE = 1 << 16  # a fixed-point scale. Whole numbers may be summed in any order, which is quick
# A seat plays for its win chance, plus this much times its share of all points. Without the points,
# it would play at random once a game is decided.
POINTS_WORTH = 0.3


class Policy(Protocol):
    """The network that rates moves. The position sets a context in which each move is rated."""

    first: Annotated[Layer, "first"]
    second: Annotated[Layer, "second"]
    third: Annotated[Layer, "third"]
    context: Annotated[Layer, "context"]  # offsets for `option`, then weights for a move's inputs
    option: Annotated[Layer, "option"]
    blend: Annotated[Layer, "blend"]
    odds: Annotated[Layer, "odds"]


class Value(Protocol):
    first: Annotated[Layer, "first"]  # reads the position, and then the secrets
    second: Annotated[Layer, "second"]
    third: Annotated[Layer, "third"]
    last: Annotated[Layer, "last"]  # log odds of each seat's win, then of its share of points


class Memory(Protocol):
    mark: Long  # a fingerprint of a seat and its view
    move: Long


class Answers(Protocol):
    mark: Long  # a fingerprint of the state before the sealed moves
    mixes: Annotated[Floats, "f4", (MAX_SEATS, MAX_TURNS)]


class Networks(Protocol):
    """Both networks with their working memory. Each thread needs its own copy."""

    policy: Annotated[Policy, "policy"]
    value: Annotated[Value, "value"]
    sums: Annotated[Floats, "f4", WIDEST]  # the outputs of the layer that ran last
    context: Annotated[Floats, "f4", WIDEST]
    slopes: Annotated[Ints, "i4", WIDEST]  # the context's weights, times `WHOLE`
    points: Annotated[Floats, "f8", MAX_SEATS]
    inputs: Annotated[AnyInputs, "inputs"]
    memories: Annotated[Records, layout(Memory), MEMORIES]
    answers: Annotated[Records, layout(Answers), ANSWERS]


def _part_layout(part: type, arrays: Arrays) -> Layout:
    shapes = {name: arrays[f"{name}.weights"].shape for name in get_protocol_members(part)}
    return layout(part, **{name: layer_layout(*shapes[name]) for name in sorted(shapes)})


def new_networks(
    book: Rulebook, policy: Arrays, value: Arrays, rivals: Sequence[Arrays] = ()
) -> Records:
    """A box with both networks, followed by one more record for each policy in `rivals`.

    The rivals' records have no value network.
    """
    parts = {"policy": _part_layout(Policy, policy), "value": _part_layout(Value, value)}
    dtype = layout(Networks, **parts, inputs=inputs_layout(book))
    size = dtype.itemsize * (1 + len(rivals))
    memory = np.zeros(size + LINE, np.uint8)
    networks = memory[-memory.ctypes.data % LINE :][:size].view(dtype)
    _fill(networks["value"], value)
    for place, each in enumerate([policy, *rivals]):
        _fill(networks["policy"][place:], each)
    return networks


def _fill(part: Box, arrays: Arrays) -> None:
    for name in part.dtype.names or ():
        fill_layer(part[name], arrays[f"{name}.weights"], arrays[f"{name}.bias"])


@compiled
def rate_moves(s: State, seat: int, scratch: Scratch, networks: Networks) -> None:
    """Give each move on offer its log odds, from what the seat sees."""
    policy, sums, context = networks.policy, networks.sums, networks.context
    describe(s, seat, scratch, networks.inputs)
    multiply(policy.first, ints_of(networks.inputs.position), sums)
    multiply(policy.second, sums, sums)
    multiply(policy.third, sums, sums)
    multiply(policy.context, sums, context)
    for n in range(len(policy.option.weights)):
        networks.slopes[n] = np.int32(context[OPTION_WIDTH + n] * np.float32(WHOLE))
    for i in range(scratch.count):
        option, direct = ints_of(networks.inputs.options[i]), 0
        for n in range(len(policy.option.weights)):
            direct += option[n] * networks.slopes[n]
        multiply(policy.option, option, sums)
        for n in range(OPTION_WIDTH):
            sums[n] += context[n]
        multiply(policy.blend, sums, sums)
        multiply(policy.odds, sums, sums)
        scratch.weights[i] = sums[0] + direct / WHOLE


@compiled
def favourite_move(s: State, seat: int, scratch: Scratch, networks: Networks) -> int:
    """The move on offer that the policy rates best.

    The move is cached, because simulations in different worlds often show a seat the same view.
    """
    kernel.rules.observe(s, seat, networks.inputs.known)
    mark = fingerprint(networks.inputs.known) + seat
    memory = networks.memories[mark % MEMORIES]
    if memory.mark != mark:
        rate_moves(s, seat, scratch, networks)
        memory.mark, memory.move = mark, best_move(scratch)
    return int(memory.move)


@compiled
def share_out(networks: Networks, first: int, players: int, shares: Floats) -> None:
    sums, seats, total = networks.sums, networks.inputs.seats, 0.0
    for place in range(players):
        shares[seats[place]] = math.exp(min(max(sums[first + place], -200.0), 200.0))
        total += shares[seats[place]]
    for seat in range(players):
        shares[seat] /= total


@compiled
def judge(s: State, seat: int, scratch: Scratch, networks: Networks, chances: Floats) -> None:
    """Fill `chances` with each seat's win chance in the world `s`, as the value judges it.

    The inputs are described from `seat`, and `networks.points` gets each seat's share of the
    points. `s` must be at the start of a round, at the end of the game, or at a choice of `seat`
    after sealed moves were revealed.
    """
    value, sums = networks.value, networks.sums
    if not kernel.rules.actors(s):
        for other in range(s.players):
            chances[other] = kernel.share_of_win(s, other)
            networks.points[other] = kernel.share_of_points(s, other)
        return
    scratch.count = 0
    describe(s, seat, scratch, networks.inputs)
    game_expert.describe_secrets(s, networks.inputs)
    multiply(value.first, ints_of(networks.inputs), sums)
    multiply(value.second, sums, sums)
    multiply(value.third, sums, sums)
    multiply(value.last, sums, sums)
    share_out(networks, 0, s.players, chances)
    share_out(networks, MAX_SEATS, s.players, networks.points)
