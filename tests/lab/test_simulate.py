import csv
import json
import signal
import sys

import numpy as np
import pytest

import bricabrac
from bricabrac import lab
from tests.support.callers import until
from tests.support.games import COLLECTOR, command, integration, interruptible

BOTS = ["hard:30", "normal", "easy", "random"]


def outcome(results):
    return results.to_dict() | {"seconds": 0}


@pytest.mark.parametrize(
    "bots", [BOTS, integration([COLLECTOR, "easy", "random"])], ids=["built-in", "own"]
)
def test_one_seed_gives_one_result_whatever_the_workers(bots):
    one, three, other = (
        outcome(lab.simulate("klunker", bots, 90, seed=s, workers=w))
        for s, w in ((1, 1), (1, 3), (2, 1))
    )
    assert one == three
    assert one["bots"] != other["bots"]
    assert one["bots"][0]["win_rate"] > one["bots"][-1]["win_rate"]


def test_the_figures_are_those_of_the_exported_games(tmp_path, game):
    run = lab.simulate(
        game, BOTS, 158, seed=3, csv=tmp_path / "games.csv", records=tmp_path / "all"
    ).to_dict()
    games = [bricabrac.load_game(file) for file in sorted((tmp_path / "all").iterdir())]
    assert run["games"] == len(games) == 160
    assert run["decisions"] == sum(line[0] != "*" for table in games for line in table.log)
    assert games[0].log[:8] == games[3].log[:8] != games[4].log[:8]
    for bot in run["bots"]:
        seats = [table.record()["players"].index(bot["name"]) for table in games]
        wins = np.array(
            [(s in t.winners) / len(t.winners) for s, t in zip(seats, games, strict=True)]
        )
        by_seed = wins.reshape(-1, 4).mean(axis=1)
        assert sorted(seats[:4]) == [0, 1, 2, 3]
        assert bot["win_rate"] == pytest.approx(wins.mean())
        if wins.any():
            assert bot["interval"][1] == pytest.approx(
                wins.mean() + 1.96 * by_seed.std(ddof=1) / 40**0.5, abs=1e-4
            )
    rows = list(csv.DictReader((tmp_path / "games.csv").read_text("utf-8-sig").splitlines()))
    assert [int(row["score_2"]) for row in rows] == [table.scores[2] for table in games]
    measured = {(row["topic"], row["label"]): row["value"] for row in run["measures"]}
    word, topic = {"klunker": (" buy ", "Purchases"), "fundstuecke": (" steal ", "Thefts")}[game]
    counted = sum(v for (t, label), v in measured.items() if t == topic and "thief" not in label)
    assert counted == pytest.approx(
        sum(word in line for table in games for line in table.log) / 160
    )


@pytest.mark.parametrize(
    ("bots", "seeds"),
    [
        (["normal", "Normal ", "normal", "normal"], [1, 2, 3, 4, 5, 6, 7, 8]),
        ([COLLECTOR] * 4, [1, 2, 3, 4, 5, 6, 7, 8]),
        (["normal", COLLECTOR] * 2, [1, 1, 2, 2, 3, 3, 4, 4]),
        (["normal", "easy"] * 2, [1, 1, 2, 2, 3, 3, 4, 4]),
        (["normal", "normal", "normal", COLLECTOR], [1, 1, 1, 1, 2, 2, 2, 2]),
    ],
)
def test_equal_bots_play_different_games(tmp_path, bots, seeds):
    table = tmp_path / "games.csv"
    lab.simulate("klunker", bots, 8, seed=1, workers=1, csv=table, records=tmp_path)
    logs = [tuple(bricabrac.load_game(file).log) for file in sorted(tmp_path.glob("*.json"))]
    starts = [*dict.fromkeys(log[:28] for log in logs)]
    assert len(set(logs)) == 8
    assert [starts.index(log[:28]) + 1 for log in logs] == seeds
    assert [int(row["deal"]) for row in csv.DictReader(table.read_text().splitlines())] == seeds


def test_a_comparison_finds_real_differences_and_invents_none(game):
    other = {"klunker": "1999", "fundstuecke": "2012"}[game]
    same, changed = (
        lab.simulate(game, ["normal"] * 4, 2000, ["standard", e], 1).differences()
        for e in ("standard", other)
    )
    assert same
    assert not [row for row in same if row["real"]]
    assert [row for row in changed if row["real"]]


