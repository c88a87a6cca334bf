"""Many games at once, for designers and researchers.

`simulate` measures one line-up of bots, and compares editions. `rank` rates any number of bots
against each other.

Seeds and intervals: a run makes many seeds from the one that you give it. Each of those seeds is
played in every rotation of the seats. The games of one seed start with the same draws, so their
results are related. The 95% intervals are therefore taken over seeds, by the normal distribution.
An interval needs 30 seeds, which is 120 games at a table of four. With fewer seeds it is None.

Your own bots: name a bot's class as "file.py:Class", as for `bricabrac.make_bot`.

- The games then run in worker processes, so a script needs the usual `if __name__ == "__main__":`
  guard. They get other draws from a seed than games between built-in bots do.
- The class is made anew for each seat of each game, with `random` and `numpy.random` seeded. If its
  `__init__` has an argument `seed` with no default, it is given a seed.
- If the bot raises an error or plays an illegal move, the run stops with a `BricabracError`. The
  record up to that move is saved in the current folder, and the message names the file.

Many machines: with the extra "dask", `scheduler` gives the same run on a Dask cluster. Install the
same version of Bricabrac on the scheduler and the workers. A bot's file is sent along, but not the
modules that it imports. If a worker is lost, its games are played again elsewhere. A Dask cluster
runs any code that it is sent, so keep it private.

Example:
    >>> from bricabrac import lab
    >>> ladder = lab.rank("klunker", ["random", "normal"], games=40, seed=1)
    >>> [bot["name"] for bot in ladder.to_dict()["bots"]]
    ['normal', 'random']
"""

from bricabrac.lab.ladder import Ladder, rank
from bricabrac.lab.results import Results
from bricabrac.lab.simulation import simulate

__all__ = ["Ladder", "Results", "rank", "simulate"]
