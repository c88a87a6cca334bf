"""Getting onto a closed server, and back to one's player."""

import re
import shlex
import socket

from bricabrac.server import network
from tests.support.games import command
from tests.support.people import Club, Person, ok
from tests.support.server import Server, ServerProcess


def key_in(text):
    return re.search(r"join#(\w+)", text)[1]


def invitation(server, *flags):
    return key_in(command("players", "invite", "--database", server.database, *flags).stdout)


def why_not(server, key):
    answers = [
        Person(server, enter=False).call("POST", path, key=key) for path in ("/links", "/me")
    ]
    (said,) = {answer.json()["phrase"]["say"] for answer in answers}
    return said


def test_a_closed_server_prints_its_first_invitation_and_a_command_that_works(tmp_path):
    with ServerProcess(tmp_path / "my games", flags=["--closed"]) as server:
        printed = server.log.read_text()
        assert f"{server.url}/join#" in printed
        Person(server, key=key_in(printed))
        words = shlex.split(re.search(".* players invite.*", printed)[0])
        link = command(*words[words.index("players") :]).stdout
        assert link.startswith(f"{server.url}/join#")
        Person(server, key=key_in(link))
        server.kill(), server.start()
        assert "join#" not in server.log.read_text()
        server.flags += ["--public-url", "https://new.example/"]
        server.kill(), server.start()
        assert "https://new.example/join#" in server.log.read_text()


def test_an_invitation_says_why_it_does_not_work(tmp_path):
    with Server(tmp_path, closed=True) as server:
        used, old = invitation(server, "--days", 400), invitation(server, "--days", 400)
        kim = Person(server, key=used)
        assert why_not(server, used) == "error.invitation_used_up"
        assert kim.post("/links", key=used)["done"]
        assert why_not(server, used[:-1]) == "error.no_link"
        server.clock.advance(seconds=10 * 365 * 24 * 3600)
        assert why_not(server, old) == "error.invitation_ended"


def test_a_clubs_link_or_a_tables_is_enough_on_a_closed_server(tmp_path):
    with Server(tmp_path) as server:
        uninvited = Club(server, "Eve")
        Person(server, key=uninvited.key)
    with Server(tmp_path, closed=True) as server:
        assert why_not(server, uninvited.key) == "error.closed"
        assert "yes" not in command("players", "list", "--database", server.database).stdout
        club = Club(server, "Ada", key=invitation(server, "--days", 400))
        ben = Person(server, "Ben", key=club.key)
        assert ben.post("/me/clubs", key=club.key)["club"] == club.id
        host = ben.open()
        Person(server, "Cleo", key=ok(host.call("POST", "/invitation"))["key"]).join(host)


def test_the_host_helps_a_player_back_by_their_name(server):
    kim, *_ = (Person(server, name) for name in ("Kim Öz", "Lou Bo", "Lou Bo"))

    def link(name):
        return command("players", "link", name, "--database", server.database)

    assert Person(server, key=key_in(link("kim öz").stdout)).id == kim.id
    assert "2 players are called 'Lou Bo'" in link("Lou Bo").stderr
    assert "no player has the name or id 'Bob'" in link("Bob").stderr


def test_other_devices_get_a_name_only_if_it_leads_to_this_machine(monkeypatch):
    class Listener:
        def getsockname(self):
            return "0.0.0.0", 8000

    monkeypatch.setattr(socket, "gethostname", lambda: "Laptop.fritz.box")
    monkeypatch.setattr(network, "_network_address", lambda: "192.168.1.7")
    for found, named in ("192.168.1.7", "http://laptop.local:8000/"), ("127.0.1.1", None):
        monkeypatch.setattr(socket, "gethostbyname_ex", lambda name, it=found: (name, [], [it]))
        assert network.urls_of(Listener())[1:] == ("http://192.168.1.7:8000/", named)
