"""What the parent process loads and compiles once, before forking.py forks from it."""

import gc

import bricabrac.cli
import bricabrac.server.serving  # noqa: F401
from bricabrac.games.registry import GAMES
from bricabrac.server import app
from bricabrac.server.jobs.warm_up import stages_of, warm_up

for book in GAMES.values():
    for stage in stages_of(book):
        warm_up(book, stage)
app.api()
gc.freeze()
