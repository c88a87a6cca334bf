import json
import re
import shlex
import signal
import socket
import subprocess
import sys

import psutil
import pytest

import bricabrac
from bricabrac.games.registry import GAMES
from tests.support.callers import until
from tests.support.games import (
    EXPECTED,
    RECORDS,
    ROOT,
    command,
    interruptible,
    mainly,
    scripted,
    stored,
)

SAMPLE = RECORDS / "fundstuecke-standard-4p.json"
HEAVY = {"numba", "numpy", "fastapi", "sqlalchemy", "pydantic", "uvicorn"}
EXTRAS = {"matplotlib", "distributed", "pettingzoo", "gymnasium", "pyspiel", "psycopg", "torch"}


def imported(*arguments):
    line = [sys.executable, "-X", "importtime", "-m", "bricabrac", *map(str, arguments)]
    timings = subprocess.run(line, capture_output=True, text=True, check=True).stderr
    return {row.rpartition("|")[2].strip() for row in timings.splitlines()}


def test_nothing_heavy_is_imported_before_it_is_needed():
    assert not imported("--help") & (HEAVY | EXTRAS)
    assert imported("simulate", "klunker", "--games", 4) & ({"numba"} | EXTRAS) == {"numba"}


def test_the_version_is_the_changelogs_latest():
    latest = re.search("^## (.*)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.M)[1]
    assert command("--version").stdout == f"bricabrac {latest}\n"


def test_replay_tells_the_story_and_draws_nothing(tmp_path):
    expected = EXPECTED[SAMPLE.name]
    result = json.loads(command("replay", SAMPLE, "--json").stdout)
    assert result == {"over": True, "scores": expected["scores"], "winners": expected["winners"]}
    record = stored(SAMPLE.name)
    cut = record | {"log": record["log"][:5], "players": ["\x1b[2J[red]", "B", "C", "D"]}
    (tmp_path / "cut.json").write_text(json.dumps(cut))
    story = command("replay", tmp_path / "cut.json").stdout
    assert "\ufffd[2J[red] draws token" in story
    assert "Not finished" in story
    assert "pile" not in story


@pytest.mark.parametrize(("name", "edition"), [("klunker", "1999"), ("fundstuecke", "2012")])
def test_a_shown_edition_has_the_same_rules_and_a_name_of_its_own(tmp_path, name, edition):
    (tmp_path / "mine.toml").write_text(command("edition", "show", name, edition).stdout, "utf-8")
    checked = json.loads(command("edition", "check", tmp_path / "mine.toml", "--json").stdout)
    built_in = bricabrac.new_game(name, 3, edition).record()["edition"]
    assert checked == built_in | {"name": f"my {edition}"}


def test_a_rival_plays_in_the_terminal(tmp_path):
    played = command("play", "klunker", "--bots", "hugo", cwd=tmp_path, input="1\ndone\nquit\n")
    assert played.returncode == 0, played.stderr
    assert "East puts " in played.stdout


def test_a_check_says_where_expert_plays_as_hard(tmp_path):
    for size, far in ((5, False), (3, True)):
        (tmp_path / "e.toml").write_text(f'game = "klunker"\nbase = "standard"\nhand_size = {size}')
        assert ("plays as hard" in command("edition", "check", tmp_path / "e.toml").stdout) == far


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("replay missing.json", "missing.json"),
        ("play chess", "no game"),
        ("play klunker --players 9", "3 to 5"),
        ("edition check .", "cannot read"),
        (f"review {SAMPLE} --seat 4", "no seat 4"),
        ("simulate klunker --games 0", "games"),
        ("rank klunker --bots easy --bots normal", "Only the last --bots counts"),
        ("simulate klunker --csv no/such.csv", "no/such.csv"),
        ("simulate klunker --report no/such.html", "no/such.html"),
        ("serve --port 0 --database sqlite:////dev/null/x.db", "cannot write to the database"),
        ("serve --port 0 --database tables.db", "must be a URL"),
        ("--port 99999", "--port"),
        ("--public-url https://a..ü.example", "--public-url"),
        ("replay", "Missing argument"),
        (f"review {SAMPLE}", "--seat"),
        ("backup copy.db --database sqlite:///none.db", "no database"),
    ],
)
def test_bad_input_exits_with_2_and_no_traceback(tmp_path, line, cause):
    result = command(*line.split(), cwd=tmp_path, input="")
    assert result.returncode == 2
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_a_busy_port_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = command("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert (result.returncode, "is busy" in result.stderr) == (2, True)


@mainly("fundstuecke")
def test_a_terminal_game_is_saved_resumed_and_finished(tmp_path, game):
    typed = "help\nrules\nhint\nnonsense\n1\nquit\n"
    bots = ["--bots", "easy, normal, easy"]
    first = command("play", game, "--seed", 1, *bots, cwd=tmp_path, input=typed)
    assert "'nonsense' is not a move" in first.stdout
    assert "%" in first.stdout
    (file,) = tmp_path.iterdir()
    begun = bricabrac.load_game(file).log
    offered = shlex.split(first.stdout.partition("Next: bricabrac")[2])
    assert offered == ["play", game, "--resume", file.name, *bots]
    command(*offered, cwd=tmp_path, input="1\n" * 2000)
    ended = bricabrac.load_game(file)
    assert ended.is_over
    assert ended.log[: len(begun)] == begun


@pytest.mark.parametrize(
    ("line", "moves"),
    [
        ("Take couch couch, chair done", "take couch|take couch|take chair|done"),
        ("deliver 3 12", "deliver 3|deliver 12"),
        ("steal 1 couch clock 2 radio", "steal 1 couch|steal 1 clock|steal 2 radio"),
        ("take couch, take clock", "take couch|take clock"),
        ("take couch sofa bed", "take couch|sofa"),
    ],
)
def test_a_line_of_moves_may_leave_out_what_it_repeats(line, moves):
    assert GAMES["fundstuecke"].notation.read_line(line) == moves.split("|")


def test_the_terminal_takes_a_whole_turn_on_one_line_or_none_of_it(tmp_path):
    dealt = ["ring"] * 4 + ["tiara", "stud"] + ["monocle"] * 6 + ["earring"] * 6
    begun = scripted("klunker", 3, [f"* deal {kind}" for kind in dealt], starting_money=0)
    begun.save(tmp_path / "game.json")
    typed = [
        "show tiara tiara done",
        "show tiara done keep ring",
        "show tiara stud done",
        "keep ring stud",
        "keep ring ring pass",
    ]
    said = command("play", "--resume", "game.json", cwd=tmp_path, input="\n".join(typed)).stdout
    own = [line[2:] for line in bricabrac.load_game(tmp_path / "game.json").log if line[0] == "0"]
    assert own == ["show tiara", "show stud", "done", "keep ring", "keep ring", "pass"]
    assert "After show tiara: There is no tiara" in said
    assert " ".join(said.split()).count("Nothing of the line was played") == 3


def test_ctrl_c_saves_the_game(tmp_path):
    with interruptible("play", "klunker", cwd=tmp_path) as game:
        next(row for row in game.stdout if b"1 show" in row)
        game.send_signal(signal.SIGINT)
        assert game.wait(60) == 0
    assert bricabrac.load_game(tmp_path / "klunker-1.json").to_move == [0]


def test_ctrl_c_saves_the_game_while_a_bot_thinks(tmp_path):
    with interruptible(
        "play", "klunker", "--bots", "hard:10000000", "--seed", "1", cwd=tmp_path
    ) as game:
        try:
            game.stdin.write(b"1\ndone\n")
            game.stdin.flush()
            next(row for row in game.stdout if row.strip().endswith(b" done"))
            cpu = psutil.Process(game.pid).cpu_times
            searching = cpu().user + 1  # loading the search takes less than a second of CPU
            until(lambda: cpu().user > searching)
            game.send_signal(signal.SIGINT)
            assert game.wait(30) == 0
        finally:
            game.kill()
    assert bricabrac.load_game(tmp_path / "klunker-1.json").to_move == [1]
