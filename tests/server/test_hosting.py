"""Addresses, other systems, and starts that go wrong."""

import asyncio
import mimetypes
import os
import re
import signal
import socket
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import Mock

import httpx
import pytest

from bricabrac.bots.players import built_in_bot
from bricabrac.server import files
from bricabrac.server.config import Config
from bricabrac.server.network import keep_accepting
from bricabrac.server.storage.database import connect
from tests.support.callers import play_out, until
from tests.support.games import SHORT, command, thorough
from tests.support.server import Server, ServerProcess


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("https://Spiele.Müller.example/", "https://spiele.xn--mller-kva.example/"),
        ("https://straße.example:443/Spiele", "https://xn--strae-oqa.example/Spiele/"),
        ("http://[::1]:81", "http://[::1]:81/"),
    ],
)
def test_the_public_address_is_what_browsers_send(typed, sent):
    assert Config.gather(public_url=typed).public_url == sent


def test_names_with_umlauts_and_both_kinds_of_address_are_served(tmp_path):
    names = {"public_url": "https://müller.example", "allowed_hosts": "a.example, Bücher.example"}
    with Server(tmp_path, host="::", **names) as server:
        for host, status in (("xn--mller-kva", 200), ("xn--bcher-kva", 200), ("mueller", 400)):
            headers = {"host": f"{host}.example", "origin": f"https://{host}.example"}
            assert server.http.get("/api/about", headers=headers).status_code == status
        for host in ("127.0.0.1", "[::1]"):
            assert httpx.get(f"http://{host}:{server.port}/", trust_env=False).status_code == 200


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:hunter2@127.0.0.1:{}/games",
        "postgresql://127.0.0.1:{}/games?user=me&password=hunter2",
        "postgresql://127.0.0.1:{}/games?sslpassword=hunter2",
        "postgresql://me:a@hunter2@127.0.0.1:{}/games",
    ],
)
def test_a_password_is_not_printed(url):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result = command("serve", "--port", 0, "--database", url.format(closed.getsockname()[1]))
    assert (result.returncode, "database" in result.stderr) == (2, True)
    assert "hunter2" not in result.stdout + result.stderr


def test_nor_is_it_once_the_server_is_up(tmp_path, postgres):
    with ServerProcess(tmp_path, f"{postgres}?password=hunter2") as server:
        assert "password=***" in server.log.read_text()
        assert "hunter2" not in server.log.read_text()


def test_sqlite_is_told_to_reach_the_disk_on_macos(tmp_path):
    with connect(f"sqlite:///{tmp_path}/tables.db").connect() as db:
        assert db.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_files_have_their_types_whatever_the_system_says(server, monkeypatch):
    kinds = {
        "styles/base.css": "text/css",
        "icon.svg": "image/svg+xml",
        "main.js": "text/javascript",
        "games/klunker/locales/de.json": "application/json",
    }
    mimetypes.init()
    for file, kind in kinds.items():
        monkeypatch.setitem(mimetypes.types_map, f".{file.rpartition('.')[2]}", "x/y")
        assert mimetypes.guess_type(file)[0] == "x/y"
        assert server.http.get(f"/web/{file}").headers["content-type"].startswith(kind)


@pytest.mark.parametrize("mended", [False, True])
def test_windows_loop_goes_on_listening_after_a_failed_accept(mended):
    """The loop's own code, on a stand-in for the part that only Windows has."""

    async def scene():
        running, outcomes = asyncio.get_running_loop(), [OSError(64, "gone"), (Mock(), "phone")]

        def accept(_listener):
            future = running.create_future()
            if outcomes:
                first = outcomes.pop(0)
                (future.set_exception if isinstance(first, OSError) else future.set_result)(first)
            return future

        loop = Mock(call_soon=running.call_soon, _accept_futures={})
        loop.is_closed.return_value = False
        loop._proactor.accept = keep_accepting(accept) if mended else accept
        with socket.socket() as listener:
            BaseProactorEventLoop._start_serving(loop, Mock(), listener)
            while listener.fileno() != -1 and not loop._make_socket_transport.called:  # noqa: ASYNC110
                await asyncio.sleep(0.001)
            return listener.fileno() != -1

    with ThreadPoolExecutor(1) as thread:  # Playwright may own this thread's loop
        assert thread.submit(asyncio.run, scene()).result() == mended


@pytest.mark.parametrize("how", [signal.SIGINT, thorough(signal.SIGTERM)])
def test_a_busy_server_stops_quietly_and_tells_those_who_wait(tmp_path, how):
    server = ServerProcess(tmp_path, command=[sys.executable, "-m", "bricabrac"], coach_effort=1e6)
    with ThreadPoolExecutor(1) as pool, server:
        me = server.full_table("fundstuecke", hints=True)[0]
        asking = pool.submit(me.call, "POST", "/hint")
        until(lambda: any(said["say"] == "table.hint" for said in me.story()))
        server.http.get("/")  # which starts the worker
        with server.open().socket() as socket:
            socket.hear()
            server.process.send_signal(how)
            until(lambda: socket.close_code)
        server.process.send_signal(how)
        assert server.process.wait(60) == 0
        assert (asking.result().status_code, "stopping" in asking.result().text) == (503, True)
    assert "Traceback" not in server.log.read_text()
    assert "Stopped" in server.log.read_text()


@pytest.mark.parametrize("broken", [{"hard"}, {"hard", "easy", "normal"}], ids=["search", "all"])
def test_a_bot_that_answers_with_an_illegal_move_is_replaced(tmp_path, broken):
    def bots(level, seed):
        cheat = SimpleNamespace(choose=lambda view: "buy 5")
        return cheat if level.name in broken else built_in_bot(level, seed)

    with Server(tmp_path, bots=bots) as server:
        me = server.open(seats=["human", "hard", "easy"], edition=SHORT["klunker"])
        seats = play_out([me])["seats"]
        helped = {seats[said["seat"]]["bot"] for said in me.story() if said.get("by") == "fallback"}
        assert helped == broken - {"normal"}
        assert "The bot hard failed" in server.log.read_text()


def test_a_changed_file_gives_another_build_even_with_the_same_size_and_time(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "WEB", tmp_path)
    monkeypatch.setattr(files, "files", files.files.__wrapped__)

    def build_with(text):
        (tmp_path / "page.js").write_text(text)
        os.utime(tmp_path / "page.js", (0, 0))
        return files.build.__wrapped__()

    assert build_with("old") == build_with("old") != build_with("new")


def test_a_browser_may_keep_only_the_files_of_this_build(server):
    (script,) = re.findall(r'src="(.*main.js)"', server.http.get("/").text)
    assert "immutable" in server.http.get(script).headers["cache-control"]
    for path in ("/", "/sw.js", "/web/app.js", "/v/older/web/app.js", script + ".missing"):
        assert server.http.get(path).headers["cache-control"] == "no-cache"
    same = {"if-none-match": server.http.get("/web/app.js").headers["etag"]}
    assert server.http.get("/web/app.js", headers=same).status_code == 304
