"""Whether the coach is honest: its chances against results, its reasons, and its marks."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

import numpy as np

import bricabrac
from benchmarks import run_parts
from benchmarks.stated import gains_in, sides_of
from bricabrac.coach.decisions import Decision, decisions_of
from bricabrac.coach.differences import difference_in
from bricabrac.coach.reasons import Comparison
from bricabrac.coach.review import review
from bricabrac.coach.search import CoachSearch
from bricabrac.coach.verdicts import LONG_LOOK, SHARE_OF_A_HINT, Verdict, judge
from bricabrac.engine.game import match_of
from bricabrac.engine.match import Match

MIXED = ("random", "easy", "normal", "hard:300")
CONFIRMED = 0.5  # fresh simulations must find this share of a stated difference again


def games(name: str, levels: Sequence[str], count: float) -> Iterator[tuple[Match, list[str]]]:
    """Yield finished games, each with its seats' levels. The levels move one seat each game."""
    for number in range(max(1, int(count))):
        seated = [levels[(seat + number) % len(levels)] for seat in range(len(levels))]
        game = bricabrac.new_game(name, len(seated), seed=number)
        bots = [bricabrac.make_bot(level, 8 * number + seat) for seat, level in enumerate(seated)]
        while not game.is_over:
            seat = game.to_move[0]
            game.play(seat, bots[seat].choose(game.view(seat)))
        yield match_of(game), seated


def _chance(decision: Decision) -> float:
    """The win chance that a verdict would give the played turn, from a minimal search."""
    search = CoachSearch(decision.before.sight(decision.seat), 1000, 0)
    return float(search.chances(search.trials(search.add(decision.played), 0)).mean())


def _print_calibration(
    title: str, played: Iterable[tuple[Match, list[str]]], dice: np.random.Generator
) -> None:
    """Print how often positions were won, grouped by the chance that the coach gave them.

    Each seat gives one decision a game, so that the results are nearly independent.
    """
    found = []
    for match, _ in played:
        for seat in range(4):
            decisions = decisions_of(match, seat)
            decision = decisions[dice.integers(len(decisions))]
            found.append((_chance(decision), match.shares[seat]))
    rated, won = np.array(found).T
    for low, high in ((0, 0.1), (0.1, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 1.01)):
        near = (low <= rated) & (rated < high)
        print(
            f"{title}: rated {rated[near].mean():.1%}, won {won[near].mean():.1%}",
            f"± {196 * won[near].std() / near.sum() ** 0.5:.1f} of {near.sum()}",
            flush=True,
        )


def calibration(name: str, size: float) -> None:
    dice = np.random.default_rng(0)
    for level in ("normal", "expert:1"):
        _print_calibration(f"{name}, {level}", games(name, [level] * 4, 1000 * size), dice)


def mixed(name: str, size: float) -> None:
    _print_calibration(f"{name}, mixed", games(name, MIXED, 4000 * size), np.random.default_rng(0))


def accuracy(name: str, size: float) -> None:
    marks = defaultdict(list)
    for match, seated in games(name, (*MIXED[:3], "hard:2000"), 24 * size):
        for seat, level in enumerate(seated):
            marks[level].append(review(match, seat).accuracy or 0)
    for level, each in sorted(marks.items(), key=lambda item: fmean(item[1])):
        margin = 1.96 * np.std(each) / len(each) ** 0.5
        print(f"{name}, {level}: accuracy {fmean(each):.1f} ± {margin:.1f} in {len(each)} games")


def _is_confirmed(decision: Decision, verdict: Verdict) -> bool:
    """Whether a new search, with new worlds and mixes, finds every gain of the reason again."""
    search = CoachSearch(decision.before.sight(decision.seat), None, 1, SHARE_OF_A_HINT)
    turns = search.add(verdict.best), search.add(verdict.played)
    amounts = Comparison(search, *turns, LONG_LOOK).effects
    effects = [each for one in amounts for each in (one, *one.details, one.further) if each]
    for horizon, clause in gains_in(verdict.reason or {}):
        facts = {**clause, "say": clause["say"].rpartition(".")[0]}
        same = next((effect for effect in effects if effect.said.items() <= facts.items()), None)
        if same is None:
            return False
        found = difference_in(same, horizon)
        stated = (clause["now"] - clause["was"]) / (100 if same.is_event else 1)
        if (found.now - found.was) / stated < CONFIRMED:
            return False
    return True


def reasons(name: str, size: float) -> None:
    """Count how the coach's reasons hold up, for one mistake by `easy` or `normal` in each game."""
    counts, dice = Counter[str](), random.Random(0)
    for match, _ in games(name, ("easy", "normal") * 2, 100 * size):
        decisions = [each for seat in range(4) for each in decisions_of(match, seat)]
        dice.shuffle(decisions)
        decision, verdict = next((d, v) for d in decisions if (v := judge(d)).mistake)
        claimed, conceded = sides_of(verdict.reason or {})
        counts["mistakes"] += 1
        counts["with no clear cause"] += not verdict.theme
        counts["that concede more than they claim"] += conceded > claimed
        counts["with gains"] += claimed > 0
        counts["whose gains are confirmed"] += claimed > 0 and _is_confirmed(decision, verdict)
    print(f"{name}:", ", ".join(f"{n} {what}" for what, n in counts.items()), flush=True)


def pace(name: str, size: float) -> None:
    reviewing = []
    for match, _ in games(name, ["normal"] * 4, 4 * size):
        review(match, 0, 50)  # a warm-up, which compiles the code
        start = time.process_time()
        review(match, 0)
        reviewing.append(time.process_time() - start)
    print(f"{name}: a review takes {fmean(reviewing):.1f} s")


if __name__ == "__main__":
    run_parts(__doc__, [calibration, mixed, accuracy, reasons, pace])
