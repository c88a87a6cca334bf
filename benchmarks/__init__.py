"""Measurements. Run them on an idle machine: `make bench`, or `python -m benchmarks.NAME`."""

import argparse
import time
from collections.abc import Callable, Sequence

from bricabrac.games import BUILT_IN


def _parser(about: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("--scale", type=float, default=1, help="more or fewer games than usual")
    return parser


def scale(about: str | None) -> float:
    return float(_parser(about).parse_args().scale)


def run_parts(about: str | None, parts: Sequence[Callable[[str, float], None]]) -> None:
    """Run the parts that the command line names. Each is called with a game and the scale."""
    parser, named = _parser(about), {part.__name__: part for part in parts}
    parser.add_argument("--parts", nargs="+", choices=named, default=list(named))
    parser.add_argument("--games", nargs="+", choices=BUILT_IN, default=BUILT_IN)
    args = parser.parse_args()
    for part in args.parts:
        for game in args.games:
            named[part](game, args.scale)


def rate(work: Callable[[], int], seconds: float = 2) -> float:
    """How many things `work` does in a second. Each call returns how many it did.

    The first call is a warm-up, and is not timed.
    """
    work()
    start, done = time.perf_counter(), 0
    while time.perf_counter() < start + seconds:
        done += work()
    return done / (time.perf_counter() - start)
