"""Ways to get at games and positions."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bricabrac
from bricabrac.engine.game import match_of
from bricabrac.games import BUILT_IN
from bricabrac.games.fundstuecke.state import GOOD_NAMES
from bricabrac.games.klunker.state import KIND_NAMES
from bricabrac.games.registry import GAMES
from tests.support.forking import run_forked

ROOT = Path(__file__).parents[2]
RECORDS = ROOT / "tests" / "fixtures" / "records"
COLLECTOR = f"{ROOT}/examples/collector.py:Collector"
EXPECTED = json.loads((RECORDS / "expected.json").read_text())
TABLES = [
    (name, edition.name, players)
    for name, book in GAMES.items()
    if name in BUILT_IN
    for edition in map(book.edition.built_in, book.edition.built_in_names())
    for players in range(edition.min_players, edition.max_players + 1)
]
# Short editions, for browser tests that are about something other than a game's length.
SHORT = {
    "klunker": {"base": "standard", "cards": dict.fromkeys(KIND_NAMES, 8)},
    "fundstuecke": {
        "base": "standard",
        "orders": GAMES["fundstuecke"].edition.built_in("standard").to_dict()["orders"][::2],
    },
}


def stored(name):
    return json.loads((RECORDS / name).read_text("utf-8"))


def thorough(*values):
    """A case that only `make thorough` runs."""
    return pytest.param(*values, marks=pytest.mark.thorough)


def integration(*values):
    """A case that only `make integration` runs."""
    return pytest.param(*values, marks=pytest.mark.integration)


def mainly(game):
    """Run a long test of mostly shared code with this game. `make thorough` adds the other game."""
    others = [thorough(name) for name in BUILT_IN if name != game]
    return pytest.mark.parametrize("game", [game, *others])


def command(*arguments, **options):
    if "env" not in options:  # a fork has read its environment already
        return run_forked([*map(str, arguments)], **options)
    line = [sys.executable, "-m", "bricabrac", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, timeout=300, check=False, **options)


def interruptible(*arguments, **options):
    """Start the command so that Ctrl-C reaches it, even if the tests run as a background job."""
    return subprocess.Popen(
        [sys.executable, "-u", "-m", "bricabrac", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **options,
    )


def scripted(game, players, lines, **edition):
    """A game after these lines, in the standard edition with some keys changed."""
    names, rules = list("ABCDEF"[:players]), {"base": "standard", "min_players": 2, **edition}
    record = {"format": 1, "game": game, "edition": rules, "players": names, "log": list(lines)}
    return bricabrac.load_game(record, seed=0)


def positions(game, level="normal", seed=0):
    """Play a game to its end, and give the seat to move before each move."""
    bot = bricabrac.make_bot(level, seed)
    while not game.is_over:
        seat, lines = game.to_move[0], len(match_of(game).steps)
        yield seat
        if len(match_of(game).steps) == lines:  # unless the caller has moved
            game.play(seat, bot.choose(game.view(seat)))


def finished(game, level="normal", seed=0):
    list(positions(game, level, seed))
    return game


def with_other_secrets(game, seat):
    """A game that differs from this one in a secret kept from the seat, if one is found."""
    log, view = game.log, game.view(seat)
    for place in reversed([i for i, line in enumerate(view.log) if line.endswith("?")][-12:]):
        start, _, secret = log[place].rpartition(" ")
        verb = start.split()[1]
        for other in [t.split()[-1] for t in match_of(game).book.texts if t.startswith(verb)]:
            changed = [*log[:place], f"{start} {other}", *log[place + 1 :]]
            try:
                if other not in (secret, "?"):
                    return bricabrac.load_game(game.record() | {"log": changed})
            except bricabrac.RecordError:
                continue
    return None


def secret_pairs(name, every=5, seed=3):
    """Yields the seat to move, and two games that differ only in what that seat cannot know."""
    game = bricabrac.new_game(name, 4, seed=seed)
    for count, seat in enumerate(positions(game)):
        if count % every == 1 and (twin := with_other_secrets(game, seat)):
            yield seat, game, twin


@st.composite
def _klunker(draw):
    hand, money, most = draw(st.integers(1, 10)), draw(st.integers(0, 5)), draw(st.integers(2, 6))
    cards = {kind: draw(st.sampled_from([0, 1, 4, 9, 14, 50])) for kind in KIND_NAMES}
    for kind in KIND_NAMES:
        cards[kind] = min(50, cards[kind] + max(0, most * (hand + money) - sum(cards.values())))
    options = [
        ("every_round", "any_time"),
        ("every_round", "empty_window"),
        ("when_empty", "empty_window"),
    ]
    stock, passing = draw(st.sampled_from(options))
    return {
        "game": "klunker", "max_players": most, "hand_size": hand, "starting_money": money,
        "payouts": draw(st.lists(st.integers(1, 4), min_size=4, max_size=4)),
        "always_full_price": draw(st.lists(st.sampled_from(KIND_NAMES), unique=True)),
        "stock": stock, "passing": passing, "cards": cards,
    }  # fmt: skip


_points = st.sampled_from([0, 1, 5, 30, 999])
_order = st.fixed_dictionaries(
    {"goods": st.lists(st.sampled_from(GOOD_NAMES), min_size=1, max_size=8), "points": _points}
)
_fundstuecke = st.fixed_dictionaries(
    {
        "game": st.just("fundstuecke"),
        "max_players": st.integers(2, 6),
        "goods_per_player": st.integers(1, 4),
        "reveal": st.sampled_from(["when_short", "every_round"]),
        "thief_robs": st.sampled_from(["anyone", "collectors"]),
        "orders": st.sampled_from([1, 4, 15, 60]).flatmap(
            lambda n: st.lists(_order, min_size=n, max_size=n)
        ),
        "bag": st.fixed_dictionaries(dict.fromkeys(GOOD_NAMES, st.sampled_from([8, 0, 1, 50]))),
        "values": st.fixed_dictionaries(dict.fromkeys(GOOD_NAMES, _points)),
    }
)


_HOUSE_RULES = {"klunker": _klunker(), "fundstuecke": _fundstuecke}


@st.composite
def new_games(draw, name):
    """A game in a built-in or a random valid edition."""
    seed, editions = draw(st.integers(0, 10**6)), GAMES[name].edition
    if name not in _HOUSE_RULES or draw(st.integers(0, 3)) == 0:
        edition = editions.built_in(draw(st.sampled_from(editions.built_in_names())))
        players = draw(st.integers(edition.min_players, edition.max_players))
        return bricabrac.new_game(name, players, edition.name, seed)
    switches = [key for key, value in editions.built_in("standard") if isinstance(value, bool)]
    edition = draw(_HOUSE_RULES[name]) | {"min_players": 2}
    edition |= {key: draw(st.booleans()) for key in switches}
    return bricabrac.new_game(name, edition["max_players"], edition, seed)


def holds_for(names, examples=30):
    """Makes a test of each game out of a check that takes one new game."""

    def decorate(check):
        @pytest.mark.parametrize("name", list(names))
        def test(name):
            settings(max_examples=examples)(given(new_games(name))(check))()

        return test

    return decorate
