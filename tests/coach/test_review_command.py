import json
import re
import shlex

import pytest

from bricabrac import lab
from tests.support.games import RECORDS, SHORT, command, stored

SAMPLE = RECORDS / "fundstuecke-standard-4p.json"
QUICK = "--simulations", 400, "--seed", 1


def answer(*arguments, **options):
    result = command("review", *arguments, **options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout) if "--json" in arguments else " ".join(result.stdout.split())


def test_a_game_is_told_by_name_from_its_moment_on_and_with_no_ledger():
    name, search = stored(SAMPLE.name)["players"][0], ("--simulations", 3000, "--seed", 1)
    review = answer(SAMPLE, "--seat", 0, *search, "--json")
    decisions, text = review["decisions"], answer(SAMPLE, "--player", name, *search)
    assert all(0 <= d["loss"] <= 1 and d["line"] and d["played"] and d["best"] for d in decisions)
    assert f"accuracy {review['accuracy']} of 100, in {len(decisions)} decisions" in text
    reasons = [decision["why"] for decision in decisions if decision["mistake"]]
    assert reasons
    assert all(said in text for said in [review["takeaway"], *reasons])
    assert f"{name}'s" in review["takeaway"]
    assert int(re.search(r"line (\d+)", text)[1]) == decisions[review["moment"]["place"]]["line"]
    assert re.search(r"a mistake, -\d+% win chance", text)
    assert review["account"]["start"] == 25
    assert "fair share" not in text


def test_a_game_with_no_decision_has_no_accuracy(tmp_path):
    record = stored(SAMPLE.name)
    (tmp_path / "cut.json").write_text(json.dumps(record | {"log": record["log"][:5]}))
    assert answer(tmp_path / "cut.json", "--seat", 0, "--json")["accuracy"] is None
    assert "made no decision" in answer(tmp_path / "cut.json", "--seat", 0)


def test_a_folder_is_the_sum_of_its_games_on_any_number_of_cores(tmp_path):
    bots, folder = ["random", "random", "easy"], tmp_path / "my games"
    lab.simulate("fundstuecke", bots, 3, SHORT["fundstuecke"], seed=1, records=folder)
    (folder / "notes.txt").write_text("not a record")
    (folder / "without.json").write_text(SAMPLE.read_text("utf-8"), "utf-8")
    line = folder.name, "--player", "random", *QUICK
    found = answer(*line, "--workers", 1, "--json", cwd=tmp_path)
    assert found == answer(*line, "--workers", 2, "--json", cwd=tmp_path)
    assert (found["games"], found["seats"], found["skipped"]) == (3, 6, 1)
    assert found["phases"].keys() <= {"picks", "thief", "vehicles"}
    assert sum(found["themes"].values()) == pytest.approx(sum(found["phases"].values()), abs=1e-3)
    losses = [each["loss"] for each in found["worst"]]
    assert (len(losses), losses) == (10, sorted(losses, reverse=True))

    text = command("review", *line, cwd=tmp_path).stdout
    commands = re.findall("^  bricabrac review (.*)", text, re.M)
    worst, pasted = found["worst"][0], shlex.split(commands[0])
    verdict = answer(*pasted, "--json", cwd=tmp_path)
    assert (len(commands), verdict["line"], verdict["loss"]) == (10, worst["line"], worst["loss"])
    position = answer(*pasted, cwd=tmp_path)
    assert "random (you)" in position
    listed = re.search(r"^Round .*?(?=^  bricabrac)", text, re.M | re.S)[0]
    assert "Played: " in listed
    assert " ".join(listed.split()) in position


@pytest.mark.parametrize(
    ("files", "line", "cause"),
    [
        ([], ". --player A", "has no records"),
        (["a"], ". --player Z", 'It has "A", "B", "C".'),
        (["a"], "a.json --player Z", 'It has "A", "B", "C".'),
        (["a"], "a.json --player A", "has the seats 0, 2"),
        (["a"], "a.json --player B --seat 1", "either --seat"),
        (["a"], "a.json --seat 1 --line 1", "no decision at line 1"),
        (["a"], ". --seat 0", "give --player"),
        (["a", "broken"], ". --player A", "broken.json"),
        (["a", "klunker"], ". --player A", "Give each game its own folder"),
    ],
)
def test_what_cannot_be_reviewed_is_named(tmp_path, files, line, cause):
    records = {
        "a": stored(SAMPLE.name) | {"players": [*"ABAC"]},
        "klunker": stored("klunker-standard-3p.json"),
        "broken": {"name": "no record"},
    }
    for name in files:
        (tmp_path / f"{name}.json").write_text(json.dumps(records[name]))
    result = command("review", *line.split(), cwd=tmp_path)
    assert (result.returncode, "Traceback" in result.stderr) == (2, False)
    assert cause in result.stderr
