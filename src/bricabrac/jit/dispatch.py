"""Calling a game's compiled functions from code that knows no game."""

from types import ModuleType

from typing_extensions import get_protocol_members

from bricabrac.jit import Layout, implement, stub


def functions_of(protocol: type) -> list[str]:
    names = sorted(get_protocol_members(protocol))
    return [name for name in names if callable(getattr(protocol, name, None))]


def dispatcher(protocol: type) -> object:
    """An object with the protocol's functions, for compiled code to call.

    Each call goes to the game whose type of state is the first argument.
    """
    module = ModuleType(protocol.__name__)  # compiled code can read a module's attributes
    vars(module).update({name: stub(name) for name in functions_of(protocol)})
    return module


def connect(dispatching: object, protocol: type, state: Layout, part: object) -> None:
    for name in functions_of(protocol):
        implement(getattr(dispatching, name), state, getattr(part, name))
