import json

import psutil
import pytest

from bricabrac.bots.own import read_bot
from bricabrac.server.extras import ExtraBot, Extras
from tests.support.callers import play_out, until
from tests.support.games import COLLECTOR, SHORT, command
from tests.support.server import Server, ServerProcess

BOTS = """
import gc, json, os, sys, time
from pathlib import Path

from bricabrac.engine.match import Match

class Last:
    def __init__(self, diary=None):
        self.diary, self.turns = diary, 0

    def choose(self, view):
        self.turns += 1
        print("This is no answer")
        if self.diary:
            hands = [m.state["hands"][0] for m in gc.get_objects() if isinstance(m, Match)]
            seen = sum(int(h.sum() - h[view.seat].sum()) for h in hands)
            with open(self.diary, "a") as diary:
                print(json.dumps([os.getpid(), view.seat, self.turns, seen]), file=diary)
        return view.legal_moves[-1]

class Unruly(Last):
    def choose(self, view):
        deed = Path(view.players[view.seat - 1].partition(" ")[0])  # its neighbour names a file
        if deed.exists():
            code = deed.read_text()
            deed.unlink()
            exec(code, found := globals().copy())
            if "move" in found:
                return found["move"]
        return view.legal_moves[-1]
"""
HANG = "Path('pid').write_text(str(os.getpid()))\nwhile True: pass"
FORGE = """
import sys
main = sys.modules["__main__"]
real = main.json.dumps
def once(_):
    main.json.dumps = real
    return {}
main.json.dumps = once"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("bots")).joinpath("bots.py").write_text(BOTS)
    return folder


@pytest.fixture(scope="module")
def hosting(folder):
    flags = "--bot", "Diarist=bots.py:Last('diary')", "--bot", "unruly=bots.py:Unruly"
    flags += "--bot", f"collector={COLLECTOR}"
    with ServerProcess(folder, flags=flags, think_seconds=3600) as server:
        yield server


def failures(me):
    return [
        (said["say"].removeprefix("table.bot_"), said["name"])
        for said in me.story()
        if said["say"].startswith("table.bot_")
    ]


def against(server, bot, name="Host"):
    """Two seats, so that the bot's neighbour is the player."""
    edition = SHORT["klunker"] | {"min_players": 2, "cards": {"ring": 0, "stud": 0}}
    edition["cards"] = SHORT["klunker"]["cards"] | edition["cards"]
    return server.open(seats=["human", bot], edition=edition, name=name)


def has_ended(pid):
    return not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_a_bot_is_offered_by_name_and_only_where_it_plays(hosting, folder):
    levels = {g["name"]: g["levels"][5:] for g in hosting.http.get("/api/about").json()["games"]}
    assert levels["klunker"] == ["Diarist", "unruly", "collector"]
    assert levels["fundstuecke"] == ["Diarist", "unruly"]
    for game, seat in ("fundstuecke", "collector"), ("klunker", f"{folder}/bots.py:Last"[-99:]):
        body = {"game": game, "name": "Kim", "seats": ["human", "easy", seat]}
        assert "a seat cannot be" in hosting.http.post("/api/tables", json=body).json()["detail"]
    state = hosting.open(seats=["human", "easy", "collector"]).state()
    assert (state["unrated"], state["players"]) == ("own_bot", ["Host", "Jade", "collector"])


def test_each_seat_keeps_its_object_in_a_process_that_has_no_secret(hosting, folder):
    me = hosting.open(seats=["human", "diarist", "DIARIST"], edition=SHORT["klunker"])
    state = play_out([me])
    assert (state["players"], failures(me)) == (["Host", "Jade", "Onyx"], [])
    diary = [*map(json.loads, (folder / "diary").read_text().splitlines())]
    for seat in 1, 2:
        moves = sum(line.startswith(f"{seat} ") for line in state["view"]["log"])
        assert [turns for _, own, turns, _ in diary if own == seat] == [*range(1, moves + 1)]
    assert hosting.process.pid not in {pid for pid, *_ in diary}
    assert not any(seen for *_, seen in diary)


@pytest.mark.parametrize(
    ("deed", "failure", "cause"),
    [
        ("1 / 0", "crashed", "raised ZeroDivisionError"),
        ("input()", "crashed", "raised EOFError"),
        ("os._exit(7)", "crashed", "ended its process with status 7"),
        ("move = 'buy 5'", "illegal", "played the illegal move 'buy 5'"),
        (
            FORGE.format("""'{"result": [null, ["buy 0", "buy 0"]]}'"""),
            "illegal",
            "answered ['buy 0', 'buy 0']",
        ),
        (FORGE.format("'x' * 10**6"), "crashed", "garbled the answer of its process"),
    ],
    ids=["raises", "reads", "exits", "illegal", "forges", "floods"],
)
def test_a_failure_costs_one_move_and_is_named(hosting, folder, deed, failure, cause):
    (folder / "Once").write_text(deed)
    play_out([me := against(hosting, "unruly", "Once")])
    assert failures(me) == [(failure, "unruly")]
    assert f"At table {me.table[:6]}, the bot unruly {cause}" in hosting.log.read_text()


def hang_at(server):
    (server.folder / "Hang").write_text(HANG)
    me = against(server, "unruly", "Hang")
    me.move(me.state()["legal_moves"][0], "done")
    return me, int(until(lambda: (pid := server.folder / "pid").exists() and pid.read_text()))


@pytest.mark.integration
def test_a_bot_that_hangs_holds_up_no_other_table_and_ends_with_the_server(tmp_path):
    (tmp_path / "bots.py").write_text(BOTS)
    flags = "--bot", "unruly=bots.py:Unruly"
    with ServerProcess(tmp_path, flags=flags, think_seconds=3600) as server:
        stuck, pid = hang_at(server)
        for bot in "unruly", "normal":
            play_out([other := against(server, bot)])
            assert not failures(other)
        assert stuck.state()["view"]["to_move"] == [1]
        assert not has_ended(pid)
        server.kill()
        until(lambda: has_ended(pid))
        server.flags = []
        server.start()
        play_out([stuck])
        assert set(failures(stuck)) == {("missing", "unruly")}


@pytest.mark.integration
def test_a_hang_costs_one_move_and_tables_share_too_few_processes(tmp_path, monkeypatch):
    (tmp_path / "bots.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    extras = Extras((ExtraBot("unruly", read_bot("bots.py:Unruly"), ["klunker"]),))
    with Server(tmp_path, extras=extras, think_seconds=2, bot_processes=1) as server:
        late, pid = hang_at(server)
        server.wait(2.1)
        play_out([late, other := against(server, "unruly")])
        play_out([late]), play_out([other])
        assert (failures(late), failures(other)) == ([("late", "unruly")], [])
        assert "the bot unruly gave no answer in 2 seconds" in server.log.read_text()
        assert has_ended(pid)
        children = [child for child in psutil.Process().children() if not has_ended(child.pid)]
        assert sum(child.cwd() == str(tmp_path) for child in children) == 1


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("bots.py:Last(diary='x')", "give NAME=file.py:Class"),
        ("Hard=bots.py:Last", "the name 'Hard' is taken"),
        ("mine=bots.py:Last(1, 2)", "--bot mine: the bot bots.py:Last(1, 2) cannot be made"),
    ],
)
def test_a_bot_that_cannot_be_offered_stops_the_start(folder, flag, cause):
    result = command("serve", "--no-browser", "--port", 0, "--bot", flag, cwd=folder)
    assert (result.returncode, cause in result.stderr) == (2, True)
