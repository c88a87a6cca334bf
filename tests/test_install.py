"""The package as users get it: away from the checkout, with no tools on the path."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.callers import play_out, until
from tests.support.games import ROOT, thorough
from tests.support.server import ServerProcess

PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


def wheel(folder):
    subprocess.run([*PIP, "wheel", *OFFLINE, "-w", folder, ROOT], check=True)
    return str(next(folder.glob("*.whl")))


def git_url(folder):
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    shutil.copytree(ROOT / "src", folder / "src")
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
        subprocess.run([*git, *step], check=True)
    return f"git+{folder.as_uri()}"


@pytest.mark.integration
@pytest.mark.parametrize("source", [wheel, thorough(git_url)])
def test_an_installed_copy_serves_a_playable_game(tmp_path, source):
    (built := tmp_path / "built").mkdir()
    site = tmp_path / "site"
    subprocess.run([*PIP, "install", *OFFLINE, "--target", site, source(built)], check=True)
    (site / "bricabrac" / "web" / "installed.json").write_text("[]")
    server = ServerProcess(tmp_path / "elsewhere", command=[site / "bin" / "bricabrac"])
    server.env |= {
        "PYTHONPATH": str(site),
        "PATH": os.devnull,
    }
    if source is wheel:  # a first start, too
        server.env["BRICABRAC_CACHE"] = str(tmp_path / "cache")
    server.start(ready=False)
    try:
        page = server.http.get("/").text
        if source is wheel:
            until(lambda: server.health()["status"] == "compiling")
            assert "Compiling" in server.log.read_text()
        assert server.http.get("/web/installed.json").text == "[]"
        for file in [
            *re.findall(r'"([\w/]*web/.*?)"', page),
            "web/vendor/fraunces.woff2",
            "web/vendor/preact.js",
            "web/locales/de.json",
        ]:
            assert server.http.get(f"/{file}").status_code == 200
        assert play_out([server.open("klunker", ["human", "normal", "easy"])])["view"]["winners"]
    finally:
        server.kill()
