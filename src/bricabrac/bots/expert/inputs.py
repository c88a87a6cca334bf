"""The networks' inputs: named whole numbers, which each game works out from a seat's view."""

from collections.abc import Iterator
from typing import Annotated, Generic, Protocol, TypeVar, cast

import numpy as np

from bricabrac.engine.contract import CompiledExpert, Rulebook, State
from bricabrac.engine.kernel import rules
from bricabrac.engine.scratch import MAX_OPTIONS, MAX_SEATS, Scratch
from bricabrac.jit import Ints, Layout, Records, clear, compiled, layout
from bricabrac.jit.dispatch import dispatcher

P = TypeVar("P")
H = TypeVar("H")


class Inputs(Protocol, Generic[P, H]):
    position: Annotated[P, "position"]
    secrets: Annotated[H, "secrets"]  # only the value network reads these
    options: Annotated[Records, "option", MAX_OPTIONS]
    seats: Annotated[Ints, "i2", MAX_SEATS]  # in the order of the inputs; the viewer is first
    order: Annotated[Ints, "i2", 8]  # the order of anything else that the game sorts
    notes: Annotated[Ints, "i8", (3, MAX_SEATS)]  # working memory for the game's own code
    known: Annotated[State, "state"]


AnyInputs = Inputs[object, object]
game_expert = cast(CompiledExpert[State, AnyInputs], dispatcher(CompiledExpert))


def inputs_layout(book: Rulebook) -> Layout:
    assert book.expert
    position, option, secrets = book.expert.POSITION, book.expert.OPTION, book.expert.SECRETS
    return layout(Inputs, position=position, option=option, secrets=secrets, state=book.state)


def feature_names(dtype: Layout, prefix: str = "") -> Iterator[str]:
    """Each input's name, such as `shops[1].window[3]`, in the order of the record's memory."""
    if dtype.shape:
        for index in np.ndindex(dtype.shape):
            yield from feature_names(dtype.base, f"{prefix}{list(index)}")
    elif dtype.names:
        for name in dtype.names:
            yield from feature_names(dtype[name], f"{prefix}.{name}" if prefix else name)
    else:
        yield prefix


@compiled
def describe(s: State, seat: int, scratch: Scratch, inputs: AnyInputs) -> None:
    """Fill `inputs` with the position and the moves on offer, as the seat sees them."""
    clear(inputs.position)
    clear(inputs.secrets)
    for i in range(scratch.count):
        clear(inputs.options[i])
    rules.observe(s, seat, inputs.known)
    game_expert.describe(inputs.known, seat, scratch, inputs)
