"""What a reason states, read back from its phrase alone."""

from collections.abc import Iterator, Mapping
from typing import Any

from bricabrac.coach.reasons import WHEN

Said = Mapping[str, Any]


def parts_of(said: Said) -> Iterator[Said]:
    """The phrase, and all phrases within it."""
    yield said
    for fact in said.values():
        if isinstance(fact, Mapping) and "say" in fact:
            yield from parts_of(fact)


def _clauses_in(said: Said) -> list[Said]:
    return [part for part in parts_of(said) if "now" in part]


def gains_in(reason: Said) -> Iterator[tuple[int, Said]]:
    """Yield a reason's clauses about money or points, each with its horizon."""
    for horizon, key in WHEN.items():
        for sentence in (part for part in parts_of(reason) if part["say"] == key):
            yield from ((horizon, clause) for clause in _clauses_in(sentence))


def _amount(clause: Said) -> float:
    """A clause's amount in money or points. An event is worth `n`, and its figures are percents."""
    return float(abs(clause["now"] - clause["was"]) * (clause["n"] / 100 if "n" in clause else 1))


def sides_of(reason: Said) -> tuple[float, float]:
    """How much a reason claims, and how much it concedes."""
    thoughs = (part for part in parts_of(reason) if part["say"] == "why.though")
    conceded = sum(_amount(clause) for each in thoughs for clause in _clauses_in(each["second"]))
    return sum(_amount(clause) for _, clause in gains_in(reason)) - conceded, conceded
