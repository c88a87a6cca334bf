"""A first start. The compiler's processes are stood in for; `test_install.py` runs real ones."""

import asyncio
import gc
from concurrent.futures import ThreadPoolExecutor

import pytest

from bricabrac.bots.levels import NORMAL
from bricabrac.bots.players import built_in_bot
from bricabrac.errors import BricabracError
from bricabrac.server import serving
from bricabrac.server.config import Config
from bricabrac.server.extras import Extras
from bricabrac.server.jobs import compiler
from bricabrac.server.workers import Process
from tests.support.callers import play_out, until
from tests.support.games import SHORT
from tests.support.server import Server


class Stages:
    """Klunker's stages are not in the cache, and each is compiled until it is in `finished`."""

    def __init__(self):
        self.begun, self.finished = [], set()

    def load(self, book, _stage):
        return book.name != "klunker"

    async def run(self, job):
        if job is gc.disable:
            return
        self.begun.append(stage := job.args[1])
        while stage not in self.finished:  # noqa: ASYNC110
            await asyncio.sleep(0.005)


@pytest.fixture
def stages(monkeypatch):
    stages = Stages()
    monkeypatch.setattr(compiler, "_load", stages.load)
    monkeypatch.setattr(Process, "run", lambda _, job: stages.run(job))
    return stages


def test_the_log_and_the_page_are_told_the_progress(tmp_path, stages):
    server = Server(tmp_path).start(ready=False)
    try:
        until(lambda: server.health()["compiled"] == 5 / 9)  # the other two games are done
        assert server.health()["status"] == "compiling"
        stages.finished.add("play")
        health = until(lambda: (now := server.health())["status"] == "ok" and now)
        assert (health["compiled"], health["search"]) == (6 / 9, False)
        stages.finished |= {"hard", "expert", "coach"}
        assert until(lambda: (now := server.health())["search"] and now)["compiled"] is None
    finally:
        server.kill()
    assert "Compiled 67%: Klunker can be played" in server.log.read_text()


def test_a_bot_waits_for_its_level_which_is_compiled_first(tmp_path, stages):
    made = []

    def bots(level, seed):
        made.append(level.name)
        return built_in_bot(NORMAL, seed)

    stages.finished.add("play")
    with Server(tmp_path, bots=bots) as server:
        until(lambda: stages.begun == ["play", "hard"])
        me = server.open(seats=["human", "expert", "expert"], edition=SHORT["klunker"])
        me.move(me.state()["legal_moves"][0], "done")
        until(lambda: stages.begun == ["play", "hard", "expert"])
        server.wait(30)
        assert (me.state()["view"]["to_move"], made) == ([1], ["expert"])
        stages.finished.add("expert")
        play_out([me])
        assert "fallback" not in {said.get("by") for said in me.story()}
        assert stages.begun == ["play", "hard", "expert", "hard"]


def test_a_start_that_cannot_compile_ends_and_says_why(tmp_path, monkeypatch):
    def warm_up(_book, _stage):
        raise MemoryError("no room")

    monkeypatch.setattr(compiler, "warm_up", warm_up)
    config = Config(port=0, database=f"sqlite:///{tmp_path}/t.db")
    with ThreadPoolExecutor(1) as thread, pytest.raises(BricabracError, match=r"compiled.*no room"):
        thread.submit(serving.serve, config, Extras(), False).result(60)
