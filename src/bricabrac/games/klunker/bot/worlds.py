"""Hands, money and decks that fit what a seat has seen of a game of Klunker.

Each card that the seat did not see drawn is a *slot*. A *filling* gives each slot a kind. It must
let every rival hold the cards that it played. It must also have no *missing* card: one that is
drawn while the deck does not have it.

A Metropolis chain walks among the fillings, and visits each in proportion to the probability of its
draws. With `reading`, the chain also heeds the clues of `inference.py`.
"""

import math

import numpy as np

from bricabrac.engine.scratch import CHOICES, Scratch, below, uniform
from bricabrac.engine.steps import NOBODY, seat_and_move
from bricabrac.games.klunker.bot.inference import CLUE, REMEMBERED, hand_over, oddness
from bricabrac.games.klunker.bot.weights import Weights
from bricabrac.games.klunker.rules import apply, set_up
from bricabrac.games.klunker.state import (
    BANK,
    BUYING,
    DEAL,
    DONE,
    KEEP,
    KINDS,
    PASS,
    UNSEEN,
    State,
)
from bricabrac.jit import Box, Ints, Records, compiled, copy

STEP, OWNER, ROUND, KIND = range(4)  # a slot's columns
# The ledger holds counts by page, kind and round. Each seat has a page with its cards dealt, less
# its cards played. These three pages count the starting money, and the cards that leave and enter
# the deck.
MONEY, DRAWN, ADDED = NOBODY, NOBODY + 1, NOBODY + 2
# 256 entries are enough. A kind has at most 50 cards, and at least one card of each set becomes
# money. So cards of one kind enter the deck at most 200 times.
LOG_FACTORIAL = np.array([math.lgamma(n + 1) for n in range(256)])
PENALTY = 12.0  # in log odds for each missing card, while the first fitting world is sought
# The search for a first fit counts as stuck after PATIENCE walks. It then gets SHAKING more walks
# with lower penalties. After those it starts again, which is far quicker than going on.
PATIENCE, SHAKING = 500, 400
MOST_EFFORT = 600_000  # the limit on walks times rounds, over all starts
# Some swaps stay within this many slots. Cards are soon played, so distant swaps rarely fit.
NEARBY = 24
LONGEST_WALK = 300
# The clues trap the chain in the first hands that explain them. So after every WORLDS_A_VISIT
# worlds, the chain takes ROAMING walks without the clues, and then SETTLING walks with them.
WORLDS_A_VISIT, ROAMING, SETTLING = 7, 8, 24


@compiled
def book_slot(ledger: Ints, slots: Ints, slot: int, kind: int, copies: int) -> None:
    ledger[slots[slot, OWNER], kind, slots[slot, ROUND]] += copies
    ledger[DRAWN, kind, slots[slot, ROUND]] += copies


@compiled
def refill(ledger: Ints, slots: Ints, slot: int, kind: int) -> None:
    book_slot(ledger, slots, slot, slots[slot, KIND], -1)
    book_slot(ledger, slots, slot, kind, 1)
    slots[slot, KIND] = kind


@compiled
def read_log(
    s: State, watcher: int, steps: Ints, ledger: Ints, slots: Ints, clues: Records, scratch: Scratch
) -> tuple[int, int]:
    """Replay the log on `s`, and fill the ledger, the slots and the clues.

    Returns the number of slots and the number of clues.
    """
    set_up(s)
    for kind in range(KINDS):
        ledger[ADDED, kind, 0] = s.cards[kind]
    count = noticed = 0
    for i in range(len(steps)):
        seat, move = seat_and_move(steps[i])
        now = s.round - 1
        if move >= BANK:
            owner, kind = (s.turn, move - DEAL) if move >= DEAL else (MONEY, move - BANK)
            if kind == UNSEEN:
                kind, move = 0, move - UNSEEN
                slots[count, STEP], slots[count, OWNER], slots[count, ROUND] = i, owner, now
                slots[count, KIND] = UNSEEN
                count += 1
                if owner != MONEY:
                    s.hands[owner, kind] -= 1  # the clues get this card once its slot has a kind
            else:
                ledger[owner, kind, now] += 1
                ledger[DRAWN, kind, now] += 1
            apply(s, seat, move)
            continue
        if len(clues) and seat != watcher and s.phase != BUYING and s.hand_sizes[seat]:
            copy(s, clues[noticed % REMEMBERED].table)
            clues[noticed % REMEMBERED].move = move
            noticed += 1
        if move < PASS and move != DONE:
            kind = move - KEEP if move >= KEEP else move
            ledger[seat, kind, now] -= 1
            for slot in range(count - 1, -1, -1):
                if slots[slot, OWNER] == seat and slots[slot, KIND] == UNSEEN:
                    slots[slot, KIND] = kind
                    break
        for kind in range(KINDS):
            s.deck[kind] = 0
        apply(s, seat, move)
        for kind in range(KINDS):
            ledger[ADDED, kind, now + 1] += s.deck[kind]
    for slot in range(count):
        if slots[slot, KIND] == UNSEEN:
            slots[slot, KIND] = below(scratch, CHOICES, KINDS)
        book_slot(ledger, slots, slot, slots[slot, KIND], 1)
    return count, min(noticed, REMEMBERED)


