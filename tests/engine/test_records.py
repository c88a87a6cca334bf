import json
import zipfile

import pytest

import bricabrac
from tests.support.games import EXPECTED, RECORDS, stored

SAMPLE = "klunker-standard-3p.json"


@pytest.mark.parametrize("name", EXPECTED)
def test_a_released_record_replays_to_its_result(name):
    game = bricabrac.load_game(RECORDS / name)
    assert {
        "scores": game.scores,
        "winners": game.winners,
        "rounds": game.view(None).round,
    } == EXPECTED[name]
    assert game.record() == stored(name)


@pytest.mark.parametrize("case", stored("refused.json"), ids=lambda case: case["why"])
def test_a_refused_step_changes_nothing(case):
    record = stored(case["record"])
    record["log"] = record["log"][: case["after"]]
    game, (seat, move) = bricabrac.load_game(record), case["step"].split(" ", 1)
    with pytest.raises(bricabrac.IllegalMoveError):
        game.play(int(seat), move)
    assert game.log == record["log"]
    with pytest.raises(bricabrac.RecordError, match=f"log line {case['after'] + 1}"):
        bricabrac.load_game(record | {"log": [*record["log"], case["step"]]})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "format 2"),
        ({"game": "chess"}, "no game 'chess'"),
        ({"players": ["A"]}, "3 to 5 players"),
        ({"edition": {"base": "standard", "jokers": 2}}, "jokers"),
        ({"log": ["* bank ring", 7]}, "log line 2"),
        ({"log": ["* bank ?"]}, "cannot be drawn"),
    ],
)
def test_a_damaged_record_names_the_cause(change, cause):
    with pytest.raises(bricabrac.RecordError, match=cause):
        bricabrac.load_game(stored(SAMPLE) | change)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 200_000, "nested"),
        (" " * 2_100_000, "limit"),
        ('{\n"format": 1,\n', "line 3"),
        ("[]", "object"),
        ("9" * 5000, "digits"),
    ],
    ids=["deep", "large", "cut", "list", "number"],
)
def test_a_file_that_is_no_record(tmp_path, text, cause):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(bricabrac.RecordError, match=rf"bad\.json.*{cause}"):
        bricabrac.load_game(tmp_path / "bad.json")


def test_a_download_of_all_games_must_be_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "bricabrac.zip", "w") as archive:
        archive.write(RECORDS / SAMPLE, f"games/{SAMPLE}")
    with pytest.raises(bricabrac.RecordError, match=r"zip archive.* Unpack"):
        bricabrac.load_game(tmp_path / "bricabrac.zip")


def test_an_unfinished_game_goes_on_and_unknown_keys_are_ignored(tmp_path):
    record = stored(SAMPLE)
    game = bricabrac.load_game(record | {"log": record["log"][:5], "date": "today"}, seed=1)
    assert game.log[:5] == record["log"][:5]
    assert game.to_move == [0]
    game.save(tmp_path / "game.json")
    text = (tmp_path / "game.json").read_text("utf-8")
    assert json.loads(text) == game.record()
    assert f'\n    "{game.log[0]}",\n' in text


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (file := tmp_path / "game.json").write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        bricabrac.new_game("klunker", 3).save(file)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("game.json", "old")]
