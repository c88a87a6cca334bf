"""One run of self-play: its tables, its networks, and the opponents that it meets."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

import numpy as np
import torch

from bricabrac.bots.expert.networks import Arrays, new_networks
from bricabrac.bots.weights import weights_of
from bricabrac.games.registry import find_game
from bricabrac.jit import Records, layout
from training.batches import DEVICE, Shelf, as_batch
from training.learner import Learner, policy_loss, value_loss
from training.lessons import Desk, gather, new_lessons
from training.models import Policy, Value
from training.tables import lay_tables

# Batches of the policy's lessons that are gathered between two updates of the playing networks.
BATCHES = 8
SHELVED, REPEATS = 256, 3  # how many batches are kept, and how often a lesson is learned
TABLES = 4  # the number of tables, as a multiple of the batch size
FIRST_SEED = 2**42  # the benchmarks use small seeds
Parts = tuple[Arrays, Arrays]  # a policy and a value
Playing = Callable[[], tuple[Records, Records]]  # waits for some games, and returns their lessons


@dataclass(frozen=True)
class Plan:
    """What must stay the same when a run is resumed."""

    game: str
    width: int
    exploits: bool  # whether it plays only against the policy that it starts from


class Run:
    """A run of self-play. `opponents` are policies to meet, which may be narrower than its own."""

    def __init__(
        self, plan: Plan, start: Parts | None, opponents: Sequence[Arrays], batch: int, seed: int
    ) -> None:
        self._book = book = find_game(plan.game)
        dice, threads = Random(FIRST_SEED + seed), torch.get_num_threads()
        torch.manual_seed(dice.getrandbits(63))
        tables = lay_tables(book, max(threads, TABLES * batch), len(opponents), plan.exploits, dice)
        self._tables, self._batch = np.array_split(tables, threads), batch
        self._desks = np.zeros((threads, 1), layout(Desk, state=book.state))
        self._desks["scratch"]["streams"] = [
            [[dice.getrandbits(64) for _ in "ab"]] for _ in self._tables
        ]
        self._lessons = [new_lessons(book, BATCHES * batch // threads) for _ in range(threads)]
        self._shelves = [Shelf(kind.dtype, SHELVED * batch) for kind in self._lessons[0]]
        policy, value = Policy(book, plan.width).to(DEVICE), Value(book, plan.width).to(DEVICE)
        self._opponents = [
            Policy(book, plan.width).adopt(opponent).export() for opponent in opponents
        ]
        # The first games only show how large the inputs are.
        faint = [{k: array / 20 for k, array in part.export().items()} for part in (policy, value)]
        choices, outlooks = map(as_batch, self._play(*faint)())
        policy.fit(choices["position"], choices["options"][choices["chances"] > 0])
        value.fit(outlooks["position"], outlooks["secrets"])
        if start:
            policy.adopt(start[0])
            value.adopt(start[1])
        loss = partial(policy_loss, customary=bool(opponents) and not plan.exploits)
        self.policy, self.value = Learner(policy, loss), Learner(value, value_loss)
        self._playing: Playing | None = None
        self.games = 0
        self._desks["wins"] = 0

    def state(self) -> dict[str, Any]:
        return {"policy": self.policy.state(), "value": self.value.state(), "games": self.games}

    def resume(self, state: dict[str, Any]) -> None:
        self.policy.resume(state["policy"])
        self.value.resume(state["value"])
        self.games = state["games"]

    def parts(self) -> Parts:
        return self.policy.average.export(), self.value.average.export()

    def wins_over_par(self) -> float | None:
        """The learner's wins at the yardstick tables since the last call, in multiples of par.

        There, one learner sits among `normal`s, or among copies of the policy that it exploits.
        """
        wins, par = self._desks["wins"].sum(axis=(0, 1))
        self._desks["wins"] = 0
        return float(wins / par) if par else None

    def advance(self, rate: float) -> None:
        """Play some games, and learn from them. While a GPU learns, the next games are played."""
        lessons = (self._playing or self._play(*self.parts()))()
        self.games += int(self._desks["games"].sum())
        if DEVICE.type == "cuda":
            self._playing = self._play(*self.parts())
        learners = self.policy, self.value
        for learner, shelf, new in zip(learners, self._shelves, lessons, strict=True):
            shelf.add(new)
            for _ in range(round(REPEATS * len(new) / self._batch)):
                learner.learn(shelf.draw(self._batch), rate)

    def _play(self, policy: Arrays, value: Arrays) -> Playing:
        weights, pool = weights_of(self._book), ThreadPoolExecutor(len(self._desks))

        def play(thread: int) -> tuple[Records, Records]:
            desk, (choices, outlooks) = self._desks[thread], self._lessons[thread]
            networks = new_networks(self._book, policy, value, self._opponents)
            gather(self._tables[thread], desk, networks, weights, choices, outlooks)
            return choices[: desk["choices"][0]], outlooks[: desk["outlooks"][0]]

        def lessons() -> tuple[Records, Records]:
            choices, outlooks = zip(*played, strict=True)
            return _joined(choices), _joined(outlooks)

        played = pool.map(play, range(len(self._desks)))
        pool.shutdown(wait=False)
        return lessons


def _joined(parts: Sequence[Records]) -> Records:
    """Concatenate records as bytes. NumPy would copy them field by field, which is slow."""
    return np.concatenate([part.view(np.uint8) for part in parts]).view(parts[0].dtype)
