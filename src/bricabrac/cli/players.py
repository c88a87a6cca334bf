"""`bricabrac players`"""

import time
from typing import Annotated

import typer

from bricabrac.cli.options import Database, PublicUrl
from bricabrac.cli.stored import Yes, day_of, make_sure, opened, print_rows, whole_id

app = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Invite, list and delete players."
)
Player = Annotated[str, typer.Argument(metavar="PLAYER", help="An id, or its start.")]


def _site(public_url: str | None) -> str:
    from bricabrac.server.config import Config

    config = Config.gather(public_url=public_url)
    return config.public_url or f"http://127.0.0.1:{config.port}/"


@app.command()
def invite(
    people: Annotated[int, typer.Option(min=1, max=10_000, help="How many can use the link.")] = 1,
    days: Annotated[float, typer.Option(min=0, max=400, help="For how long.")] = 7,
    cancel: Annotated[
        bool, typer.Option("--cancel", help="End all open invitations instead.")
    ] = False,
    public_url: PublicUrl = None,
    database: Database = None,
) -> None:
    """Print a link that admits people to a server that is --closed."""
    from bricabrac.server.players import links
    from bricabrac.server.storage.database import in_turn

    site = _site(public_url)
    with opened(database, create=not cancel) as engine, in_turn(engine) as db:
        if cancel:
            said = f"Cancelled: {links.void(db, 'invitation')}"
        else:
            key = links.make(db, "invitation", uses=people, expires=time.time() + days * 24 * 3600)
            said = f"{site}join#{key}"
    print(said)


@app.command("list")
def list_players(database: Database = None) -> None:
    """The first to come are first."""
    from bricabrac.server.players.devices import all_players

    with opened(database) as engine, engine.connect() as db:
        rows = [
            (id, day_of(seen), count, "yes" if invited else "no", name)
            for id, name, invited, count, seen in all_players(db)
        ]
    print_rows(("player", "seen", "devices", "invited", "name"), rows)


@app.command()
def link(player: Player, public_url: PublicUrl = None, database: Database = None) -> None:
    """Print a link that adds a device, for a player who has lost theirs. It lasts ten minutes."""
    from bricabrac.server.players.devices import make_link
    from bricabrac.server.storage.database import in_turn
    from bricabrac.server.storage.schema import players

    site = _site(public_url)
    with opened(database) as engine:
        id = whole_id(engine, players, player)
        with in_turn(engine) as db:
            key = make_link(db, id, None)
    print(f"{site}join#{key}")


@app.command()
def delete(player: Player, yes: Yes = False, database: Database = None) -> None:
    """As if they had deleted themselves."""
    from bricabrac.server.players.leaving import delete_player
    from bricabrac.server.storage.database import in_turn
    from bricabrac.server.storage.schema import players

    with opened(database) as engine:
        id = whole_id(engine, players, player)
        make_sure(f"Delete the player {id}?", yes)
        with in_turn(engine) as db:
            delete_player(db, id)
    print("Deleted. The server takes their name and chat off the tables, now or when it starts.")


@app.command()
def rate(database: Database = None) -> None:
    """Work out every rating and record again from the games."""
    from bricabrac.server.players import ratings
    from bricabrac.server.storage.database import in_turn

    with opened(database) as engine:
        with engine.connect() as db:
            ladders = ratings.all_ladders(db)
        games = 0
        for ladder in ladders:
            with in_turn(engine) as db:
                games += ratings.rebuild(db, ladder)
    print(f"Games counted: {games}")
