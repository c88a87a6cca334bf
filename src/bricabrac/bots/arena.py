"""Games between built-in bots, wholly in compiled code."""

from typing import Any

from bricabrac.bots import policy, search
from bricabrac.bots.search_state import Study
from bricabrac.bots.value import Network
from bricabrac.engine import kernel
from bricabrac.engine.kernel import CHANCE, MAX_STEPS
from bricabrac.engine.scratch import CHOICES, DRAWS, Scratch, by_weight, reseed, uniform
from bricabrac.jit import Box, Ints, Records, compiled

LEARNER = -9  # the level of a seat that is played from outside
ROUNDS, DECISIONS, LOG_END, SCORES = range(4)  # the columns of a result; a score for each seat


@compiled
def search_turn(
    s: Any, known: Any, seat: int, budget: int, log: Ints, length: int, worlds: Records,
    study: Study, scratch: Scratch, weights: Any, net: Network,
) -> int:  # fmt: skip
    """Play `hard`'s whole turn, and give the log's new length."""
    seen = log[:length].copy()
    kernel.veil_steps(s, seat, log[:length], seen)
    budget = search.prepare(known, seat, seen, budget, worlds, study, scratch, weights, net)
    turn = search.weigh(worlds, seat, budget, study, scratch, weights, net)
    for i in range(study.lengths[turn]):
        log[length + i] = kernel.take_step(s, seat, study.moves[turn, i])
    return int(length + study.lengths[turn])


@compiled
def play_bots(
    s: Any, known: Any, levels: Ints, rotation: int, log: Ints, length: int, worlds: Records,
    study: Study, dealer: Scratch, scratch: Scratch, weights: Records, net: Network,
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
            move = by_weight(dealer, uniform(dealer, DRAWS))
            before += 1
        elif levels[bot] == policy.RANDOM:
            move = policy.random_move(s, scratch)
        elif levels[bot] == LEARNER:
            break
        else:
            kernel.observe(s, seat, known)
            blur = policy.EASY_BLUR if levels[bot] == policy.EASY else 0.0
            move = policy.heuristic_move(known, seat, scratch, weights[bot], blur)
            if levels[bot] >= policy.HARD and scratch.count > 1:
                length = search_turn(
                    s,
                    known,
                    seat,
                    levels[bot],
                    log,
                    length,
                    worlds,
                    study,
                    scratch,
                    weights[bot],
                    net,
                )
                continue
        log[length] = kernel.take_step(s, seat, move)
        length += 1
    return length, length - before


@compiled
def play_games(
    states: Records, levels: Ints, seed: int, first: int, results: Ints, logs: Ints, keep: bool,
    worlds: Records, studies: Box, scratches: Records, weights: Records, nets: Box,
) -> int:  # fmt: skip
    """Play the games numbered from `first`, until `results` or the kept `logs` are full.

    There are two `states` and two `scratches`: the table's, and the bots'. Gives the number played.
    """
    s, known, dealer, scratch = states[0], states[1], scratches[0], scratches[1]
    start = 0
    for game in range(len(results)):
        if start + MAX_STEPS > len(logs):
            return game
        deal, rotation = divmod(first + game, len(levels))
        reseed(dealer, DRAWS, seed, deal)
        reseed(scratch, CHOICES, seed, first + game)
        kernel.set_up(s)
        length, decisions = play_bots(
            s, known, levels, rotation, logs[start:], 0, worlds,
            studies[0], dealer, scratch, weights, nets[0],
        )  # fmt: skip
        start += length * keep
        results[game, ROUNDS], results[game, DECISIONS] = s.round, decisions
        results[game, LOG_END] = start
        for seat in range(len(levels)):
            results[game, SCORES + seat] = kernel.score(s, seat)
    return len(results)
