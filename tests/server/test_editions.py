import base64
import io
import json
import zipfile

from tests.support.games import command
from tests.support.people import Club, Person, ok
from tests.support.server import Server, ServerProcess

FIVE = {"base": "standard", "name": "five", "hand_size": 5}


def body(edition=FIVE, **more):
    return {"game": "klunker", "edition": edition, **more}


def names_of(person):
    return [saved["edition"]["name"] for saved in person.get("/editions")["saved"]]


def test_an_edition_is_kept_for_its_player_or_club(tmp_path, database):
    with Server(tmp_path, database) as server:
        club = Club(server, "Org", "Ada", "Ben")
        organiser, ada, ben = club.people
        own = ada.post("/editions", **body())
        shared = ada.post("/editions", **body(FIVE | {"name": "ours"}, club=club.id))
        server.kill()
        server.start()
        assert (names_of(ada.another_device()), names_of(ben)) == (["five", "ours"], ["ours"])
        assert ben.get(f"/editions/{own['id']}") == own | {"can_change": False}
        assert ben.open(edition=own["edition"]).state()["edition"]["hand_size"] == 5
        archive = zipfile.ZipFile(io.BytesIO(ada.call("GET", "/me/archive").content))
        assert json.loads(archive.read("player.json"))["editions"] == [own, shared]
        ok(ada.call("DELETE", "/me"))
        assert ben.call("GET", f"/editions/{own['id']}").status_code == 404
        assert organiser.get(f"/editions/{shared['id']}")["can_change"]
        for person in ben, organiser:
            ok(person.call("DELETE", f"{club.path}/members/{person.id}"))
        assert ben.call("GET", f"/editions/{shared['id']}").status_code == 404


def test_a_change_from_another_device_is_not_overwritten(server):
    kim = Person(server)
    path = f"/editions/{kim.post('/editions', **body())['id']}"
    four, three = (body(FIVE | {"hand_size": n}, version=1) for n in (4, 3))
    statuses = [kim.call("PUT", path, **each).status_code for each in (four, four, three)]
    assert statuses == [200, 200, 409]
    assert kim.get(path)["edition"]["hand_size"] == 4


def test_two_players_who_become_one_keep_the_editions_of_both(server):
    phone, laptop = Person(server), Person(server)
    phone.post("/editions", **body())
    laptop.post("/editions", **body(FIVE | {"name": "other"}))
    phone.post("/me", key=laptop.post("/me/devices")["key"], bring=True)
    assert names_of(phone) == ["five", "other"]


def test_a_shelf_has_a_limit(server):
    kim = Person(server)
    assert [kim.call("POST", "/editions", **body()).status_code for _ in range(51)][-2:] == [
        201,
        409,
    ]


def test_problems_of_files_come_as_phrases(server):
    kim, file = Person(server), b'base = "standard"\nhand_size = 0\nstock = "when_empty"'
    packed = base64.b64encode(file).decode()
    faults = kim.post("/editions/check", game="klunker", edition_file=packed)["faults"]
    assert [(each["where"], each["cause"]["say"]) for each in faults] == [
        ("hand_size", "file.number"),
        ("stock, passing", "klunker.conflict.endless"),
    ]
    unreadable = base64.b64encode(b"a = b").decode()
    (found,) = kim.post("/editions/check", game="klunker", edition_file=unreadable)["faults"]
    assert found["say"] == "file.not_toml"
    record = {
        "format": 1,
        "game": "klunker",
        "edition": FIVE,
        "players": [*"ABC"],
        "log": ["1 done"],
    }
    for answer in (
        kim.open().call("PATCH", edition={"base": "standard", "hand_size": 0}),
        *(kim.http.post("/api/records", content=text) for text in ("{", "[]", json.dumps(record))),
    ):
        assert answer.status_code == 422
        assert "error.invalid" not in json.dumps(answer.json()["phrase"])  # which is English only


def test_a_number_that_python_cannot_read_is_a_listed_problem(server):
    packed = base64.b64encode(b"hand_size=" + b"9" * 6000).decode()
    found = Person(server).post("/editions/check", game="klunker", edition_file=packed)
    cause = {"say": "file.huge_number"}
    assert found["faults"] == [{"say": "file.at", "where": "'hand_size'", "cause": cause}]


def test_a_trial_tells_what_changes_even_where_its_base_seats_fewer(server):
    found = Person(server).post("/editions/trial", **body(FIVE | {"max_players": 6}, players=6))
    changes = {change["subject"]["say"]: change for change in found["changes"]}
    assert changes["measure.rounds"]["was"] < changes["measure.rounds"]["now"]
    assert "klunker.measure.sets_of" not in changes  # which only follow the sum of all kinds


def test_the_hosts_editions_are_offered_to_everyone(tmp_path):
    (file := tmp_path / "box.toml").write_text(
        'game = "Fundstücke"\nbase = "2012"\nname = "My Box"', "utf-8"
    )
    with ServerProcess(tmp_path, flags=["--edition", file]) as server:
        (offered,) = server.http.get("/api/editions").json()["offered"]
        state = server.open("fundstuecke", edition="my box").state()
        assert (state["edition"], offered["reveal"]) == (offered, "every_round")
    twice = command("serve", "--no-browser", "--port", 0, *["--edition", file] * 2)
    assert (twice.returncode, "the name 'My Box' is taken" in twice.stderr) == (2, True)
