"""Measure what each rule of thumb does for a beginner, and write `coach/strategy.json`.

    python -m training.strategy klunker

Four `easy` bots play a game. From the turn where a seat first breaks a rule, the game is played
again with that seat keeping to the rule. Without the rule each seat wins a quarter, so only the
change has to be measured. The seeds are from 2**43 up, and the rules were chosen on other seeds.
"""

import argparse
import random
from collections.abc import Mapping

import numpy as np

from bricabrac import make_bot, new_game
from bricabrac.bots.analysis import standard_error
from bricabrac.bots.players import Bot, whole_turn
from bricabrac.coach.decisions import decisions_of
from bricabrac.coach.search import coach_of
from bricabrac.coach.strategy import Evidence, Strategy, file_of
from bricabrac.engine.game import match_of
from bricabrac.engine.match import Match
from bricabrac.engine.turn import Breaks, Turn
from bricabrac.engine.view import Sight
from bricabrac.games.registry import find_game

FIRST_SEED, PLAYERS = 2**43, 4
SECOND_THOUGHTS = 24


class Table:
    def __init__(self, seed: int) -> None:
        self._beginner, self._dice = make_bot("easy", seed), make_bot("random", seed)
        self._draws = random.Random(seed).random

    def _rethink(self, sight: Sight, breaks: Breaks) -> list[str] | None:
        """A turn that keeps to the rule, or None. The beginner tries first, and then `random`."""
        choosers: list[Bot] = [self._beginner] * SECOND_THOUGHTS + [self._dice] * SECOND_THOUGHTS
        turns = (whole_turn(sight, chooser) for chooser in choosers)
        return next((moves for moves in turns if not breaks(Turn(sight, moves))), None)

    def _turn(self, match: Match, seat: int, breaks: Breaks) -> list[str]:
        sight = match.sight(seat, with_log=False)
        moves = whole_turn(sight, self._beginner)
        return (breaks(Turn(sight, moves)) and self._rethink(sight, breaks)) or moves

    def play_on(self, match: Match, rules: Mapping[int, Breaks]) -> Match:
        """Play a match to its end. `rules` gives, by seat, the rule that the seat keeps to."""
        match.settle(self._draws)
        while not match.is_over:
            seat = match.to_move[0]
            if seat in rules:
                for move in self._turn(match, seat, rules[seat]):
                    match.play(seat, move)
            else:
                view = match.book.view(match.sight(seat, with_log=False))
                match.play(seat, self._beginner.choose(view))
            match.settle(self._draws)
        return match

    def gain(self, match: Match, turns: list[tuple[Match, Turn]], breaks: Breaks) -> float:
        """How much more of the win the seat that made these turns gets by keeping to a rule."""
        for before, turn in turns:
            if breaks(turn) and (moves := self._rethink(before.sight(turn.seat), breaks)):
                branch = before.copy()
                for move in moves:
                    branch.play(turn.seat, move)
                shares = self.play_on(branch, {turn.seat: breaks}).shares
                return shares[turn.seat] - match.shares[turn.seat]
        return 0


def gains_in(name: str, seed: int) -> list[float]:
    """Each rule's gain in the game with this seed, as the mean over the seats."""
    table = Table(seed + 1)
    match = table.play_on(match_of(new_game(name, PLAYERS, seed=seed)), {})
    seats = [
        [(each.before, Turn(each.before.sight(seat), each.played)) for each in decisions]
        for seat, decisions in enumerate(decisions_of(match, seat) for seat in range(PLAYERS))
    ]
    rules = coach_of(match.book).THEMES.values()
    return [sum(table.gain(match, turns, rule) for turns in seats) / PLAYERS for rule in rules]


def measure(name: str, seeds: int) -> Strategy:
    gains = np.array([gains_in(name, FIRST_SEED + 2 * n) for n in range(seeds)])
    rules = [
        Evidence(
            theme=theme,
            wins=round(1 / PLAYERS + each.mean(), 4),
            error=round(standard_error(each), 4),
        )
        for theme, each in zip(coach_of(find_game(name)).THEMES, gains.T, strict=True)
    ]
    rules.sort(key=lambda rule: -rule.wins)
    return Strategy(games=seeds * PLAYERS, par=1 / PLAYERS, rules=rules)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("game")
    parser.add_argument("--seeds", type=int, default=4000)
    args = parser.parse_args()
    text = measure(args.game, args.seeds).model_dump_json(indent=2)
    file_of(find_game(args.game)).write_text(f"{text}\n", "utf-8")
    print(text)


if __name__ == "__main__":
    main()
