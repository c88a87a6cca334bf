"""`bricabrac play`"""

from pathlib import Path
from typing import Annotated

import typer

from bricabrac.cli.options import GAME, GAME_NAMES, Seed, specs_in
from bricabrac.errors import BricabracError


def play(
    game: Annotated[str | None, GAME] = None,
    players: Annotated[
        int | None, typer.Option(help="The number of players, including you. Default: 4.")
    ] = None,
    bots: Annotated[
        list[str] | None,
        typer.Option(
            help="One bot for all other seats, or a bot for each with commas between. "
            "A bot is a level, such as hard, or your own file.py:Class. Default: normal."
        ),
    ] = None,
    edition: Annotated[
        str | None, typer.Option(help="A built-in edition's name, or a file.")
    ] = None,
    seed: Seed = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.")
    ] = None,
) -> None:
    """Play against bots in the terminal. You have seat 0."""
    from bricabrac.api import load_game, new_game
    from bricabrac.bots.levels import stand_in_level
    from bricabrac.bots.players import find_bot, make_bot_for
    from bricabrac.cli.terminal import Terminal
    from bricabrac.engine.game import match_of
    from bricabrac.games.registry import find_game

    levels = specs_in(bots)
    if resume:
        table = load_game(resume, seed)
        match = match_of(table)
        if game and find_game(game) is not match.book:
            raise BricabracError(f"{resume} is a game of {match.book.title}")
        if edition or players not in (None, len(match.names)):
            raise BricabracError("a resumed game keeps its own edition and players")
    elif game:
        rules = find_game(game).edition.load(edition or "standard")
        usual = len(levels) + 1 if len(levels) > 1 else rules.usual_players
        table = new_game(game, usual if players is None else players, rules.to_dict(), seed)
    else:
        raise BricabracError(f"name a game, {GAME_NAMES}, or give --resume")
    book, seats = match_of(table).book, len(table.scores) - 1
    specs = levels or [stand_in_level(book).name]
    for spec in specs:
        find_bot(spec, book)
    if len(specs) not in (1, seats):
        raise BricabracError(f"--bots names {len(specs)} bots for {seats} seats beside yours")
    rivals = [
        (spec, make_bot_for(book, spec, None if seed is None else seed + seat))
        for seat, spec in enumerate(specs * (seats // len(specs)), 1)
    ]
    Terminal(table, rivals, resume, bots[-1] if bots else None).run()
