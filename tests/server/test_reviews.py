"""A review at a table judges only what the seat's occupant chose."""

import json

import pytest
import sqlalchemy as sa

import bricabrac
from bricabrac.coach.decisions import decisions_of
from bricabrac.coach.review import Review
from bricabrac.coach.themes import LEAST_GAMES, losses_by_theme, weakness_in
from bricabrac.engine.game import match_of
from bricabrac.server.storage.database import migrate, parse_url
from tests.support.callers import play_out, until
from tests.support.games import SHORT, finished
from tests.support.people import Person, ok

SOLO = ["human", "easy", "easy"]


def review_of(caller, seat=0):
    return until(lambda: ok(caller.call("POST", f"/reviews/{seat}"))["review"], 300)


def judged(review):
    return [decision["line"] for decision in review["decisions"]]


def decided(caller, seat=0):
    """The lines at which the seat's turns with a choice begin."""
    match = match_of(bricabrac.load_game(ok(caller.call("GET", "/record"))))
    return [decision.line for decision in decisions_of(match, seat)]


def on_turn(caller):
    return until(lambda: (state := caller.state())["legal_moves"] and state)


def test_a_branch_is_judged_from_where_it_began_and_a_bot_or_an_upload_whole(server):
    game = finished(bricabrac.new_game("fundstuecke", 3, SHORT["fundstuecke"], seed=1), "random")
    upload = server.upload(json.dumps(game.record()))
    start = decided(upload)[3]
    play_out([me := upload.branch(start - 1, 0, level="easy")])
    own = review_of(me)
    assert judged(own) == decided(me)[3:]
    assert (own["left_out"], own["account"]) == (3, None)
    for caller, seat in ((me, 1), (upload, 0)):
        whole = review_of(caller, seat)
        assert (judged(whole), whole["left_out"]) == (decided(caller, seat), 0)


def test_a_turn_that_the_clock_finished_is_left_out_unless_it_is_taken_back(server):
    for takes_back in (False, True):
        me = server.open("klunker", SOLO, clock=10, edition=SHORT["klunker"])
        turn = ok(me.move(on_turn(me)["legal_moves"][0]))["turn"]
        server.wait(10.1)
        until(lambda me=me, turn=turn: me.state()["turn"] > turn)
        if takes_back:
            ok(me.call("POST", "/take-back", turn=on_turn(me)["turn"]))
        play_out([me])
        assert judged(review_of(me)) == decided(me)[0 if takes_back else 1 :]


def test_a_line_up_is_judged(server):
    me = server.open("klunker", SOLO, edition=SHORT["klunker"])
    ok(me.move(on_turn(me)["legal_moves"][0], "done"))
    state = on_turn(me)
    ok(me.call("PUT", "/plan", turn=state["turn"], moves=[state["legal_moves"][0], "pass"]))
    until(lambda: me.state()["turn"] > state["turn"])
    play_out([me])
    assert judged(review_of(me)) == decided(me)


def test_a_game_that_a_stand_in_played_has_no_accuracy(server):
    kim = Person(server)
    me = kim.open("fundstuecke", SOLO, edition=SHORT["fundstuecke"])
    ok(me.call("PUT", "/seats/0/stand-in"))
    until(lambda: server.wait(2) or me.state()["status"] == "over")
    review = review_of(me)
    assert (review["accuracy"], review["decisions"]) == (None, [])
    assert review["lesson"]["say"] == "review.lesson.no_decisions"
    assert kim.overview()["past"][0]["seats"][0]["review"]["accuracy"] is None


def test_history_finds_the_weakness_in_whole_games_alone(server, monkeypatch):
    asked, kim = [], Person(server)
    whole = kim.open("fundstuecke", SOLO)
    play_out([whole])
    play_out([branch := whole.branch(decided(whole)[2] - 1, 0, level="easy")])
    losses = losses_by_theme(Review(**review_of(whole)).decisions)
    review_of(branch)
    history = kim.get("/me/history")["fundstuecke"]
    assert (len(history["reviewed"]), history["weakness"]) == (2, None)
    monkeypatch.setattr(
        "bricabrac.server.players.history.weakness_in",
        lambda games: asked.extend(games) or weakness_in([{"ties": 0.2}] * LEAST_GAMES),
    )
    weakness = kim.get("/me/history")["fundstuecke"]["weakness"]
    assert (asked, weakness["theme"]) == ([losses], "ties")


def moves(count, by=None):
    return {"kind": "moves", "lines": ["0 move"] * count, "by": by}


def stored_as_of(revision, database, tables):
    """A database of an earlier schema. For each table's id: its entries, and seat 0's review."""
    engine = sa.create_engine(parse_url(database))
    migrate(engine, revision)
    (old := sa.MetaData()).reflect(engine)
    with engine.begin() as db:
        for id, (entries, review) in tables.items():
            db.execute(old.tables["tables"].insert().values(id=id))
            for place, entry in enumerate(entries):
                row = {"table_id": id, "position": place, "data": json.dumps(entry)}
                db.execute(old.tables["entries"].insert().values(row))
            row = {"table_id": id, "seat": 0, "data": json.dumps(review), "accuracy": 70}
            db.execute(old.tables["reviews"].insert().values(row))
    return engine


def test_the_upgrade_deletes_just_the_reviews_that_took_in_others_turns(database):
    person = {"kind": "open", "seats": [{"name": "Kim"}]}
    bot = {"kind": "arrange", "seats": [{"bot": "easy"}]}
    dealt, begun = {"kind": "start", "lines": ["* draw"]}, moves(3) | {"kind": "start"}
    kept = {
        "own": [person, dealt, moves(2), moves(2, "clock")],
        "planned": [person, dealt, moves(1, "plan"), moves(1, "forced")],
        "taken_back": [
            person, dealt, moves(1), moves(1, "clock"), {"kind": "take_back", "lines": 1}, moves(2),
        ],
        "upload": [person | {"closed": True}, begun],
        "bot": [person, bot, begun],
        "damaged": [person, {}],
    }  # fmt: skip
    deleted = {
        "branch": [person, begun],
        "stand_in": [person, dealt, moves(2, "stand_in")],
        "clock": [person, dealt, moves(1), moves(1, "clock")],
    }
    review = {"decisions": [{"line": 2, "played": ["move", "move"]}]}
    tables = {id: (entries, review) for id, entries in (kept | deleted).items()}
    engine = stored_as_of("16", database, tables | {"empty": (kept["own"], {"decisions": []})})
    migrate(engine)
    with engine.connect() as db:
        found = dict(db.execute(sa.text("SELECT table_id, accuracy FROM reviews")).all())
    engine.dispose()
    assert found == dict.fromkeys(kept, 70)


def test_the_upgrade_sums_the_themes_of_stored_reviews(database):
    decisions = [
        {"loss": 0.2, "theme": "trade", "broken": ["sets", "tidy"]},
        {"loss": 0.3, "theme": "sets"},
        {"loss": 0.1, "theme": None},
    ]
    results = {"whole": 0, "unfinished": None}
    tables = {id: ([], {"decisions": decisions, "result": end}) for id, end in results.items()}
    migrate(engine := stored_as_of("17", database, tables))
    with engine.connect() as db:
        found = dict(db.execute(sa.text("SELECT table_id, themes FROM reviews")).all())
    engine.dispose()
    assert json.loads(found["whole"]) == pytest.approx({"sets": 0.4, "tidy": 0.1})
    assert found["unfinished"] is None
