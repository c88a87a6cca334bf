"""Ratings and records as the sum of games. A ladder is a club's, or one player's against bots."""

import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from openskill.models import PlackettLuce

ALL_TIME = ""
PROVISIONAL_GAMES = 5
# A convention that gives a ladder against bots its scale, not a measurement. The weakest is first.
BOT_SKILLS = {"random": 0, "easy": 19, "normal": 25, "hard": 33, "expert": 38}
_MODEL = PlackettLuce()


class Finish(NamedTuple):
    player: str | None
    bot: str | None
    place: int


class Result(NamedTuple):
    table: str
    game: str
    club: str | None
    ended: float
    counted_order: int
    seats: Sequence[Finish]

    @property
    def places(self) -> dict[str, int]:
        """By player. One who has come to hold two seats gets the worse place."""
        worst_last = sorted(self.seats, key=lambda seat: seat.place)
        return {seat.player: seat.place for seat in worst_last if seat.player}


class Standing(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0
    wins: int = 0

    @property
    def rating(self) -> int:
        return round(1000 + 20 * (self.mu - _MODEL.mu))


def season_of(moment: float) -> str:
    """In UTC, so that a rebuild gives the same wherever the server has moved."""
    day = time.gmtime(moment)
    return f"{day.tm_year}-Q{(day.tm_mon + 2) // 3}"


def _outcome(own: int, other: int) -> str:
    return "won" if own < other else "drawn" if own == other else "lost"


class Ladder:
    def __init__(self) -> None:
        self.standings: dict[tuple[str, str, str], Standing] = {}  # by game, season and player
        # By player, game and rival.
        self.meetings: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
        self.changes: list[tuple[Result, str, int, int]] = []  # player, rating before and after

    def add(self, result: Result) -> None:
        """In a club, bots only fill seats: the members are ranked among themselves."""
        places = result.places
        bots = [] if result.club else [seat for seat in result.seats if seat.bot]
        if not places or len(places) + len(bots) < 2:
            return
        for player, before, after in self._rate(result.game, ALL_TIME, places, bots):
            self.changes.append((result, player, before.rating, after.rating))
        if result.club:
            self._rate(result.game, season_of(result.ended), places, bots)
        for player, rival in permutations(places, 2):
            self.meetings[player, result.game, rival][_outcome(places[player], places[rival])] += 1
        if bots:
            ((player, place),) = places.items()
            level = max((seat.bot or "" for seat in bots), key=_skill_of)
            best = min(seat.place for seat in bots)
            self.meetings[player, result.game, level][_outcome(place, best)] += 1

    def _rate(
        self, game: str, season: str, places: Mapping[str, int], bots: Sequence[Finish]
    ) -> list[tuple[str, Standing, Standing]]:
        before = [self.standings.get((game, season, player), Standing()) for player in places]
        teams = [[_MODEL.rating(each.mu, each.sigma)] for each in before]
        teams += [[_MODEL.rating(_skill_of(seat.bot or ""), 1.0)] for seat in bots]
        ranks: list[float] = [*places.values(), *(seat.place for seat in bots)]
        moved = []
        for player, old, (new,) in zip(places, before, _MODEL.rate(teams, ranks), strict=False):
            wins = old.wins + (places[player] == min(ranks))
            after = Standing(new.mu, new.sigma, old.games + 1, wins)
            self.standings[game, season, player] = after
            moved.append((player, old, after))
        return moved


def _skill_of(level: str) -> float:
    return float(BOT_SKILLS.get(level, _MODEL.mu))
