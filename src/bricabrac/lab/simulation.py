"""`simulate`: many games of one line-up of bots, in one edition or several."""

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
    """Let one line-up of bots play many games, in one edition or several.

    Each seed is played once in every rotation of the seats. Where equal bots would make a rotation
    repeat a game, that game gets a new seed. `help(bricabrac.lab)` explains seeds and intervals,
    your own bots, and Dask.

    Args:
        game: The game's name, as for `bricabrac.new_game`.
        bots: A bot for each seat: a spec as for `bricabrac.make_bot`, or a rival's id.
        games: The number of games in each edition. It is rounded up to a multiple of the seats.
        edition: A built-in name, the path of an edition file, or a mapping. Or a list of up to 8
            editions, which all play the same seeds and are each compared with the first.
        seed: The same seed gives the same results, however many workers play. With None, a seed is
            drawn, and `Results.to_dict` reports it.
        workers: How many threads or processes play. None uses all cores.
        scheduler: The address of a Dask scheduler, to play on its cluster.
        measures: False skips the measures that are special to this game, which is faster.
        csv: A file to write, with a row for each game. It is UTF-8 with a byte-order mark. A name
            that a spreadsheet would run as a formula gets a leading apostrophe.
        records: A folder to write each game's record into. It is made if it does not exist.
        progress: A function that is called as `progress(done, total)`, with numbers of games.

    Returns:
        The results. After Ctrl-C, they cover the games that had finished.

    Raises:
        EditionError: If an edition cannot be read or played.
        BricabracError: If the game or a bot is unknown, a number is out of range, or an edition is
            not for that many bots. Also if `records` holds records of this game already, the
            scheduler cannot be reached, or a bot of your own fails.
        OSError: If `csv` or `records` cannot be written.

    Example:
        >>> from bricabrac import lab
        >>> results = lab.simulate("klunker", ["normal", "random", "random"], games=90, seed=1)
        >>> normal = results.to_dict()["bots"][0]
        >>> normal["name"], normal["win_rate"] > 0.5
        ('normal', True)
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
