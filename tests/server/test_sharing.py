"""Who is served when there is more work than threads. How soon is for the fairness benchmark."""

import asyncio
import json
import logging
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from bricabrac.server.fair_shares import FairQueue
from bricabrac.server.jobs import coaching
from bricabrac.server.once import Answers
from bricabrac.server.refusal import Refusal
from bricabrac.server.work import MOST_FOR_AN_ADDRESS, Lane, Work
from tests.support.callers import Caller, play_out, until
from tests.support.games import RECORDS, stored
from tests.support.server import Server, ServerProcess


def run(scene):
    with ThreadPoolExecutor(1) as thread:  # Playwright may own this thread's loop
        return thread.submit(asyncio.run, scene()).result()


def test_addresses_take_turns_and_within_one_its_tables_do():
    queue = FairQueue()
    for share in ["a1"] * 3 + ["a2"] * 2 + ["b1"] * 2:
        queue.put(tuple(share), share)
    assert " ".join(queue.take() for _ in range(7)) == "a1 b1 a2 b1 a1 a2 a1"
    assert not queue


def test_a_job_that_is_given_up_never_begins_or_else_keeps_its_place():
    async def scene():
        work, gate, done = Work(1, 1), threading.Event(), []
        jobs = lambda: gate.wait() and done.append("begun"), lambda: done.append("late")
        tasks = [asyncio.create_task(work.run(Lane.BOTS, job)) for job in jobs]
        last = asyncio.create_task(work.run(Lane.BOTS, lambda: done.append("wanted")))
        await asyncio.sleep(0)
        for task in tasks:
            task.cancel()
        await work.run(Lane.READS, gate.set)
        await last
        await work.close()
        return done

    assert run(scene) == ["begun", "wanted"]


def test_an_address_has_only_so_many_jobs_under_way():
    async def scene():
        work, gate = Work(1, 1), threading.Event()
        shares = [("greedy",)] * (MOST_FOR_AN_ADDRESS + 1) + [("other",)]
        jobs = [asyncio.create_task(work.run(Lane.BACKGROUND, gate.wait, s)) for s in shares]
        await asyncio.sleep(0)
        gate.set()
        outcomes = await asyncio.gather(*jobs, return_exceptions=True)
        await work.close()
        return [place for place, outcome in enumerate(outcomes) if isinstance(outcome, Refusal)]

    assert run(scene) == [MOST_FOR_AN_ADDRESS]


def test_equal_requests_are_worked_out_once_and_old_answers_make_room():
    async def scene():
        answers, worked = Answers(Work(1, 1), "Test", size=2), []

        async def work(key):
            worked.append(key)
            await asyncio.sleep(0)
            return key

        async def ask(key):
            assert await answers.get(key, lambda: work(key)) == key

        await asyncio.gather(*map(ask, [b"a"] * 5))
        for key in (b"b", b"a", b"c", b"a", b"b"):
            await ask(key)
        return worked

    assert run(scene) == [b"a", b"b", b"c", b"b"]


def test_no_background_task_fails_unheard(caplog):
    async def scene():
        async def fail():
            raise KeyError("lost")

        await asyncio.wait([Work(1, 1).start("The chore", fail())])
        await asyncio.sleep(0)

    with caplog.at_level(logging.ERROR):
        run(scene)
    assert all(part in caplog.text for part in ("The chore failed", "KeyError: 'lost'"))


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    """One new search a minute for each seat, on one thread."""
    folder = tmp_path_factory.mktemp("strict")
    with Server(folder, searches_per_minute=1, thinkers=1) as server:
        until(lambda: server.health()["search"], 300)
        yield server


def test_only_new_work_spends_an_allowance_and_only_the_seats_own(strict):
    lost = Caller(strict, "a" * 24, token="x")
    assert {lost.call("POST", "/hint").status_code for _ in range(60)} == {404}
    me, other, _ = strict.full_table("fundstuecke", hints=True)
    with ThreadPoolExecutor(30) as pool:
        answers = list(pool.map(lambda _: me.call("POST", "/hint"), range(30)))
    assert len({(answer.status_code, answer.text) for answer in answers}) == 1
    assert answers[0].json()["hints"]
    assert other.call("POST", "/hint").status_code == 200
    greedy = strict.full_table(hints=True)[0]
    assert greedy.call("POST", "/hint").status_code == 200
    greedy.move(greedy.state()["legal_moves"][0])
    assert greedy.call("POST", "/hint").status_code == 429


def test_thirty_people_at_one_address_all_get_their_hints(strict):
    people = [
        p for _ in range(5) for p in strict.full_table("fundstuecke", ["human"] * 6, hints=True)
    ]
    with ThreadPoolExecutor(30) as pool:
        assert {a.status_code for a in pool.map(lambda p: p.call("POST", "/hint"), people)} == {200}


def test_a_bot_moves_and_a_table_opens_while_the_coach_is_stuck(tmp_path, monkeypatch):
    stuck, freed, hint = threading.Event(), threading.Event(), coaching.hint

    def slow_hint(*given, **more):
        stuck.set()
        freed.wait(60)
        return hint(*given, **more)

    monkeypatch.setattr(coaching, "hint", slow_hint)
    with ThreadPoolExecutor(1) as pool, Server(tmp_path, thinkers=1) as server:
        asking = pool.submit(server.full_table(hints=True)[0].call, "POST", "/hint")
        assert stuck.wait(60)
        me = server.open("fundstuecke", ["human", "hard", "easy"])
        until(lambda: me.state()["view"]["to_move"] == [me.seat])
        assert not asking.done()
        assert "normal moves" not in server.log.read_text()
        freed.set()


def test_one_callers_many_reviews_do_not_keep_out_anothers(tmp_path):
    record = stored("klunker-standard-5p.json")
    with Server(tmp_path, thinkers=1, coach_effort=0.5) as server:
        many = [server.upload(json.dumps(record)) for _ in range(6)]
        asked = [(table, f"/reviews/{seat}") for table in many for seat in range(5)]
        assert {table.call("POST", path).status_code for table, path in asked} == {200}
        other = server.upload(json.dumps(record | {"log": record["log"][:40]}))
        server.http.headers["x-forwarded-for"] = "192.0.2.7"  # as a proxy on this machine would
        assert until(lambda: other.call("POST", "/reviews/0").json()["review"], 300)["decisions"]
        assert not any(table.call("POST", path).json()["review"] for table, path in asked)


def test_replays_come_from_a_worker_that_is_replaced_and_ends_with_the_server(tmp_path):
    with ServerProcess(tmp_path) as server:
        table = server.upload((RECORDS / "klunker-standard-3p.json").read_bytes())
        workers = psutil.Process(server.process.pid).children
        (worker,) = workers()
        worker.kill()
        until(lambda: not worker.is_running())
        frames = table.call("GET", "/replay").json()["frames"]
        assert frames[-1]["view"]["scores"] == table.state()["scores"]
        (worker,) = workers()
        worker.suspend()  # an equal request needs no worker
        server.http.headers["accept-encoding"] = "identity"
        assert table.call("GET", "/replay").json()["frames"] == frames
        assert play_out([server.open(seats=["human", "easy", "easy"])])["status"] == "over"
        worker.resume()
    until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
