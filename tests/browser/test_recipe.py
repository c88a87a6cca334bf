"""The recipes in docs/hosts/hosting.md, as they stand there, played through on loopback."""

import os
import re
import shlex
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.callers import until
from tests.support.games import command, thorough
from tests.support.manual import read, texts_in
from tests.support.server import ServerProcess

PAGE = "docs/hosts/hosting.md"
# Its own certificate, and no port but the one.
ON_LOOPBACK = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""


@contextmanager
def caddy(folder, site):
    if not shutil.which("caddy"):
        pytest.skip("this needs caddy")
    (folder / "Caddyfile").write_text(ON_LOOPBACK + site)
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with (
        (folder / "caddy.log").open("w") as log,
        subprocess.Popen(["caddy", "run"], cwd=folder, env=os.environ | homes, stderr=log) as proxy,
    ):
        try:
            until(lambda: "certificate obtained" in (folder / "caddy.log").read_text())
            yield
        finally:
            proxy.kill()


@contextmanager
def nginx(folder, port, location):
    if not (program := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        pytest.skip("this needs nginx")
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    spools = "".join(f"{kind}_temp_path spool;" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {spools} server {{ listen 127.0.0.1:{port}; {location} }} }}"
    )
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            until((folder / "nginx.pid").exists)
            yield
        finally:
            proxy.kill()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.mark.integration
def test_a_game_behind_nginx(visit, tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}/games/"
    (location,) = texts_in(PAGE, "nginx")
    server = ServerProcess(tmp_path, flags=["--public-url", url])
    with server, nginx(tmp_path, port, location.replace(":8000", f":{server.port}")):
        player = visit(server)
        player.page.goto(url)
        player.press(".box.klunker .play")
        player.take_turn()
        assert player.page.url.startswith(f"{url}t/")


@pytest.mark.integration
@pytest.mark.parametrize(("block", "path"), [thorough(0, "/"), (1, "/games/")])
def test_a_closed_server_behind_caddy(visit, tmp_path, block, path):
    host = f"localhost:{free_port()}"
    url = f"https://{host}{path}"
    unit = re.search("ExecStart=(.*)", read(PAGE))[1].replace("https://example.org/", url)
    flags = shlex.split(unit)[2:]
    server = ServerProcess(tmp_path, flags=flags)
    site = texts_in(PAGE, "caddy")[block].replace("example.org", host)
    with server, caddy(tmp_path, site.replace(":8000", f":{server.port}")):
        laptop, phone = (visit(server, ignore_https_errors=True) for _ in range(2))
        laptop.page.goto(url.rstrip("/"))
        expect(laptop.page.locator("h1")).to_contain_text("invited people only")
        invite = "players", "invite", "--database", server.database
        laptop.page.goto(command(*invite).stdout.strip())
        laptop.page.get_by_label("Your name").fill("Kim")
        laptop.button("Join")
        laptop.press(".box.klunker .play")
        laptop.take_turn()
        (cookie,) = laptop.context.cookies()
        assert (cookie["secure"], cookie["httpOnly"], cookie["path"]) == (True, True, f"{path}api")
        laptop.page.goto(f"{url}me")
        laptop.button("Add a device")
        phone.page.goto(laptop.page.get_by_label("Link for the new device").input_value())
        phone.button("Yes, that is me")
        phone.press(".table-row a")
        assert (phone.phase(), phone.page.url.startswith(f"{url}t/")) == ("safes", True)
        manifest = phone.context.new_cdp_session(phone.page).send("Page.getAppManifest")
        assert manifest["manifest"]["startUrl"] == url


@pytest.mark.integration
def test_friends_come_by_one_link_through_a_tunnel(visit, tmp_path):
    """Caddy stands in for it. As Cloudflare does, it adds to the caller's own `X-Forwarded-For`."""
    host = f"localhost:{free_port()}"
    line = re.search(r"^bricabrac serve (.*) https://\S+ts.net/$", read(PAGE), re.M)[1]
    server = ServerProcess(tmp_path, flags=[*line.split(), f"https://{host}/"])
    forwarding = 'header_up X-Forwarded-For "{header.X-Forwarded-For},203.0.113.1"'
    with (
        server,
        caddy(tmp_path, f"{host} {{\nreverse_proxy :{server.port} {{\n{forwarding}\n}}\n}}"),
    ):
        laptop, phone = (visit(server, ignore_https_errors=True) for _ in range(2))
        laptop.page.goto(re.search(r"https://\S+join#\w+", server.log.read_text())[0])
        laptop.page.get_by_label("Your name").fill("Kim")
        laptop.button("Join")
        laptop.press(laptop.page.locator(".box.klunker").get_by_role("button", name="With friends"))
        laptop.button("Open a table")
        phone.page.goto(laptop.page.get_by_label("Invitation link").input_value())
        phone.page.get_by_label("Your name").fill("Lou")
        phone.button("Take a seat")
        expect(laptop.page.locator(".places")).to_contain_text("Lou")
        assert ("#" in phone.page.url, phone.context.cookies()[0]["secure"]) == (False, True)

        def guess(n):
            forged = {"x-forwarded-for": f"198.51.100.{n}"}
            return phone.context.request.get(
                f"https://{host}/api/codes/AAAAA", headers=forged
            ).status

        assert [guess(n) for n in range(30)][::29] == [404, 429]
