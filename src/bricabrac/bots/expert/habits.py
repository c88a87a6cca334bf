"""Each rival's habits in sealed moves, learned from the moves that it has revealed in this game.

A rival is assumed to choose as the policy does, apart from a few *leanings*. Some leanings are its
own, and some are shared by all rivals.

Habits matter because an equilibrium alone is not safe with more than two players. If the other
seats share a different convention, the odd one out collides with them and loses.
"""

import math
from typing import Annotated, Protocol

import numpy as np

from bricabrac.bots.expert.answers import find_answers
from bricabrac.bots.expert.networks import Answers, Networks, rate_moves
from bricabrac.bots.policy import count_from_best, game_bot, to_mix
from bricabrac.bots.search_state import MAX_TURNS, SearchState
from bricabrac.engine.kernel import rules
from bricabrac.engine.scratch import MAX_OPTIONS, MAX_SEATS, Scratch
from bricabrac.engine.steps import seat_and_move
from bricabrac.jit import Floats, Ints, Long, Records, compiled, copy, layout

# A seat may lean to the policy's favourites (BOLD), to `normal`'s favourites (HOMELY), to what pays
# against `normal` (CALCULATING), to its last move (REPEATING), and to any one move (LIKING + move).
BOLD, HOMELY, CALCULATING, REPEATING, LIKING = range(5)
SPREADS = (0.25, 0.5, 0.5, 0.3, 0.35)  # the prior's standard deviation for each leaning
SHARED = MAX_SEATS  # the row of the leanings that all rivals have
RAREST = -4.5  # the lowest log odds against the favourite move, since people play their own way
ROUNDS_BACK = 12
STEPS, DAMPING = 25, 5.0  # for Newton's method in `fit_leanings`


class Choice(Protocol):
    """A seat's sealed move, and the moves that it could choose from."""

    seat: Long
    made: Long
    count: Long
    moves: Annotated[Ints, "i8", MAX_TURNS]
    traits: Annotated[Floats, "f8", (LIKING, MAX_TURNS)]  # each move's score, by leaning


CHOICE = layout(Choice)


@compiled
def note_odds(scratch: Scratch, odds: Floats) -> None:
    count_from_best(scratch)
    for i in range(scratch.count):
        odds[i] = max(scratch.weights[i], RAREST)


@compiled
def note_choice(
    search: SearchState, networks: Networks, answers: Answers, seat: int, last: int, x: Choice
) -> None:
    """Fill `x` with a seat's moves in the first world, and with their scores by leaning."""
    s, scratch = search.worlds[0], search.scratch
    rules.list_moves(s, seat, scratch)
    rate_moves(s, seat, scratch, networks)
    note_odds(scratch, x.traits[BOLD])
    game_bot.rate_moves(s, seat, scratch, search.weights)
    note_odds(scratch, x.traits[HOMELY])
    x.seat, x.count = seat, scratch.count
    for i in range(x.count):
        scratch.weights[i] = math.log(answers.mixes[seat, i] + 1e-9)
    note_odds(scratch, x.traits[CALCULATING])
    for i in range(x.count):
        x.moves[i], x.traits[REPEATING, i] = scratch.moves[i], scratch.moves[i] == last
        x.traits[HOMELY, i] -= x.traits[BOLD, i]
        x.traits[CALCULATING, i] -= x.traits[BOLD, i]
    search.spent += 1


