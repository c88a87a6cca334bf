"""Games between built-in bots, wholly in compiled code."""

from typing import Any

from bricabrac.bots import policy, search
from bricabrac.bots.search_state import Study
from bricabrac.bots.value import Network
from bricabrac.engine import kernel
from bricabrac.engine.kernel import CHANCE, MAX_STEPS
from bricabrac.engine.scratch import LUCK, WHIM, Desk, by_weight, reseed, uniform
from bricabrac.jit import Box, Ints, Records, compiled

LEARNER = -9  # the level of a seat that is played from outside
ROUNDS, DECISIONS, LOG_END, SCORES = range(4)  # the columns of a result; a score for each seat


@compiled
def search_turn(
    s: Any, known: Any, seat: int, budget: int, log: Ints, length: int, worlds: Records,
    study: Study, desk: Desk, taste: Any, net: Network,
) -> int:  # fmt: skip
    """Play `hard`'s whole turn, and give the log's new length."""
    seen = log[:length].copy()
    kernel.veil_steps(s, seat, log[:length], seen)
    budget = search.prepare(known, seat, seen, budget, worlds, study, desk, taste, net)
    turn = search.weigh(worlds, seat, budget, study, desk, taste, net)
    for i in range(study.lengths[turn]):
        log[length + i] = kernel.take_step(s, seat, study.moves[turn, i])
    return int(length + study.lengths[turn])


@compiled
def play_bots(
    s: Any, known: Any, levels: Ints, rotation: int, log: Ints, length: int, worlds: Records,
    study: Study, dealer: Desk, desk: Desk, tastes: Records, net: Network,
) -> tuple[int, int]:  # fmt: skip
    """Play until the end, or the learner's turn. Gives the log's length and the moves made.

    Bot b sits in seat b + `rotation`, counted round the table.
    """
    before = length
    while kernel.actors(s):
        seat = kernel.first_actor(kernel.actors(s))
        bot = seat - rotation if seat >= rotation else seat - rotation + len(levels)
        if seat == CHANCE:
            kernel.list_draws(s, dealer)
            move = by_weight(dealer, uniform(dealer, LUCK))
            before += 1
        elif levels[bot] == policy.RANDOM:
            move = policy.random_move(s, desk)
        elif levels[bot] == LEARNER:
            break
        else:
            kernel.observe(s, seat, known)
            blur = policy.EASY_BLUR if levels[bot] == policy.EASY else 0.0
            move = policy.heuristic_move(known, seat, desk, tastes[bot], blur)
            if levels[bot] >= policy.HARD and desk.count > 1:
                length = search_turn(
                    s, known, seat, levels[bot], log, length, worlds, study, desk, tastes[bot], net
                )
                continue
        log[length] = kernel.take_step(s, seat, move)
        length += 1
    return length, length - before


@compiled
def play_games(
    states: Records, levels: Ints, seed: int, first: int, results: Ints, logs: Ints, keep: bool,
    worlds: Records, studies: Box, desks: Records, tastes: Records, nets: Box,
) -> int:  # fmt: skip
    """Play the games numbered from `first`, until `results` or the kept `logs` are full.

    There are two `states` and two `desks`: the table's, and the bots'. Gives the number played.
    """
    s, known, dealer, desk = states[0], states[1], desks[0], desks[1]
    start = 0
    for game in range(len(results)):
        if start + MAX_STEPS > len(logs):
            return game
        deal, rotation = divmod(first + game, len(levels))
        reseed(dealer, LUCK, seed, deal)
        reseed(desk, WHIM, seed, first + game)
        kernel.set_up(s)
        length, decisions = play_bots(
            s, known, levels, rotation, logs[start:], 0, worlds,
            studies[0], dealer, desk, tastes, nets[0],
        )  # fmt: skip
        start += length * keep
        results[game, ROUNDS], results[game, DECISIONS] = s.round, decisions
        results[game, LOG_END] = start
        for seat in range(len(levels)):
            results[game, SCORES + seat] = kernel.score(s, seat)
    return len(results)
