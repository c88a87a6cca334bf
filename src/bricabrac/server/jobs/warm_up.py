"""Running the compiled code once, so that no request has to wait for the compiler."""

from bricabrac.bots.levels import stand_in_level
from bricabrac.bots.players import make_bot
from bricabrac.coach.hints import hint
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.game import Game, match_of
from bricabrac.engine.match import Match
from bricabrac.engine.preview import preview
from bricabrac.engine.view import log_as_json, sight_of
from bricabrac.games.registry import GAMES
from bricabrac.server.jobs.records import packed_replay


def _new_game(book: Rulebook) -> Game:
    edition = book.edition.built_in("standard")
    return Game(Match(book, edition, edition.min_players), seed=0)


def warm_up_worker() -> None:
    for book in GAMES.values():
        packed_replay(match_of(_new_game(book)))


def warm_up(search: bool) -> None:
    for book in GAMES.values():
        game, phases = _new_game(book), set()
        bot = make_bot(stand_in_level(book).name, seed=0)
        while not game.is_over:
            seat = game.to_move[0]
            view = game.view(seat)
            if view.phase not in phases:
                phases.add(view.phase)
                preview(view)
                log_as_json(view)
                make_bot("random").choose(view)
                if search and book.bot:
                    make_bot("hard:50").choose(view)
                if search and book.coach:
                    hint(sight_of(view), 50)
            game.play(seat, bot.choose(view))
        match_of(game).rewound()
