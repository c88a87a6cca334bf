"""Running the compiled code once, so that no request has to wait for the compiler."""

from bricabrac.api import make_bot, new_game
from bricabrac.coach.hints import hint
from bricabrac.engine.preview import preview
from bricabrac.engine.view import sight_of
from bricabrac.games.registry import GAMES


def warm_up(search: bool) -> None:
    for name in (name for name, book in GAMES.items() if book.bot):
        game, bot, phases = new_game(name, 3, seed=0), make_bot("normal", seed=0), set()
        while not game.is_over:
            seat = game.to_move[0]
            view = game.view(seat)
            if view.phase not in phases:
                phases.add(view.phase)
                if search:
                    hint(sight_of(view), 50)
                else:
                    preview(view)
            game.play(seat, bot.choose(view))
