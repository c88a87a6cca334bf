"""Running the compiled code once, so that no request has to wait for the compiler."""

from collections.abc import Iterator

from bricabrac.bots.levels import stand_in_level
from bricabrac.bots.players import make_bot
from bricabrac.coach.hints import hint
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.game import Game, match_of
from bricabrac.engine.match import Match
from bricabrac.engine.preview import preview
from bricabrac.engine.view import View, log_as_json, sight_of
from bricabrac.games.registry import GAMES
from bricabrac.server.jobs.records import packed_replay


def _new_game(book: Rulebook) -> Game:
    edition = book.edition.built_in("standard")
    return Game(Match(book, edition, edition.min_players), seed=0)


def warm_up_worker() -> None:
    for book in GAMES.values():
        packed_replay(match_of(_new_game(book)))


def _one_view_a_phase(book: Rulebook) -> Iterator[View]:
    game, phases = _new_game(book), set()
    bot = make_bot(stand_in_level(book).name, seed=0)
    while not game.is_over:
        seat = game.to_move[0]
        view = game.view(seat)
        if view.phase not in phases:
            phases.add(view.phase)
            yield view
        game.play(seat, bot.choose(view))
    match_of(game).rewound()


def warm_up_play(book: Rulebook) -> None:
    for view in _one_view_a_phase(book):
        preview(view)
        log_as_json(view)
        make_bot("random").choose(view)


def warm_up_search(book: Rulebook) -> None:
    for view in _one_view_a_phase(book) if book.bot else ():
        make_bot("hard:50").choose(view)


def warm_up_expert(book: Rulebook) -> None:
    for view in _one_view_a_phase(book) if book.expert else ():
        make_bot("expert:50").choose(view)


def warm_up_coach(book: Rulebook) -> None:
    for view in _one_view_a_phase(book) if book.coach else ():
        hint(sight_of(view), 50)


def warm_up(search: bool) -> None:
    """Without `search`, all that a first move needs. With it the rest, the most used first."""
    for stage in (warm_up_search, warm_up_expert, warm_up_coach) if search else (warm_up_play,):
        for book in GAMES.values():
            stage(book)
