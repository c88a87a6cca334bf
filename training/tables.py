"""The tables of a run: each has an edition, a number of players, and someone in every seat."""

import math
from collections.abc import Iterator
from random import Random
from typing import Annotated, Protocol

import numpy as np

from bricabrac.bots.expert.networks import favourite_move, rate_moves
from bricabrac.bots.levels import EASY
from bricabrac.bots.policy import Weights, heuristic_move, to_mix
from bricabrac.engine.contract import Rulebook, State
from bricabrac.engine.kernel import rules
from bricabrac.engine.scratch import CHOICES, MAX_SEATS, Scratch, by_weight, scramble, uniform
from bricabrac.formats.edition import Edition
from bricabrac.jit import Float, Long, Records, compiled, layout

LEARNER, HEURISTIC = 0, -1  # values of `Player.network`. The opponents' policies count from 1
MIXED = 0.35  # the share of tables with seats that do not learn
STRONGEST_HABIT = 2.0  # in log odds, for or against a sealed move


class Player(Protocol):
    network: Long
    learns: Long
    blur: Float  # how much the heuristic misjudges each move
    # A fixed habit in sealed moves.
    sharpness: Float  # a factor for the log odds
    taste: Long  # a seed that says which moves it likes
    stubbornness: Float  # how strongly it likes them


class Table(Protocol):
    state: Annotated[State, "state"]
    players: Annotated[Records, layout(Player), MAX_SEATS]
    # Whether this table measures progress: one learner among `normal`s, or among the policy that it
    # exploits.
    yardstick: Long


@compiled
def choose(
    s: State, seat: int, player: Player, sharpness: float, scratch: Scratch, networks: Records,
    weights: Weights,
) -> int:  # fmt: skip
    """A player's move.

    `sharpness` is a factor for the log odds of moves that are not sealed. With 0, the best is
    played.
    """
    if player.network == HEURISTIC:
        return heuristic_move(s, seat, scratch, weights, player.blur)
    rules.list_moves(s, seat, scratch)
    if scratch.count == 1:
        return int(scratch.moves[0])
    sealed = rules.is_sealed(s)
    if not (sealed or sharpness):
        return favourite_move(s, seat, scratch, networks[player.network])
    rate_moves(s, seat, scratch, networks[player.network])
    for i in range(scratch.count):
        scratch.weights[i] *= player.sharpness if sealed else sharpness
        liking = float(scramble(player.taste + scratch.moves[i])) * 2.0**-63 - 1
        scratch.weights[i] += sealed * player.stubbornness * liking
    to_mix(scratch)
    return by_weight(scratch, uniform(scratch, CHOICES))


def _settings(book: Rulebook, dice: Random) -> Iterator[tuple[Edition, int]]:
    """Yield editions and player counts without end. Most of the editions are built-in ones."""
    assert book.expert
    built_in = list(map(book.edition.built_in, book.edition.built_in_names()))
    while True:
        point, edition = dice.random(), dice.choice(built_in)
        if point < 0.45:
            yield built_in[0], built_in[0].usual_players
        elif point < 0.8:
            yield edition, dice.randint(edition.min_players, edition.max_players)
        else:
            players = dice.choice([2, 3, 3, 4, 4, 4, 5, 5, 6])
            changes = {"base": "standard", "min_players": players, "max_players": players}
            variant = book.edition.resolve(changes | book.expert.variant(dice))
            if book.expert.is_familiar(variant):
                yield variant, players


Seat = tuple[int, bool, float, float, int, float]  # the fields of `Player`


def _plain(network: int, learns: bool = False, blur: float = 0) -> Seat:
    return network, learns, blur, 1, 0, 0


def _stranger(opponents: int, dice: Random) -> Seat:
    if dice.random() < 0.12:
        return _plain(HEURISTIC, blur=dice.choice([0, 0, EASY.blur]))
    network = dice.randint(1, opponents) if opponents and dice.random() < 0.8 else LEARNER
    if network != LEARNER and dice.random() < 0.5:
        return _plain(network)
    sharpness, stubbornness = math.exp(dice.uniform(-1, 1)), dice.uniform(0, STRONGEST_HABIT)
    return network, False, 0, sharpness, dice.getrandbits(60), stubbornness


def _company(players: int, opponents: int, dice: Random) -> list[Seat]:
    """The players that sit beside one learner at a table."""
    learner, point = _plain(LEARNER, learns=True), dice.random() / MIXED
    if point >= 1:
        return [learner] * (players - 1)
    if point < 0.1:
        return [_plain(HEURISTIC)] * (players - 1)
    if point < 0.4:  # strangers who share a convention
        return [_stranger(opponents, dice)] * (players - 1)
    return [
        learner if dice.random() < 0.3 else _stranger(opponents, dice) for _ in range(players - 1)
    ]


def lay_tables(book: Rulebook, count: int, opponents: int, exploits: bool, dice: Random) -> Records:
    """Make a run's tables.

    With `exploits`, each table has the standard edition, one learner, and the first opponent in
    every other seat.
    """
    tables = np.zeros(count, layout(Table, state=book.state))
    standard, settings = book.edition.built_in("standard"), _settings(book, dice)
    yardstick = _plain(1 if exploits else HEURISTIC)
    for number in range(count):
        edition, players = (standard, standard.usual_players) if exploits else next(settings)
        state = book.lay_out(edition)
        state["players"] = players
        company = [yardstick] * (players - 1) if exploits else _company(players, opponents, dice)
        seats = dice.sample([_plain(LEARNER, learns=True), *company], players)
        tables["state"][number], tables["players"][number, :players] = state[0], seats
        tables["yardstick"][number] = set(company) == {yardstick}
    return tables
