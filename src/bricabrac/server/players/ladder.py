"""Ratings and head-to-head records, added up from games.

A ladder here is one set of them: a club's, or one player's against bots.
"""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, permutations, product
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from bricabrac.bots.ratings import PAR
from bricabrac.server.tables.ranking import Unearned

ALL_TIME = ""
PROVISIONAL_GAMES = 5
POINTS = 20  # rating points for each unit of the model's skill
BOT_SIGMA = 1.0
_MODEL = PlackettLuce()


class Finish(NamedTuple):
    player: str | None
    bot: str | None
    place: int
    unearned: Unearned | None = None
    bot_rating: int | None = None


class Result(NamedTuple):
    table: str
    game: str
    club: str | None
    ended: float
    counted_order: int
    seats: Sequence[Finish]

    @property
    def players(self) -> dict[str, Finish]:
        """The players who took part. A player who holds two seats gets the worse place."""
        worst_last = sorted(self.seats, key=lambda seat: seat.place)
        return {s.player: s for s in worst_last if s.player and s.unearned != "absent"}

    @property
    def best_of_guests(self) -> float:
        """The best place of an unrated guest in a club's game. Infinity if there is no guest."""
        places = [s.place for s in self.seats if not (s.player or s.bot or s.unearned == "absent")]
        return min(places if self.club else [], default=math.inf)

    @property
    def ladder(self) -> str | None:
        return self.club or next(iter(self.players), None)


class Standing(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0
    wins: int = 0

    @property
    def rating(self) -> int:
        return round(PAR + POINTS * (self.mu - _MODEL.mu))


def points_per_log_odds(players: int) -> float:
    """The rating gap between two bots if one beats the other e times as often as it loses."""
    return POINTS * math.sqrt(players * (BOT_SIGMA**2 + _MODEL.beta**2))


def season_of(moment: float) -> str:
    """The quarter, such as "2027-Q1". It is in UTC, so a rebuild agrees in any time zone."""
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
        """Count a game. In a club, bots are ignored: the members are ranked among themselves."""
        people = result.players
        bots = [] if result.club else [seat for seat in result.seats if seat.bot]
        if not people or len(people) + len(bots) < 2:
            return
        for player, before, after in self._rate(result, ALL_TIME, bots):
            self.changes.append((result, player, before.rating, after.rating))
        if result.club:
            self._rate(result, season_of(result.ended), bots)
        for (player, own), (rival, other) in permutations(people.items(), 2):
            ahead = [seat for seat in (own, other) if seat.place == min(own.place, other.place)]
            if not any(seat.unearned for seat in ahead):
                self.meetings[player, result.game, rival][_outcome(own.place, other.place)] += 1
        if bots:
            ((player, own),) = people.items()
            level = max(bots, key=_standing_of).bot or ""
            best = min(seat.place for seat in bots)
            self.meetings[player, result.game, level][_outcome(own.place, best)] += 1

    def _rate(
        self, result: Result, season: str, bots: Sequence[Finish]
    ) -> list[tuple[str, Standing, Standing]]:
        game, people = result.game, result.players
        skills = {
            player: self.standings.get((game, season, player), Standing()) for player in people
        }
        skills |= {seat.bot: _standing_of(seat) for seat in bots if seat.bot}
        finishes, moved = [*people.values(), *bots], []
        rated = [_rate_in(order, skills) for order in _orders_of(finishes)]
        best = min(result.best_of_guests, *(each.place for each in finishes))
        for player, finish in people.items():
            old = skills[player]
            mu, sigma = fmean(r[player].mu for r in rated), fmean(r[player].sigma for r in rated)
            has_won = finish.place == best and not finish.unearned
            mu = min(mu, old.mu) if finish.unearned else mu
            self.standings[game, season, player] = new = Standing(
                mu, sigma, old.games + 1, old.wins + has_won
            )
            moved.append((player, old, new))
        return moved


def _orders_of(finishes: Iterable[Finish]) -> Iterator[list[str]]:
    """Every finishing order of the players and bots that the ties allow.

    The ratings are averaged over these orders. The model's own handling of ties can give a shared
    first place less than a second place.
    """
    tied = defaultdict(list)
    for finish in sorted(finishes, key=lambda finish: finish.place):
        tied[finish.place].append(finish.player or finish.bot or "")
    for groups in product(*(dict.fromkeys(permutations(group)) for group in tied.values())):
        yield [*chain(*groups)]


def _rate_in(order: Sequence[str], skills: Mapping[str, Standing]) -> dict[str, Standing]:
    teams = _MODEL.rate([[_MODEL.rating(skills[who].mu, skills[who].sigma)] for who in order])
    return {who: Standing(new.mu, new.sigma) for who, (new,) in zip(order, teams, strict=True)}


def _standing_of(bot: Finish) -> Standing:
    rating = PAR if bot.bot_rating is None else bot.bot_rating
    return Standing(_MODEL.mu + (rating - PAR) / POINTS, BOT_SIGMA)
