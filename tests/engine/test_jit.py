"""The cache of compiled code, and doing without the compiler."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.games import ROOT

# Small, so that compiling it again and again is quick.
ROLL = """
from bricabrac.engine.scratch import scramble
print(scramble(1), sum(scramble.stats.cache_hits.values()))
"""
PLAY = """
import json, bricabrac
logs = []
for name in ("klunker", "fundstuecke"):
    game, bot = bricabrac.new_game(name, 4, seed=1), bricabrac.make_bot("easy", -1)
    while not game.is_over:
        game.play(game.to_move[0], bot.choose(game.view(game.to_move[0])))
    first = bricabrac.new_game(name, 4, seed=1).view(0)
    run = bricabrac.lab.simulate(name, ["normal", "random", "easy"], 3, seed=-5)
    logs += [game.log, run.measures(), [c.moves for c in bricabrac.analyse(first, 24, 0)]]
print(json.dumps(logs))
"""
SEARCH = """
import bricabrac
from bricabrac.coach.hints import hint
from bricabrac.engine.view import sight_of
from tests.support.games import finished
for name in ("klunker", "fundstuecke"):
    for level in ("hard:50", "expert:50"):
        print(finished(bricabrac.new_game(name, 4, seed=1), level).log)
    game = bricabrac.new_game(name, 4, seed=1)
    print(hint(sight_of(game.view(game.to_move[0])), 300))
"""
FIELDS = """
import sys, numpy as np
from bricabrac.jit import compiled
@compiled
def field_of(record):  # too long to be inlined
    return int(np.sort(np.full(3, record.a) ** 2)[0] ** 0.5)
@compiled
def read(box):
    return max(field_of(box[0]), field_of(box[-1]))
for order in sys.argv[1:]:
    box = np.zeros(1, [(name, "i8") for name in order])
    box["a"] = 7
    print(read(box))
"""
SCRAMBLED = "6238072747940578789"


def python(*arguments, **env):
    line, env = [sys.executable, *arguments], os.environ | {k: str(v) for k, v in env.items()}
    done = subprocess.run(line, capture_output=True, text=True, env=env, cwd=ROOT, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def flip_a_bit(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: bytes(len(data)), flip_a_bit])
@pytest.mark.integration
def test_a_damaged_cache_is_rebuilt(tmp_path, damage):
    python("-c", ROLL, BRICABRAC_CACHE=tmp_path)
    (file,) = tmp_path.rglob("*.nbc")
    file.write_bytes(damage(file.read_bytes()))
    mending, mended = (python("-c", ROLL, BRICABRAC_CACHE=tmp_path) for _ in range(2))
    assert (mending.stdout.split(), mended.stdout.split()) == ([SCRAMBLED, "0"], [SCRAMBLED, "1"])
    assert f"{tmp_path}" in mending.stderr
    assert "damaged" in mending.stderr
    assert not mended.stderr


@pytest.mark.parametrize("failure", ["Not a directory", "File too large"])
def test_a_cache_that_cannot_be_written_is_done_without(tmp_path, failure):
    """File modes would not stop root, so the folder is below a file, or files must stay tiny."""
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))"
    (tmp_path / "file").touch()
    folder, before = (tmp_path, full) if "large" in failure else (tmp_path / "file", "")
    done = python("-B", "-c", before + ROLL, BRICABRAC_CACHE=folder)
    assert done.stdout.split() == [SCRAMBLED, "0"]
    assert all(part in done.stderr for part in (str(folder), failure, "BRICABRAC_CACHE"))
    assert "Traceback" not in done.stderr


@pytest.mark.integration
def test_plain_python_plays_the_same_games():
    plain, compiled = (python("-c", PLAY, NUMBA_DISABLE_JIT=off) for off in (1, 0))
    assert json.loads(plain.stdout) == json.loads(compiled.stdout)
    assert not plain.stderr


def test_no_search_reads_memory_that_was_freed():
    """With these settings, glibc unmaps a large block when it is freed, and spoils a small one."""
    strict = {"MALLOC_MMAP_THRESHOLD_": 4096, "MALLOC_TOP_PAD_": 0, "MALLOC_PERTURB_": 165}
    assert python("-c", SEARCH, **strict).stdout == python("-c", SEARCH).stdout


def test_the_tests_of_the_rules_run_in_plain_python():
    tests = ["tests/engine/test_rules.py", "tests/engine/test_records.py"]
    done = python("-m", "pytest", "-q", "-p", "no:cacheprovider", *tests, NUMBA_DISABLE_JIT=1)
    assert " passed" in done.stdout


@pytest.mark.integration
def test_code_from_two_processes_is_not_mixed_up(tmp_path):
    """Each of the first two knows only one record, and so gives it the same number as the other."""
    (tmp_path / "fields.py").write_text(FIELDS)
    env = {"BRICABRAC_CACHE": tmp_path, "PYTHONPATH": tmp_path}
    printed = [python("-c", "import fields", *orders, **env).stdout for orders in (["ab"], ["ba"])]
    assert printed == ["7\n"] * 2
    assert python("-c", "import fields", "ab", "ba", **env).stdout == "7\n7\n"
