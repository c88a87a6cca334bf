"""`bricabrac play`"""

from pathlib import Path
from typing import Annotated

import typer

from bricabrac.cli.options import GAME, GAME_NAMES, Seed, warn_of_compiling
from bricabrac.errors import BricabracError


def play(
    game: Annotated[str | None, GAME] = None,
    players: Annotated[int | None, typer.Option(help="You included. Default: 4.")] = None,
    bots: Annotated[
        str, typer.Option(help="One level for all, or one for each: easy,hard.")
    ] = "normal",
    edition: Annotated[str | None, typer.Option(help="A built-in name or a file.")] = None,
    seed: Seed = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.")
    ] = None,
) -> None:
    """Play against bots in the terminal. You have seat 0."""
    from bricabrac.api import load_game, make_bot, new_game
    from bricabrac.cli.terminal import Terminal
    from bricabrac.engine.game import match_of
    from bricabrac.games.registry import find_game

    levels = bots.split(",")
    rivals = [
        make_bot(level, None if seed is None else seed + i) for i, level in enumerate(levels, 1)
    ]
    warn_of_compiling("search" if "hard" in bots else "rules")
    if resume:
        table = load_game(resume, seed)
        match = match_of(table)
        if game and find_game(game) is not match.book:
            raise BricabracError(f"{resume} is a game of {match.book.title}")
        if edition or players not in (None, len(match.names)):
            raise BricabracError("a resumed game keeps its own edition and players")
    elif game:
        rules = find_game(game).edition.load(edition or "standard")
        usual = (
            len(levels) + 1
            if len(levels) > 1
            else min(max(4, rules.min_players), rules.max_players)
        )
        table = new_game(game, usual if players is None else players, rules.to_dict(), seed)
    else:
        raise BricabracError(f"name a game, {GAME_NAMES}, or give --resume")
    seats = len(table.scores) - 1
    if len(rivals) not in (1, seats):
        raise BricabracError(f"--bots names {len(rivals)} bots for {seats} seats beside yours")
    Terminal(table, rivals * (seats // len(rivals)), resume).run()
