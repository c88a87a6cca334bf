"""`bricabrac players`"""

import sys
import time
from typing import TYPE_CHECKING, Annotated

import typer

from bricabrac.cli.options import Database, PublicUrl
from bricabrac.cli.stored import Yes, day_of, make_sure, opened, print_rows, whole_id

if TYPE_CHECKING:
    import sqlalchemy as sa

app = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Invite, list and delete players."
)
Player = Annotated[str, typer.Argument(metavar="PLAYER", help="An id, or its start.")]


def _site(public_url: str | None) -> str:
    from bricabrac.server.config import Config

    config = Config.gather(public_url=public_url)
    if not config.public_url:
        print("If players reach the server at another address, give --public-url.", file=sys.stderr)
    return config.public_url or f"http://127.0.0.1:{config.port}/"


@app.command()
def invite(
    people: Annotated[int, typer.Option(min=1, max=10_000, help="How many can use the link.")] = 1,
    days: Annotated[float, typer.Option(min=0.01, max=400, help="For how long.")] = 7,
    cancel: Annotated[
        bool, typer.Option("--cancel", help="End all open invitations instead.")
    ] = False,
    public_url: PublicUrl = None,
    database: Database = None,
) -> None:
    """Print a link that admits people to a server that is --closed."""
    from bricabrac.server.players import links
    from bricabrac.server.storage.database import in_turn

    with opened(database) as engine, in_turn(engine) as db:
        if cancel:
            said = f"Cancelled: {links.void(db, 'invitation')}"
        else:
            key = links.make(db, "invitation", uses=people, expires=time.time() + days * 24 * 3600)
            said = f"{_site(public_url)}join#{key}"
    print(said)


@app.command("list")
def list_players(database: Database = None) -> None:
    """The first to come are first."""
    with opened(database) as engine:
        _print(engine)


def _print(engine: "sa.Engine", only: str | None = None) -> None:
    from bricabrac.server.players.player_list import list_players

    with engine.connect() as db:
        rows = [
            (p.id, day_of(p.seen), p.games, "yes" if p.invited else "no", p.name or "-", p.clubs)
            for p in list_players(db, only)
        ]
    print_rows(("player", "seen", "games", "invited", "name", "clubs"), rows)


@app.command()
def link(player: Player, public_url: PublicUrl = None, database: Database = None) -> None:
    """Print a link that adds a device, for a player who has lost theirs. It lasts ten minutes."""
    from bricabrac.server.players.devices import change_player, make_link
    from bricabrac.server.storage.database import in_turn
    from bricabrac.server.storage.schema import players

    site = _site(public_url)
    with opened(database) as engine:
        id = whole_id(engine, players, player)
        with in_turn(engine) as db:
            key = make_link(db, id, None)
            change_player(db, id, invited=True)  # or a closed server would still refuse them
    print(f"{site}join#{key}")


@app.command()
def delete(player: Player, yes: Yes = False, database: Database = None) -> None:
    """As if they had deleted themselves."""
    from bricabrac.server.players.leaving import delete_player
    from bricabrac.server.storage.database import in_turn
    from bricabrac.server.storage.schema import players

    with opened(database) as engine:
        id = whole_id(engine, players, player)
        _print(engine, id)
        make_sure("Delete this player?", yes)
        with in_turn(engine) as db:
            delete_player(db, id)
    print("Deleted. The server takes their name and chat off the tables, now or when it starts.")


@app.command()
def rate(database: Database = None) -> None:
    """Work out every rating and record again from the games."""
    from bricabrac.server.players import ratings, rebuilding
    from bricabrac.server.storage.backfill import backfill
    from bricabrac.server.storage.database import in_turn
    from bricabrac.server.tables.loading import summarise

    with opened(database) as engine:
        backfill(engine, summarise)
        with in_turn(engine) as db:
            rebuilding.mark_all(db)
        rebuilding.finish_all(engine)
        with engine.connect() as db:
            print(f"Games counted: {ratings.games_counted(db)}")