@compiled
def look_back(
    search: SearchState, networks: Networks, steps: Ints, choices: Records, last: Ints
) -> int:
    """Replay the log, and note the rivals' recent sealed choices and each seat's last one.

    Returns how many of `choices` were filled.
    """
    s, this_round, count = search.worlds[0], search.worlds[0].round, 0
    answers, answered_round = find_answers(search, networks), this_round
    copy(s, search.present)
    rules.set_up(s)
    for step in steps:
        if s.round == this_round:
            break
        seat, move = seat_and_move(step)
        if rules.is_sealed(s):
            is_recent = s.round >= this_round - ROUNDS_BACK
            if is_recent and s.round != answered_round:  # before any seat has chosen
                answers, answered_round = find_answers(search, networks), s.round
            if is_recent and seat != search.seat and count < len(choices):
                note_choice(search, networks, answers, seat, last[seat], choices[count])
                choices[count].made, count = move, count + 1
            last[seat] = move
        rules.apply(s, seat, move)
    copy(search.present, s)
    return count


@compiled
def foresee(x: Choice, leanings: Floats, scratch: Scratch) -> None:
    """Put on the scratch the mix that a seat with these leanings would play in the choice `x`."""
    own, shared, scratch.count = leanings[x.seat], leanings[SHARED], x.count
    for i in range(x.count):
        liking = LIKING + x.moves[i]
        scratch.weights[i] = x.traits[BOLD, i] + own[liking] + shared[liking]
        for trait in range(LIKING):
            scratch.weights[i] += (own[trait] + shared[trait]) * x.traits[trait, i]
    to_mix(scratch)


@compiled
def weigh_choice(x: Choice, mix: Floats, slopes: Floats, bends: Floats) -> None:
    """Add one choice to the log likelihood's derivatives, for one row of leanings.

    `slopes` has the first derivatives, and `bends` the negated second derivatives.
    """
    for trait in range(LIKING):
        mean = square = 0.0
        for i in range(x.count):
            mean += mix[i] * x.traits[trait, i]
            square += mix[i] * x.traits[trait, i] ** 2
            slopes[trait] += (x.moves[i] == x.made) * x.traits[trait, i]
        slopes[trait] -= mean
        bends[trait] += square - mean * mean
    for i in range(x.count):
        slopes[LIKING + x.moves[i]] += (x.moves[i] == x.made) - mix[i]
        bends[LIKING + x.moves[i]] += mix[i] * (1 - mix[i])


@compiled
def fit_leanings(choices: Records, scratch: Scratch) -> Floats:
    """The likeliest leanings by seat, under a normal prior, by damped steps of Newton's method."""
    shape = SHARED + 1, LIKING + MAX_OPTIONS
    leanings = np.zeros(shape)
    for _ in range(STEPS):
        slopes, bends = np.zeros(shape), np.zeros(shape)
        for x in choices:
            foresee(x, leanings, scratch)
            weigh_choice(x, scratch.weights, slopes[x.seat], bends[x.seat])
            weigh_choice(x, scratch.weights, slopes[SHARED], bends[SHARED])
        for row in range(shape[0]):
            for column in range(shape[1]):
                doubt = math.pow(SPREADS[min(column, LIKING)], -2)
                slope = slopes[row, column] - doubt * leanings[row, column]
                leanings[row, column] += slope / (doubt + DAMPING * bends[row, column])
    return leanings


@compiled
def foretell(search: SearchState, now: Choice, leanings: Floats) -> None:
    foresee(now, leanings, search.scratch)
    for i in range(now.count):
        search.foretold[now.seat, i] = search.scratch.weights[i]


@compiled
def read_habits(search: SearchState, networks: Networks, steps: Ints) -> None:
    """Predict each seat's mix from its habits, and store it in `search.foretold`.

    The searching seat gets the policy's mix, which is what its rivals would expect of it.
    """
    choices, last = np.zeros(MAX_SEATS * ROUNDS_BACK, CHOICE), np.full(MAX_SEATS, -1)
    count = look_back(search, networks, steps, choices, last)
    leanings = fit_leanings(choices[:count], search.scratch)
    answers = find_answers(search, networks)
    for seat, now in enumerate(choices[: search.worlds[0].players]):  # reusing spent records
        note_choice(search, networks, answers, seat, last[seat], now)
        foretell(search, now, leanings if seat != search.seat else np.zeros(leanings.shape))
