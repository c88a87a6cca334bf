"""Tables that have a saved edition, and the editions that a club counts."""

from tests.support.people import Club, Person, ok

RULES = {"base": "standard", "name": "our box", "hand_size": 5}


def save(person, club=None):
    return person.post("/editions", game="klunker", edition=RULES, club=club)["id"]


def change(person, id, club=None, **rules):
    body = {"game": "klunker", "edition": RULES | rules, "club": club}
    return person.call(
        "PUT", f"/editions/{id}", version=person.get(f"/editions/{id}")["version"], **body
    )


def choose(club, *counted, first=None):
    return club.organiser.call("PUT", f"{club.path}/editions/klunker", counted=counted, first=first)


def test_a_waiting_room_and_a_rematch_get_the_edition_as_it_is_saved(server):
    kim = Person(server)
    id = save(kim)
    waiting, begun = kim.open(edition=id), kim.open(seats=["human", "easy", "easy"], edition=id)
    ok(change(kim.another_device(), id, hand_size=3))
    assert waiting.state()["edition"]["hand_size"] == 3
    assert begun.state()["view"]["edition"]["hand_size"] == 5
    ok(begun.call("POST", "/abandon"))
    rematch = kim.seat_at(ok(begun.call("POST", "/rematch"))["table"])
    assert rematch.state()["view"]["edition"]["hand_size"] == 3
    assert (
        kim.call(
            "POST", "/tables", game="fundstuecke", name="K", seats=["human"] * 3, edition=id
        ).status_code
        == 422
    )


def test_an_organiser_chooses_what_counts_and_counted_games_stay_counted(server):
    club = Club(server, "Ada", "Ben")
    ada, ben = club.people
    id = save(ben, club.id)
    club.result(ada, ben)
    waiting, running = ben.open(club=club.id, edition=id), club.table()[0]
    assert waiting.state()["unrated"] == "house_rules"
    assert choose(club, save(ada)).status_code == 422
    ok(choose(club, id, first=id))
    assert [seat.state()["unrated"] for seat in (waiting, running)] == [None, None]
    assert club.result(ben, ada)[0].state()["view"]["edition"]["name"] == "our box"
    assert club.result(ben, ada, edition="standard")[0].state()["unrated"] == "not_chosen"
    club.result(ben, ada, edition=RULES | {"name": "the same from a file"})
    assert club.standings(6)["Ada"]["games"] == 3
    assert change(ben, id, club.id, hand_size=9).status_code == 403
    ok(ada.call("DELETE", f"/editions/{id}"))
    assert ada.get(club.path)["editions"] == {"klunker": {"counted": [], "first": None}}
    assert club.standings(6)["Ada"]["games"] == 3


def test_an_organiser_who_saves_a_members_edition_for_themselves_gets_a_copy(server):
    club = Club(server, "Ada", "Ben")
    ada, ben = club.people
    id = save(ben, club.id)
    copy = ok(change(ada, id, hand_size=4))
    assert (copy["id"] == id, copy["club"], copy["edition"]["hand_size"]) == (False, None, 4)
    kept = ben.get(f"/editions/{id}")
    assert (kept["club"], kept["can_change"], kept["edition"]["hand_size"]) == (club.id, True, 5)
