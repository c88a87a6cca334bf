"""Running the compiled code once, so that no request has to wait for the compiler."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Literal

from bricabrac.bots.expert.files import caveat
from bricabrac.bots.levels import Level, Method, stand_in_level
from bricabrac.bots.players import make_bot
from bricabrac.coach.hints import hint
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.game import Game, match_of
from bricabrac.engine.match import Match
from bricabrac.engine.preview import preview
from bricabrac.engine.view import View, log_as_json, sight_of
from bricabrac.formats.edition import Edition

Stage = Literal["play", "hard", "expert", "coach"]  # "play" is all that a first move needs


def _one_view_a_phase(book: Rulebook) -> Iterator[View]:
    edition = book.edition.built_in("standard")
    game, phases = Game(Match(book, edition, edition.min_players), seed=0), set()
    bot = make_bot(stand_in_level(book).name, seed=0)
    while not game.is_over:
        seat = game.to_move[0]
        view = game.view(seat)
        if view.phase not in phases:
            phases.add(view.phase)
            yield view
        game.play(seat, bot.choose(view))
    match_of(game).rewound()


def _play(view: View) -> None:
    preview(view)
    log_as_json(view)
    make_bot("random").choose(view)


# The stages, in the order of how often they are needed.
_STAGES: dict[Stage, Callable[[View], object]] = {
    "play": _play,
    "hard": lambda view: make_bot("hard:50").choose(view),
    "expert": lambda view: make_bot("expert:50").choose(view),
    "coach": lambda view: hint(sight_of(view), 50),
}


def stages_of(book: Rulebook) -> list[Stage]:
    parts = book.rules, book.bot, book.expert, book.coach
    return [stage for stage, part in zip(_STAGES, parts, strict=True) if part]


def stage_of(level: Level, book: Rulebook, edition: Edition) -> Stage:
    if level.method != Method.SEARCH:
        return "play"
    return "expert" if level.learned and not caveat(book, edition) else "hard"


@cache
def warm_up(book: Rulebook, stage: Stage) -> None:
    for view in _one_view_a_phase(book):
        _STAGES[stage](view)
