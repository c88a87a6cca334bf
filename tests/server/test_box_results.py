"""Games that a club has played at a real table, and its results as files."""

import csv
import io
import json
import zipfile

import pytest

from tests.support.games import command
from tests.support.people import Club, Person, ok
from tests.support.server import Server


def result(game="klunker", **scores):
    """Each is a person and a score, or for a guest only the score."""
    seats = [
        {"name": name, "score": it} if type(it) is int else {"player": it[0].id, "score": it[1]}
        for name, it in scores.items()
    ]
    return {"game": game, "seats": seats}


def test_a_result_is_entered_corrected_and_deleted_and_the_ratings_follow(tmp_path, database):
    with Server(tmp_path, database) as server:
        club = Club(server, "Ada", "Ben", "Cleo")
        ada, ben, cleo = club.people

        def standings(seats):
            """They must equal a rebuild, the changes in the results too."""
            ranks, page = club.standings(seats), ada.get(club.path)
            assert command("players", "rate", "--database", database).returncode == 0
            assert ada.get(club.path) == page
            return {name: (rank["games"], rank["wins"]) for name, rank in ranks.items()}, ranks

        scores = result(a=(ada, 7), b=(ben, 12), Gus=9)
        path = f"{club.path}/results/{ben.post(f'{club.path}/results', **scores)['result']}"
        server.clock.advance(seconds=60)
        club.result(ben, cleo)
        counts, ranks = standings(4)
        assert counts == {"Ada": (1, 0), "Ben": (2, 1), "Cleo": (1, 1)}
        (row,) = ada.overview()["past"]
        assert (row["box"]["by"], row["box"]["own"], row["held"]) == ("Ben", False, [0])
        assert [(s["name"], s["place"]) for s in row["seats"]] == [
            ("Ada", 3),
            ("Ben", 1),
            ("Gus", 2),
        ]

        ok(ada.call("PUT", path, **result(a=(ada, 12), b=(ben, 7), Gus=13)))
        assert ben.call("PUT", path, corrections=0, **scores).status_code == 409
        counts, corrected = standings(4)
        assert counts == {"Ada": (1, 0), "Ben": (2, 0), "Cleo": (1, 1)}  # the guest won
        assert corrected["Ada"]["rating"] > 1000 > ranks["Ada"]["rating"]
        assert corrected["Cleo"]["rating"] != ranks["Cleo"]["rating"]
        assert (
            command("tables", "list", "--status", "damaged", "--database", database).stdout.count(
                "\n"
            )
            == 1
        )

        ok(ben.call("DELETE", path))
        assert standings(2)[0] == {"Ben": (1, 0), "Cleo": (1, 1)}


def test_a_result_that_cannot_be_is_refused_with_its_cause(server):
    club, outsider = Club(server, "Ada", "Ben"), Person(server)
    ada, ben = club.people
    for scores, cause in (
        (result(a=(ada, 1)), "2 to 6"),
        (result(a=(ada, 1), b=(ada, 2)), "only one score"),
        (result(a=(ada, 1), b=(outsider, 2)), "member"),
        (result(Gus=1, Hal=2), "At least one member"),
        (result(a=(ada, -1), b=(ben, 2)), "greater than or equal to 0"),
        (result("chess", a=(ada, 1), b=(ben, 2)), "chess"),
        ({"game": "klunker", "seats": [{"score": 1}] * 2}, "either"),
    ):
        answer = ada.call("POST", f"{club.path}/results", **scores)
        assert (answer.status_code, cause in answer.json()["detail"]) == (422, True), answer.text
    assert ada.get(club.path)["results"] == []
    online = club.result(ada, ben)[0].table
    assert ada.call("DELETE", f"{club.path}/results/{online}").status_code == 404


def test_a_download_has_the_results_and_a_deleted_player_leaves_no_name(server):
    club = Club(server, "Ada", "Xaverine")
    ada, xaverine = club.people
    scores = result(a=(ada, 7), x=(xaverine, 12), Gus=9)
    id = xaverine.post(f"{club.path}/results", **scores)["result"]
    with zipfile.ZipFile(io.BytesIO(xaverine.call("GET", "/me/archive").content)) as archive:
        (kept,) = json.loads(archive.read("player.json"))["box_results"]
    assert kept["scores"] == [["Ada", 7], ["Xaverine", 12], ["Gus", 9]]
    rating = club.standings(2)["Ada"]["rating"]
    ok(xaverine.call("DELETE", "/me"))
    ok(ada.call("PUT", f"{club.path}/results/{id}", **scores))
    page = ada.get(club.path)
    assert ("Xaverine" in str(page), page["standings"][0]["rating"]) == (False, rating)


@pytest.mark.parametrize("separator", ",;")
def test_the_files_keep_umlauts_and_names_stay_text(server, separator):
    club = Club(server, "Jörg; =1+1", "=HYPERLINK(1)")
    joerg, formula = club.people
    joerg.post(f"{club.path}/results", **result(j=(joerg, 9), f=(formula, 3), **{"007": 5}))

    def read(name):
        data = joerg.call("GET", f"{club.path}/{name}.csv?separator={separator}").content
        assert data.startswith(b"\xef\xbb\xbf")
        return [*csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator)]

    assert [
        (row["name"], row["role"], row["score"], row["edition"]) for row in read("results")
    ] == [
        ("Jörg; =1+1", "member", "9", "box"),
        ("'007", "guest", "5", "box"),
        ("'=HYPERLINK(1)", "member", "3", "box"),
    ]
    ranks = [(row["name"], row["wins"]) for row in read("standings")]
    assert ranks == [("Jörg; =1+1", "1"), ("'=HYPERLINK(1)", "0")]
