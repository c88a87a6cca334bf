"""Which edits change the key of compiled code. Each runs on a copy of the package."""

import os
import shutil
import subprocess
import sys

from bricabrac.paths import WEB

KEYS = """
import numba
from bricabrac.bots import search
from bricabrac.games.registry import GAMES
from bricabrac.jit.dependencies import digest_of
for game in ("klunker", "fundstuecke"):
    print(digest_of(search.weigh.py_func, repr(numba.from_dtype(GAMES[game].state))))
"""
# A file, a text in it and its replacement, and whether each game's search must be compiled again.
EDITS = {
    "a constant from a file with no compiled code": (
        "bots/levels.py", "= 10_000_000", "= 9_000_000", [True, True],
    ),
    "a callee in another file": ("bots/policy.py", "best = 0", "best = 1", [True, True]),
    "one game's rules": ("games/klunker/rules.py", ">= SET_SIZE", "> SET_SIZE", [True, False]),
}  # fmt: skip
HARMLESS = [
    ("games/klunker/lab/measures.py", "+= 1", "+= 2"),  # compiled, but not called by the search
    ("lab/workers.py", "CONNECT_SECONDS = 10", "CONNECT_SECONDS = 11"),
    ("bots/levels.py", "blur=0.8", "blur=0.7"),
    ("bots/search.py", "import math", "# A comment that moves every line.\nimport math"),
]


def test_the_key_changes_with_all_that_is_compiled_in_and_with_nothing_else(tmp_path):
    package = shutil.copytree(WEB.parent, tmp_path / "bricabrac")

    def edit(file, old, new):
        text = (package / file).read_text("utf-8")
        assert old in text
        (package / file).write_text(text.replace(old, new), "utf-8")
        shutil.rmtree((package / file).with_name("__pycache__"), ignore_errors=True)

    def keys():
        env = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", KEYS], env=env, text=True).split()

    before = keys()
    for harmless in HARMLESS:
        edit(*harmless)
    assert keys() == before
    for kind, (*change, expected) in EDITS.items():
        edit(*change)
        before, earlier = keys(), before
        assert [new != old for new, old in zip(before, earlier, strict=True)] == expected, kind
