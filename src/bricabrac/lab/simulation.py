"""One line-up of bots, in one edition or several."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import cast

from bricabrac.engine.match import name_players
from bricabrac.errors import BricabracError
from bricabrac.formats.edition import EditionSource
from bricabrac.formats.problems import blame
from bricabrac.games.registry import find_game
from bricabrac.lab.batch import Job, Sums, play_batch
from bricabrac.lab.entrants import enter
from bricabrac.lab.exports import Exports, Place
from bricabrac.lab.results import Results
from bricabrac.lab.run import Progress, Run, check_count, choose_seed

MAX_EDITIONS = 8  # as many as a plot can tell apart


def simulate(
    game: str,
    bots: Sequence[str],
    games: int,
    edition: EditionSource | Sequence[EditionSource] = "standard",
    seed: int | None = None,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    measures: bool = True,
    csv: Place = None,
    records: Place = None,
    progress: Progress | None = None,
) -> Results:
    """Play each seed with the bots in every rotation of seats, in one edition or a list of them.

    One seed gives one result, however the work is shared out. Ctrl-C gives what has finished.
    """
    book = find_game(game)
    several = isinstance(edition, Sequence) and not isinstance(edition, str)
    sources = cast(Sequence[EditionSource], edition if several else [edition])
    editions = tuple(map(book.edition.load, sources))
    if not 1 <= len(editions) <= MAX_EDITIONS:
        raise BricabracError(f"give 1 to {MAX_EDITIONS} editions, not {len(editions)}")
    check_count("games", games, 1, 10**10)
    entrants, run = enter(bots, book), Run(workers, scheduler)
    for rules in editions:
        with blame("give one bot for each seat", BricabracError):
            name_players(book, rules, len(entrants))
    keeping = bool(csv or records), bool(records)
    job = Job(book, editions, entrants, choose_seed(seed), measures, *keeping)
    seeds, sums = -(-games // len(entrants)), Sums()
    with ExitStack() as files:
        exports = Exports(job, csv, records, files)
        if job.is_compiled and not scheduler:  # so that compiling does not count as playing
            play_batch(job.hasty(), range(1))
        with run.batches(partial(play_batch, job), seeds, job.is_compiled) as batches:
            for batch in batches:
                exports.write(batch)
                sums = sums + batch.sums
                if progress:
                    progress(sums.seeds * len(entrants), seeds * len(entrants))
    return Results(job, sums, run.seconds, run.interrupted)
