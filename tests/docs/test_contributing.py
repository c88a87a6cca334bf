"""The two changes that CONTRIBUTING.md walks through, made in a copy of the project."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support.games import ROOT
from tests.support.manual import texts_in

# Beside the tests that the examples add: those that a forgotten step would fail.
GUARDS = [
    "tests/test_translations.py",
    "tests/docs/test_references.py::test_every_key_of_an_edition_is_listed",
    "tests/server/test_openapi.py",
    "tests/server/test_access.py::test_no_route_is_left_out",
    "tests/server/test_access.py::test_every_route_against_every_kind_of_caller",
]


def apply(diff, project):
    """Make the change, and give the file's name. Each hunk must fit in exactly one place."""
    heading, _, hunks = diff.partition("\n")
    file = project / heading.removeprefix("--- ")
    text = file.read_text("utf-8")
    for hunk in hunks.split("@@\n"):
        lines = hunk.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        assert not old or text.count(old) == 1, old
        text = text.replace(old, new) if old else text + new
    file.write_text(text, "utf-8")
    return file.relative_to(project)


@pytest.mark.integration
def test_the_new_option_and_the_new_route_work(tmp_path):
    for folder in ("src", "tests", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    added, code = [], []
    for diff in texts_in("CONTRIBUTING.md", "diff"):
        file = apply(diff, tmp_path)
        code += [file] if file.suffix == ".py" else []
        added += [f"{file}::{name}" for name in re.findall(r"^\+def (test_\w+)", diff, re.M)]
    assert len(added) == 2

    def run(*line):
        subprocess.run([sys.executable, "-m", *line], cwd=tmp_path, check=True)

    run("ruff", "check", *code)
    run("ruff", "format", "--check", *code)
    run("pytest", "-q", "-o", "pythonpath=src . tests/third_game", *added, *GUARDS)