@compiled
def could_play(ledger: Ints, owner: int, kind: int) -> bool:
    held = 0
    for now in range(ledger.shape[2]):
        held += ledger[owner, kind, now]
        if held < 0:
            return False
    return True


@compiled
def odds_of_draws(ledger: Ints, kind: int) -> tuple[float, int]:
    """The log odds of the ledger's draws of a kind, and how many of those cards were missing."""
    odds, missing, deck = 0.0, 0, 0
    for now in range(ledger.shape[2]):
        deck += ledger[ADDED, kind, now]
        left = deck - ledger[DRAWN, kind, now]
        odds += LOG_FACTORIAL[deck] - LOG_FACTORIAL[max(left, 0)]
        missing += max(-left, 0)
        deck = max(left, 0)
    return odds, missing


@compiled
def revise_clues(clues: Records, slots: Ints, slot: int, old: int, new: int) -> None:
    hand_over(clues, slots[slot, OWNER], slots[slot, ROUND], old, -1)
    hand_over(clues, slots[slot, OWNER], slots[slot, ROUND], new, 1)


@compiled
def clues_allow(
    clues: Records, slots: Ints, one: int, two: int, old: int, scratch: Scratch, weights: Weights,
    networks: Box | None,
) -> bool:  # fmt: skip
    """Whether the clues accept that slot `one` has changed from the kind `old`.

    If `two` is another slot, the two have swapped kinds. If the change is accepted, the clues'
    hands are changed to match.
    """
    owners, new = (slots[one, OWNER], slots[two, OWNER]), slots[one, KIND]
    before = oddness(clues, owners[0], owners[1], scratch, weights, networks)
    revise_clues(clues, slots, one, old, new)
    if two != one:
        revise_clues(clues, slots, two, new, old)
    after = oddness(clues, owners[0], owners[1], scratch, weights, networks)
    if uniform(scratch, CHOICES) < math.exp(before - after):
        return True
    revise_clues(clues, slots, one, new, old)
    if two != one:
        revise_clues(clues, slots, two, old, new)
    return False


@compiled
def walk(
    ledger: Ints, slots: Ints, clues: Records, paces: int, missing: int, penalty: float,
    scratch: Scratch, weights: Weights, networks: Box | None,
) -> int:  # fmt: skip
    """Take `paces` steps of the chain, each of which changes one slot or swaps two.

    Returns how many cards are still missing. Once no card is missing, it stays that way.
    """
    for _ in range(paces if len(slots) else 0):
        one, way = below(scratch, CHOICES, len(slots)), below(scratch, CHOICES, 4)
        reach, swap = NEARBY if way == 0 else len(slots), way < 2
        two = (one + below(scratch, CHOICES, 2 * reach + 1) - reach) % len(slots)
        old, new = slots[one, KIND], slots[two, KIND] if swap else below(scratch, CHOICES, KINDS)
        if old == new:
            continue
        before = odds_of_draws(ledger, old), odds_of_draws(ledger, new)
        refill(ledger, slots, one, new)
        if swap:
            refill(ledger, slots, two, old)
        if could_play(ledger, slots[one, OWNER], old) and (
            not swap or could_play(ledger, slots[two, OWNER], new)
        ):
            after = odds_of_draws(ledger, old), odds_of_draws(ledger, new)
            worse = after[0][1] + after[1][1] - before[0][1] - before[1][1]
            gain = after[0][0] + after[1][0] - before[0][0] - before[1][0] - penalty * worse
            likely = (missing > 0 or not worse) and uniform(scratch, CHOICES) < math.exp(gain)
            if likely and len(clues):
                likely = clues_allow(
                    clues, slots, one, two if swap else one, old, scratch, weights, networks
                )
            if likely:
                missing += worse
                continue
        refill(ledger, slots, one, old)
        if swap:
            refill(ledger, slots, two, new)
    return missing


