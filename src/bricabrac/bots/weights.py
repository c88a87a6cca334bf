"""The tuned numbers that lie beside each game's code."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from bricabrac.core.jit import Box
from bricabrac.core.rulebook import Rulebook


def read_weights(path: Path, dtype: np.dtype[Any]) -> Box:
    values = json.loads(path.read_text("utf-8"))
    box = np.zeros(1, dtype)
    for name in dtype.names or ():
        box[name] = values[name]
    return box


def write_weights(path: Path, box: Box) -> None:
    rows = [
        f'  "{name}": {json.dumps(box[name][0].astype(float).round(4).tolist())}'
        for name in box.dtype.names or ()
    ]
    path.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


@cache
def taste_of(book: Rulebook) -> Box:
    return read_weights(book.folder / "taste.json", book.taste)
