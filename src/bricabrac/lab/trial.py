"""Short runs of built-in bots in one thread: how much skill counts, and what a house rule does."""

import math
import time

from typing_extensions import TypedDict

from bricabrac.bots.levels import EASY, NORMAL, Level, stand_in_level
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.match import name_players
from bricabrac.formats.edition import Edition
from bricabrac.lab.batch import Job, play_batch
from bricabrac.lab.changes import figures, largest_changes
from bricabrac.lab.entrants import Entrant
from bricabrac.lab.results import Results
from bricabrac.lab.topics import BY_BOT
from bricabrac.text.phrases import Phrase, phrase

GAMES = 4000
SECONDS = 2  # for each of a trial's two runs
LARGEST_BATCH = 100
SEED = 1  # so that asking again gives the same answer, if time allows


class Trial(TypedDict):
    games: int
    players: int
    enough: bool  # whether there were enough games to tell a change from chance
    changes: list[Phrase]
    skill: Phrase | None


def try_out(book: Rulebook, base: Edition, edition: Edition, players: int) -> Trial:
    for rules in base, edition:
        name_players(book, rules, players)
    level = stand_in_level(book)
    job = Job(book, (base, edition), (Entrant(level.name, level),) * players, SEED, measures=True)
    results = _play(job, SECONDS)
    skill = among(job, EASY, SECONDS) if book.bot else None
    return {
        "games": results.games,
        "players": players,
        "enough": results.can_tell,
        "changes": largest_changes(results, results.editions[1]),
        "skill": tell_skill(skill, results.editions[1]) if skill and skill.can_tell else None,
    }


def among(job: Job, weaker: Level, seconds: float = math.inf) -> Results:
    """Play the job's editions with one `normal` bot among weaker bots."""
    levels = [NORMAL, *[weaker] * (len(job.entrants) - 1)]
    entrants = tuple(Entrant(level.name, level) for level in levels)
    return _play(Job(job.book, job.editions, entrants, job.seed, measures=False), seconds)


def tell_skill(results: Results, edition: str) -> Phrase:
    """Say how much skill counts in a run of `among`, comparing a later edition to the first."""
    key, players = (edition, BY_BOT, NORMAL.name), len(results.job.entrants)
    facts = {"par": figures(1 / players, is_share=True)[0]}
    for row in results.differences():
        if (row["edition"], row["topic"], row["label"]) == key:
            was, now = figures(row["first"], row["second"], is_share=True)
            if not row["real"]:
                return phrase("skill.same", now=figures(row["second"], is_share=True)[0], **facts)
            verdict = "more" if row["difference"] > 0 else "less"
            return phrase(f"skill.{verdict}", was=was, now=now, **facts)
    wins = results.measures()[0]["value"]
    return phrase("skill.alone", now=figures(wins, is_share=True)[0], **facts)


def _play(job: Job, seconds: float) -> Results:
    """Play `GAMES` games, or until the time is up. Batches start small, as games may be long."""
    seeds, sums = GAMES // len(job.entrants), play_batch(job, range(1)).sums  # this may compile
    start = time.monotonic()
    while sums.seeds < seeds and time.monotonic() - start < seconds:
        size = min(1 + sums.seeds // 2, LARGEST_BATCH, seeds - sums.seeds)
        sums += play_batch(job, range(sums.seeds, sums.seeds + size)).sums
    return Results(job, sums, time.monotonic() - start, interrupted=False)
