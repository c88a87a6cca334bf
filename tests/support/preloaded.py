"""What a forked server finds done. See forking.py."""

import gc

import bricabrac.cli
import bricabrac.server.serving  # noqa: F401
from bricabrac.server.jobs.warm_up import warm_up

warm_up(search=False)
warm_up(search=True)
gc.freeze()
