"""The weights of each game's heuristic and of `hard`'s network, from the game's `bot` folder."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from bricabrac.bots.levels import Level
from bricabrac.bots.network import NETWORK, TO_THE_END
from bricabrac.engine.contract import Rulebook
from bricabrac.formats.edition import Edition
from bricabrac.jit import Box, Layout, clone


def read_weights(path: Path, dtype: Layout) -> Box:
    values = json.loads(path.read_text("utf-8"))
    box = np.zeros(1, dtype)
    for name in dtype.names or ():
        box[name] = values[name]
    return box


def write_weights(path: Path, box: Box) -> None:
    rows = [
        f'  "{name}": {json.dumps((box[name][0] * np.int64(1)).round(4).tolist())}'
        for name in box.dtype.names or ()
    ]
    path.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


@cache
def weights_of(book: Rulebook) -> Box:
    assert book.bot
    return read_weights(book.folder / "bot" / "weights.json", book.bot.WEIGHTS)


@cache
def own_weights_of(book: Rulebook, level: Level) -> Box:
    weights = clone(weights_of(book))
    for name, more in level.adds:
        weights[name] += more
    return weights


@cache
def network_of(book: Rulebook) -> Box:
    return read_weights(book.folder / "bot" / "network.json", NETWORK)


def network_for(book: Rulebook, edition: Edition) -> Box:
    """The network with which `hard` judges a simulation in this edition.

    The trained network knows only the built-in editions. Any other edition gets a blank network
    whose horizon is never reached, so its simulations are played to the end.
    """
    built_in = map(book.edition.built_in, book.edition.built_in_names())
    if any(map(edition.has_rules_of, built_in)):
        return network_of(book)
    unused = np.zeros(1, NETWORK)
    unused["horizon"] = TO_THE_END
    return unused
