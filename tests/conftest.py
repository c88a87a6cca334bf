import gc
import os
import secrets
import subprocess
import sys
from pathlib import Path

# Before Numba loads, and for every process that the tests start.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # they would each compile the sources anew
# A third game is installed there, as another project would install it. The fork server needs tests.
os.environ["PYTHONPATH"] = (
    f"{Path(__file__).with_name('third_game')}{os.pathsep}{Path(__file__).parent.parent}"
)

import pytest
import sqlalchemy as sa
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from bricabrac.server.storage.database import connect
from tests.support.games import integration
from tests.support.server import UNLIMITED, Server

gc.set_threshold(50_000)  # Numba leaves so many objects that each collection is slow
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None,
    suppress_health_check=list(HealthCheck),
)  # fmt: skip
settings.load_profile("seeded")
# Or it draws on the constants of all modules loaded so far, and examples depend on earlier tests.
providers.is_local_module_file = lambda _: False

COMPILE = """
import sys
from bricabrac import lab
from bricabrac.games.registry import GAMES
from bricabrac.server.jobs.warm_up import stages_of, warm_up
for game in list(GAMES)[int(sys.argv[1]) :: 2]:
    for stage in stages_of(GAMES[game]):
        warm_up(GAMES[game], stage)
    lab.simulate(game, ["random"] * 3, 3, workers=1)
"""


def pytest_sessionstart(session):
    """Compile once, half of the games on each core, instead of in every worker and server."""
    if not hasattr(session.config, "workerinput") and not os.environ.get("NUMBA_DISABLE_JIT"):
        halves = [subprocess.Popen([sys.executable, "-c", COMPILE, half]) for half in "01"]
        assert [half.wait() for half in halves] == [0, 0]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "postgres" in item.fixturenames:
            item.add_marker("integration")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip is a failure: {report.longrepr}"
    return report


@pytest.fixture(params=["klunker", "fundstuecke"])
def game(request):
    return request.param


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("server"),
        **UNLIMITED,
    ) as running:
        yield running


@pytest.fixture
def postgres():
    """The URL of a new, empty database."""
    if not (address := os.environ.get("BRICABRAC_TEST_POSTGRES")):
        pytest.skip("set BRICABRAC_TEST_POSTGRES to a PostgreSQL URL that may create databases")
    url, name = sa.make_url(address), f"test_{secrets.token_hex(6)}"
    engine = sa.create_engine(
        url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT"
    )
    with engine.connect() as db:
        db.exec_driver_sql(f"CREATE DATABASE {name}")
        yield url.set(database=name).render_as_string(hide_password=False)
        db.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


@pytest.fixture(params=["sqlite", integration("postgres")])
def database(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres")
    return f"sqlite:///{tmp_path / 'tables.db'}"


@pytest.fixture
def engine(database):
    engine = connect(database)
    yield engine
    engine.dispose()