def test_few_games_get_no_interval_and_no_verdict():
    def run(games):
        return lab.simulate("klunker", ["easy", "normal", "normal"], games, ["standard", "1999"], 1)

    few, more = run(87), run(297)
    assert {row["interval"] for row in [*few.measures(), *few.differences()]} == {None}
    assert all(row["interval"] for row in more.measures())
    assert [any(row["real"] for row in r.differences()) for r in (more, run(300))] == [False, True]
    for name in ("simulate", "rank"):
        done = command(name, "klunker", "--bots", "easy,normal,random", "--games", 9)
        assert "too few games" in done.stdout


def test_users_text_stays_text(tmp_path):
    edition = {"base": "standard", "name": "=1+1<script>$x^$"}
    results = lab.simulate("klunker", BOTS, 8, ["standard", edition], csv=tmp_path / "games.csv")
    results.write_report(tmp_path / "report.html")
    assert (tmp_path / "games.csv").read_bytes().startswith(b"\xef\xbb\xbfgame,")
    assert ",'=1+1" in (tmp_path / "games.csv").read_text()
    assert "<script>" not in (tmp_path / "report.html").read_text("utf-8")


def test_ctrl_c_reports_what_has_finished():
    def interrupt(done, _total):
        if done > 100:
            raise KeyboardInterrupt

    part = lab.simulate("klunker", ["easy"] * 3, 10**8, seed=1, progress=interrupt)
    assert part.interrupted
    assert part.measures() == lab.simulate("klunker", ["easy"] * 3, part.games, seed=1).measures()


@pytest.mark.parametrize(
    ("body", "cause"), [("1 / 0", "ZeroDivisionError"), ("'buy 9'", "illegal move 'buy 9'")]
)
def test_a_failing_bot_is_named_with_the_record_that_shows_it(tmp_path, body, cause):
    (tmp_path / "bad.py").write_text(
        f"class Bad:\n    def choose(self, view):\n        return {body}\n"
    )
    result = command(
        "simulate", "klunker", "--bots", "easy,bad.py:Bad,easy", "--games", 6, cwd=tmp_path
    )
    assert result.returncode == 2
    assert all(part in result.stderr for part in ("bad.py:Bad", cause, "bot-fault-1.json"))
    assert bricabrac.load_game(tmp_path / "bot-fault-1.json").to_move == [1]


@pytest.mark.parametrize("workers", ["1", "2"])
def test_ctrl_c_stops_a_bot_that_hangs(tmp_path, workers):
    hang = "open('begun', 'w'); __import__('time').sleep(600)"
    (tmp_path / "slow.py").write_text(f"class Slow:\n    def choose(self, view): {hang}\n")
    line = [
        "simulate",
        "klunker",
        "--bots",
        "slow.py:Slow,easy,easy",
        "--json",
        "--workers",
        workers,
    ]
    with interruptible(*line, cwd=tmp_path) as run:
        until((tmp_path / "begun").exists)
        run.send_signal(signal.SIGINT)
        assert json.loads(run.communicate(timeout=60)[0])["interrupted"]


def test_the_command_prints_json():
    run = json.loads(
        command(
            "simulate", "fundstuecke", "--bots", "normal,random,random", "--games", 30, "--json"
        ).stdout
    )
    assert [bot["name"] for bot in run["bots"]] == ["normal", "random", "random"]
    assert run["seconds"] > 0


@pytest.mark.parametrize(
    ("module", "extra", "use"),
    [
        ("matplotlib", "lab", lambda: lab.simulate("klunker", BOTS, 4).write_report("x.html")),
        ("distributed", "dask", lambda: lab.simulate("klunker", BOTS, 4, scheduler="127.0.0.1:1")),
        ("pettingzoo", "pettingzoo", lambda: __import__("bricabrac.pettingzoo")),
        ("pyspiel", "openspiel", lambda: __import__("bricabrac.openspiel")),
    ],
)
def test_a_missing_extra_gets_its_install_command(monkeypatch, module, extra, use):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(
        sys.modules, f"bricabrac.{extra}", raising=False
    ) if extra != "lab" else None
    with pytest.raises(
        (ImportError, bricabrac.BricabracError), match=rf'pip install "\.\[{extra}\]"'
    ):
        use()
