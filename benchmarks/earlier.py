"""A level as an earlier commit plays it, with that commit's code and networks.

The commit is unpacked from git's history, and runs `earlier_process.py`.
"""

import atexit
import json
import os
import random
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from bricabrac import View
from bricabrac.bots.players import Mixing

ROOT = Path(__file__).parents[1]
EARLIER_COMMIT = "b6dbb40"  # the commit that the benchmarks compare with


@cache
def _process_of(commit: str) -> "subprocess.Popen[str]":
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder.name], input=archive, check=True)
    line = [sys.executable, "-P", Path(__file__).with_name("earlier_process.py")]
    env, pipe = os.environ | {"PYTHONPATH": f"{folder.name}/src"}, subprocess.PIPE
    return subprocess.Popen(line, stdin=pipe, stdout=pipe, env=env, text=True)


class Earlier(Mixing):
    """A bot that runs an earlier commit's code. `seconds` is the processor time used so far."""

    def __init__(self, level: str, commit: str) -> None:
        self._level, self._process = level, _process_of(commit)
        self._answer: dict[str, Any] = {"moves": []}
        self.seconds = 0.0

    @property
    def mix(self) -> dict[str, float]:
        return dict(self._answer["mix"])

    def choose(self, view: View) -> str:
        assert self._process.stdin
        assert self._process.stdout
        if not self._answer["moves"]:
            question = [self._level, random.getrandbits(32), view.to_dict()]
            print(json.dumps(question), file=self._process.stdin, flush=True)
            self._answer = json.loads(self._process.stdout.readline())
            self.seconds += self._answer["seconds"]
        return str(self._answer["moves"].pop(0))
