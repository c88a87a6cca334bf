"""Each page's examples, followed in order as a reader would.

A command that would take hours, or change the machine, is only checked for its names and options.
`tests/browser` plays through the recipes for a proxy, and the training of a network.
"""

import argparse
import configparser
import json
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path

import pytest
import typer

import bricabrac
from bricabrac import cli
from tests.support.games import ROOT, command, integration
from tests.support.manual import PAGES, examples_in, prose_of, read, texts_in
from tests.support.server import Server, ServerProcess

EXTRAS = tomllib.loads(read("pyproject.toml"))["project"]["optional-dependencies"]
HTTP, UPKEEP = "docs/makers/http.md", "docs/hosts/upkeep.md"  # each has a test of its own
QUICK = ("README.md", "docs/players/", "docs/makers/python.md", "docs/makers/research.md")


def parse(arguments):
    """Raises an error if the `bricabrac` command does not know a name or an option."""
    group = typer.main.get_command(cli.app)
    while hasattr(group, "commands") and arguments:
        group, arguments = group.commands[arguments[0]], arguments[1:]
    group.make_parser(typer.Context(group)).parse_args(list(arguments))


def parse_script(script, arguments):
    """Run a script only until it has read its options."""
    if not script.startswith("benchmarks/") and not find_spec("sb3_contrib"):
        pytest.skip('training needs the large extra: pip install ".[train]"')
    real = argparse.ArgumentParser.parse_args
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", [script, *arguments])
        patch.setattr(argparse.ArgumentParser, "parse_args", lambda p: real(p) and sys.exit(0))
        patch.chdir(ROOT)
        with pytest.raises(SystemExit) as ended:
            runpy.run_path(script, run_name="__main__")
    assert ended.value.code == 0


class Reader:
    """Follows examples in one folder."""

    def __init__(self, folder, server):
        self.folder, self.server, self.printed = folder, server, ""

    def follow(self, example):
        if example.file:
            (self.folder / Path(example.file).name).write_text(example.text, "utf-8")
        if example.language not in ("caddy", "nginx", "diff"):  # these have tests of their own
            getattr(self, f"read_{example.language}")(example.text)

    def read_python(self, text):
        if "/t/..." in text:
            seat = self.server.open(seats=["human", "easy", "easy"])
            link = f"{self.server.url}/t/{seat.table}#seat={seat.token}"
            text = text.replace("http://host:8000/t/...", link)
        exec(text, {})

    def read_text(self, text):
        assert text in self.printed

    def read_toml(self, text):
        for group, points in tomllib.loads(text).get("project", {}).get("entry-points", {}).items():
            installed = read("tests/third_game/dice-1.0.dist-info/entry_points.txt")
            assert installed.split("\n")[:2] == [f"[{group}]", *map(" = ".join, points.items())]

    def read_ini(self, text):
        (unit := configparser.ConfigParser()).read_string(text)
        parse(shlex.split(unit["Service"]["ExecStart"])[1:])

    def read_sh(self, text):
        for line in text.splitlines():
            for words in (shlex.split(part, comments=True) for part in line.split("&&")):
                self.run(words)

    def run(self, words, **env):
        match words:
            case [setting, *rest] if "=" in setting:
                self.run(rest, **dict([setting.split("=")]))
            case ["bricabrac", *arguments] if "trained.py" in str(arguments):
                parse(arguments)
            case ["bricabrac", "serve", *flags]:
                self.serve(flags, {key.removeprefix("BRICABRAC_"): env[key] for key in env})
            case ["bricabrac", *arguments]:
                self.bricabrac(arguments)
            case ["pip" | "/opt/bricabrac/bin/pip", "install", what]:
                assert what == "." or what[2:-1] in EXTRAS
            case ["make", *targets]:
                subprocess.run(["make", "-n", *targets], cwd=ROOT, check=True, capture_output=True)
            case ["pytest", *arguments]:
                line = [sys.executable, "-m", "pytest", "-q", *arguments]
                subprocess.run(line, cwd=ROOT, env=os.environ | env, check=True)
            case ["python", "-m", module, *arguments]:
                parse_script(module.replace(".", "/") + ".py", arguments)
            case ["python", script, *arguments]:
                parse_script(script, arguments)
            case ["cp", _, folder]:
                assert (ROOT / folder).is_dir()
            case ["runuser", "-u", _, "--", _, *arguments]:
                parse(arguments)
            case _:
                assert words[0] in ("python3", "source", "apt", "useradd", "systemctl"), words

    def serve(self, flags, settings):
        flags = ["127.0.0.1" if flag == "0.0.0.0" else flag for flag in flags]
        with ServerProcess(self.folder, flags=flags, **settings) as server:
            assert server.health()["status"] == "ok"

    def bricabrac(self, arguments):
        arguments = arguments[: arguments.index(">")] if ">" in arguments else arguments
        if arguments[0] == "simulate":
            arguments += ["--games", 4]
        if arguments[0] == "review":
            arguments += ["--simulations", 400]
        done = command(*arguments, cwd=self.folder, input="quit\n")
        assert done.returncode == 0, done.stderr
        self.printed = done.stdout


FOLLOWED = [page for page in PAGES if list(examples_in(page)) and page not in (HTTP, UPKEEP)]


@pytest.mark.parametrize("page", [p if p.startswith(QUICK) else integration(p) for p in FOLLOWED])
def test_a_pages_examples_work(page, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reader = Reader(tmp_path, server)
    for example in examples_in(page):
        reader.follow(example)


def test_every_command_within_a_sentence_is_known():
    commands = [text for page in PAGES for text in re.findall("`bricabrac (.+?)`", prose_of(page))]
    assert len(commands) > 10
    for text in commands:
        parse(shlex.split(text))
    with pytest.raises(Exception, match="--newer-than"):
        parse(["tables", "prune", "--newer-than", "1"])


@pytest.mark.integration
def test_a_whole_game_in_curl(server, tmp_path):
    if not (shutil.which("curl") and shutil.which("jq")):
        pytest.skip("this needs curl and jq")
    (script,) = texts_in(HTTP, "sh")
    line = ["bash", "-euc", script.replace("http://127.0.0.1:8000", server.url)]
    direct = os.environ | {"no_proxy": "*"}
    printed = subprocess.check_output(line, cwd=tmp_path, env=direct, timeout=240)
    game = bricabrac.load_game(tmp_path / "game.json")
    assert game.is_over
    assert json.loads(printed) == game.scores


def test_a_backup_is_restored(tmp_path):
    backing_up, restoring, with_postgres = texts_in(UPKEEP, "sh")
    with Server(tmp_path) as server:
        kept = server.open()
        arguments = *shlex.split(backing_up)[1:], "--database", server.database
        assert command(*arguments, cwd=tmp_path).returncode == 0
        later = server.open()
    script = re.sub(r"tables-backups/\S+", "copy.db", restoring)
    subprocess.run(["bash", "-euc", script], cwd=tmp_path, check=True)
    with Server(tmp_path) as server:
        statuses = [seat.at(server).call("GET").status_code for seat in (kept, later)]
    assert statuses == [200, 404]
    assert list(tmp_path.glob("replaced-*/tables.db"))
    parse(shlex.split(with_postgres.splitlines()[-1])[1:])
