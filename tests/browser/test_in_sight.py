"""Whole games at every table and size, in German and with long names."""

import json
from functools import cache
from random import Random

import numpy as np
import pytest

import bricabrac
from bricabrac.bots.players import built_in_bot
from bricabrac.server.clock import Clock
from bricabrac.server.tables import names
from tests.support.games import RECORDS, TABLES, finished, positions
from tests.support.player import IN_SIGHT
from tests.support.server import UNLIMITED, Server

SIZES = [(360, 640), (740, 360), (390, 844), (1280, 720)]
NAME = "Wolfgangmann"
BOT_NAMES = (
    "Maximilianus",
    "Hannelorchen",
    "Bartholomäus",
    "Rosalindchen",
    "Wilhelmshorn",
    "Konstantinos",
)


@pytest.fixture
def repeatable(tmp_path, monkeypatch):
    """The same game at each size and in each run, against bots whose names have 12 letters."""
    monkeypatch.setattr(names, "BOT_NAMES", BOT_NAMES)
    given = {"draws": Random(1).random, "bots": lambda level, _seed: built_in_bot(level, 1)}
    with Server(tmp_path, clock=Clock(), **given, **UNLIMITED) as server:
        monkeypatch.setattr(server.parts.records, "prepare", lambda: None)  # no game is replayed
        yield server


@cache
def most_orders(edition, players):
    """How many open orders 95% of positions have at most."""
    games = [bricabrac.new_game("fundstuecke", players, edition, seed) for seed in range(40)]
    counts = [
        len(game.view(seat).open_orders) for game in games for seat in positions(game, "easy")
    ]
    return float(np.percentile(counts, 95))


def walks():
    """`make integration` has each game's fullest table at all sizes. The rest are thorough."""
    for name, edition, players in TABLES:
        most = max(n for game, _, n in TABLES if game == name)
        for size in SIZES:
            usual = (edition, players) == ("standard", most)
            marks, id = (
                [] if usual else pytest.mark.thorough,
                f"{name}-{edition}-{players}-{size[0]}",
            )
            yield pytest.param(name, edition, players, size, marks=marks, id=id)


@pytest.mark.parametrize(("name", "edition", "players", "size"), list(walks()))
@pytest.mark.integration
def test_everything_is_in_sight_all_game(visit, repeatable, name, edition, players, size):
    player = visit(repeatable, size=size, locale="de")
    limit = most_orders(edition, players) if name == "fundstuecke" else 0
    settings = {"mostOrders": limit, "leastText": 11 * (size == SIZES[0])}
    player.context.add_init_script(f"{IN_SIGHT.read_text()} Object.assign(inSight, {settings})")
    seats = ["easy", "human", *["normal", "easy"] * 2][:players]
    me = repeatable.open(name, seats, name=NAME, edition=edition, clock=3600)
    player.sit(me).hurry()
    assert "fallback" not in {said.get("by") for said in me.story()}  # which plays at random
    seen, faults = player.page.evaluate("inSight.report()")
    assert seen > 25
    assert faults == {}


@pytest.mark.parametrize("table", ["standard-3p", "1999-4p", "standard-5p"])
def test_a_shop_of_any_fullness_fits_a_low_screen(visit, server, table):
    source = server.upload((RECORDS / f"klunker-{table}.json").read_bytes())
    line, view = next(
        (frame["line"], view)
        for frame in source.call("GET", "/replay").json()["frames"]
        if (view := frame["view"])["phase"] == "windows"
        if view["windows"][0] and view["safes"][0]
    )
    player = visit(size=SIZES[-1])
    player.sit(source.branch(line, view["to_move"][0])).phase()
    overflows = player.page.evaluate("""() => {
      const find = (selector) => document.querySelector(selector);
      const [card, shelf, board] = [".window .card", ".shelf", ".board"].map(find);
      const [cards, shelves] = [card, shelf].map((piece) => piece.parentElement);
      const copies = (piece, length) => Array.from({ length }, () => piece.cloneNode(true));
      card.classList.add("stacked");
      return [1, 2, 3, 4, 5, 6, 7].map((kinds) => {
        cards.replaceChildren(...copies(card, kinds));
        shelves.replaceChildren(...copies(shelf, kinds));
        return board.scrollHeight - board.clientHeight;
      });
    }""")
    assert overflows == [0] * 7


@pytest.mark.parametrize(
    ("name", "pieces"), [("klunker", ".window .card, .shelf"), ("fundstuecke", ".heap .good")]
)
def test_four_seats_on_a_tall_phone_have_large_pieces(visit, server, name, pieces):
    played = bricabrac.new_game(name, 4, seed=3)
    seat = next(seat for seat in positions(played, "easy") if played.view(seat).round == 3)
    line = len(played.log)
    me = server.upload(json.dumps(finished(played).record())).branch(line, seat)
    player = visit(size=(390, 844)).sit(me)
    sizes = "pieces => pieces.map(piece => Math.min(piece.offsetWidth, piece.offsetHeight))"
    assert min(player.page.locator(pieces).evaluate_all(sizes)) >= 40


def test_the_notice_of_a_lost_connection_covers_nothing(visit, server):
    player = visit(size=SIZES[0])
    player.context.add_init_script(path=IN_SIGHT)
    player.sit(server.open(seats=["human", *["easy"] * 3])).phase()
    player.context.set_offline(True)
    player.page.wait_for_selector(".offline")
    assert player.page.evaluate("inSight.report()")[1] == {}
    player.page.close(), player.forgive_outages()


def test_the_check_finds_what_is_covered_cut_off_or_out_of_view(visit, server):
    player = visit(size=SIZES[0])
    player.context.add_init_script(path=IN_SIGHT)
    player.sit(server.full_table(name=NAME)[0]).phase()
    player.page.evaluate("""() => {
      const style = (selector, text) => (document.querySelector(selector).style.cssText += text);
      style(".last-move", "translate: 0 100%; z-index: 9; height: 200px");
      style(".dock", "translate: 0 60px");
      style(".shop:last-child .name", "max-width: 20px");
      inSight.look();
    }""")
    faults = ", ".join(player.page.evaluate("inSight.report()")[1])
    assert all(kind in faults for kind in ("covered", "name cut off", "confirm out of view"))
