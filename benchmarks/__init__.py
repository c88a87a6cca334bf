"""Measurements. Run them on an idle machine: `make bench`, or `python -m benchmarks.NAME`."""

import argparse
import time
from collections.abc import Callable


def scale(about: str | None) -> float:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("--scale", type=float, default=1, help="more or fewer games than usual")
    return float(parser.parse_args().scale)


def rate(work: Callable[[], int], seconds: float = 2) -> float:
    """Things done a second, where each call says how many it did. The first call warms up."""
    work()
    start, done = time.perf_counter(), 0
    while time.perf_counter() < start + seconds:
        done += work()
    return done / (time.perf_counter() - start)
