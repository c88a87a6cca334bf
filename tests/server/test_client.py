import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import bricabrac
from bricabrac.engine.retracing import view_from
from bricabrac.engine.view import sight_of
from bricabrac.games.registry import GAMES
from tests.support.callers import until
from tests.support.games import COLLECTOR, SHORT, positions
from tests.support.server import ServerProcess


def link_to(caller, private=False):
    return f"{caller.server.url}/t/{caller.table}" + f"#seat={caller.token}" * private


@pytest.mark.parametrize(("players", "edition"), [(3, 0), (5, 1)])
def test_a_view_is_made_again_from_its_json_down_to_the_byte(game, players, edition):
    book = GAMES[game]
    table = bricabrac.new_game(game, players, book.edition.built_in_names()[edition], seed=2)
    for count, _ in enumerate(positions(table, "easy")):
        view = table.view([*range(players), None][count % (players + 1)])
        again = view_from(book, json.loads(json.dumps(view.to_dict())))
        assert type(again) is type(view)
        assert sight_of(again).known.tobytes() == sight_of(view).known.tobytes()
        assert sight_of(again).steps.tolist() == sight_of(view).steps.tolist()
    with pytest.raises(bricabrac.BricabracError, match="does not fit the rules"):
        view_from(book, view.to_dict() | {"round": 99})


def test_a_searching_bot_plays_the_seat_of_a_private_link(server, game):
    me = server.open(game, ["human", "easy", "easy"], edition=SHORT[game], auto_forced=True)
    view = bricabrac.visit(link_to(me, private=True), "hard:10")
    assert view.to_dict() == me.state()["view"]
    assert view.winners


def test_a_visitor_outlasts_a_restart(tmp_path):
    class Saboteur:
        turns = 0

        def choose(self, view):
            self.turns += 1
            if self.turns == 5:
                server.kill()
            return view.legal_moves[-1]

    with ServerProcess(tmp_path) as server, ThreadPoolExecutor(1) as thread:
        me = server.open(seats=["human", "easy", "easy"], edition=SHORT["klunker"])
        playing = thread.submit(bricabrac.visit, link_to(me, private=True), Saboteur())
        until(lambda: server.process.poll() is not None)
        server.start()
        assert playing.result(60).phase == "over"


def test_what_goes_wrong_is_named(server):
    def cause(*arguments):
        with pytest.raises(bricabrac.BricabracError) as error:
            bricabrac.visit(*arguments)
        return str(error.value)

    waiting, full = server.open("fundstuecke"), server.open(seats=["human", "easy", "easy"])
    assert "not a table's link" in cause(server.url, "easy")
    assert "no such table" in cause(f"{server.url}/t/none", "easy")
    assert "is full" in cause(link_to(full), "easy")
    assert "plays klunker" in cause(link_to(waiting), COLLECTOR)
    assert "plays klunker" in cause(link_to(waiting), bot := bricabrac.make_bot(COLLECTOR))
    assert "an object with choose" in cause(link_to(waiting), type(bot))
    assert waiting.state()["players"].count(None) == 2
    cheat = type("Cheat", (), {"choose": lambda *_: "buy 5"})()
    said = cause(link_to(full, private=True), cheat, "Rex")
    assert "the bot Rex played the illegal move 'buy 5'" in said
    assert said.endswith(link_to(full, private=True))