@compiled
def deal_clues(clues: Records, slots: Ints, copies: int) -> None:
    for slot in range(len(slots)):
        hand_over(clues, slots[slot, OWNER], slots[slot, ROUND], slots[slot, KIND], copies)


@compiled
def count_missing(ledger: Ints) -> int:
    missing = 0
    for kind in range(KINDS):
        missing += odds_of_draws(ledger, kind)[1]
    return missing


@compiled
def seek_fit(
    ledger: Ints, slots: Ints, clues: Records, scratch: Scratch, weights: Weights,
    networks: Box | None,
) -> bool:  # fmt: skip
    """Seek a filling with no missing card, ignoring the clues. Returns whether one was found."""
    missing, none = count_missing(ledger), clues[:0]
    for walks in range(PATIENCE + SHAKING):
        if not missing:
            break
        penalty = PENALTY if walks < PATIENCE else 1 + 0.02 * (walks - PATIENCE)
        missing = walk(
            ledger, slots, none, LONGEST_WALK, missing, penalty, scratch, weights, networks
        )
    return not missing


@compiled
def forget_returns(ledger: Ints) -> None:
    """Count every card that returned to the deck as there from the start, so that a fit is easy."""
    for kind in range(KINDS):
        for now in range(1, ledger.shape[2]):
            ledger[ADDED, kind, 0] += ledger[ADDED, kind, now]
            ledger[ADDED, kind, now] = 0


@compiled
def imagine(
    known: State,
    seat: int,
    steps: Ints,
    scratch: Scratch,
    worlds: Records,
    weights: Weights,
    networks: Box | None,
    reading: bool,
) -> None:
    starts = max(3, MOST_EFFORT // (known.round * (PATIENCE + SHAKING)))
    clues = np.zeros(REMEMBERED * reading, CLUE)
    while True:
        ledger = np.zeros((ADDED + 1, KINDS, known.round + 1), np.int64)
        slots = np.zeros((len(steps), 4), np.int64)
        copy(known, worlds[0])
        count, noticed = read_log(worlds[0], seat, steps, ledger, slots, clues, scratch)
        slots, starts = slots[:count], starts - 1
        if starts < 0:  # a bot must answer, even in a game that was made to defeat the search
            forget_returns(ledger)
        if seek_fit(ledger, slots, clues, scratch, weights, networks):
            break
    clues, paces = clues[:noticed], min(2 * len(slots), LONGEST_WALK)
    none, stride = clues[:0], paces // 2 if len(clues) else paces
    walk(ledger, slots, none, 20 * paces, 0, PENALTY, scratch, weights, networks)
    deal_clues(clues, slots, 1)
    for place, world in enumerate(worlds):
        if len(clues) and place % WORLDS_A_VISIT == 0:
            deal_clues(clues, slots, -1)
            roam, settle = ROAMING * paces, SETTLING * paces
            walk(ledger, slots, none, roam, 0, PENALTY, scratch, weights, networks)
            deal_clues(clues, slots, 1)
            walk(ledger, slots, clues, settle, 0, PENALTY, scratch, weights, networks)
        walk(ledger, slots, clues, stride, 0, PENALTY, scratch, weights, networks)
        copy(known, world)
        for kind in range(KINDS):
            for now in range(ledger.shape[2]):
                world.deck[kind] += ledger[ADDED, kind, now] - ledger[DRAWN, kind, now]
                for other in range(known.players):
                    world.hands[other, kind] += ledger[other, kind, now] * (other != seat)
    for slot in range(len(slots)):
        steps[slots[slot, STEP]] += slots[slot, KIND] - UNSEEN
