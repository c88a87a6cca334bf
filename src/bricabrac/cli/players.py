"""`bricabrac players`"""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from bricabrac.cli.options import Database, PublicUrl
from bricabrac.cli.stored import SHORTEST_ID, Yes, day_of, make_sure, opened, print_rows, whole_id
from bricabrac.errors import BricabracError, quote

if TYPE_CHECKING:
    import sqlalchemy as sa

app = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Invite, list and delete players."
)
Player = Annotated[
    str, typer.Argument(metavar="PLAYER", help="A name, an id, or the start of an id.")
]


def _site(db: "sa.Connection", public_url: str | None) -> str:
    from bricabrac.server.config import Config
    from bricabrac.server.storage.address import last_address

    config = Config.gather(public_url=public_url)
    if known := config.public_url or last_address(db):
        return known
    print("If players reach the server at another address, give --public-url.", file=sys.stderr)
    return f"http://127.0.0.1:{config.port}/"


def _find(engine: "sa.Engine", player: str) -> str:
    """The id of the player with this id or name. An id counts first, as anyone can take a name."""
    from bricabrac.server.storage.schema import players

    with engine.connect() as db:
        rows, wanted = db.execute(players.select()).all(), player.strip().casefold()
    if len(wanted) >= SHORTEST_ID and any(row.id.startswith(wanted) for row in rows):
        return whole_id(engine, players, wanted)
    named = [str(row.id) for row in rows if row.name.casefold() == wanted]
    if not named:
        raise BricabracError(
            f"no player has the name or id {quote(player)}. "
            f"Give a name, or at least the first {SHORTEST_ID} letters of an id. "
            "`bricabrac players list` shows them."
        )
    if len(named) > 1:
        _print(engine, *named)
        raise BricabracError(f"{len(named)} players are called {quote(player)}. Give an id.")
    return named[0]


@app.command()
def invite(
    people: Annotated[
        int, typer.Option(min=1, max=10_000, help="How many people can use the link.")
    ] = 1,
    days: Annotated[
        float, typer.Option(min=0.01, max=400, help="How many days the link lasts.")
    ] = 7,
    cancel: Annotated[
        bool, typer.Option("--cancel", help="End all open invitations instead.")
    ] = False,
    public_url: PublicUrl = None,
    database: Database = None,
) -> None:
    """Print a link that admits people to a closed server."""
    from bricabrac.server.players import links
    from bricabrac.server.storage.database import in_turn

    if cancel:
        with opened(database) as engine, in_turn(engine) as db:
            count = links.cancel_invitations(db)
        print(f"Invitations ended, including those in tables' links: {count}")
        return
    with opened(database) as engine, in_turn(engine) as db:
        url = f"{_site(db, public_url)}join#{links.invite(db, people, days)}"
    print(url)
    limits = f"People that the link admits: {people}. Days that the link lasts: {days:g}."
    print(limits, file=sys.stderr)


@app.command("list")
def list_players(database: Database = None) -> None:
    """List the players, in the order in which they first came."""
    with opened(database) as engine:
        _print(engine)


def _print(engine: "sa.Engine", *only: str) -> None:
    from bricabrac.server.players.player_list import list_players

    with engine.connect() as db:
        rows = [
            (p.id, day_of(p.seen), p.games, "yes" if p.invited else "no", p.name or "-", p.clubs)
            for p in list_players(db, *only)
        ]
    print_rows(("player", "seen", "games", "invited", "name", "clubs"), rows)


@app.command()
def link(player: Player, public_url: PublicUrl = None, database: Database = None) -> None:
    """Print a link that adds a device to a player.

    Use it for a player who has lost their device. The link works once, within ten minutes.
    """
    import segno

    from bricabrac.server.players.devices import change_player, make_link
    from bricabrac.server.storage.database import in_turn

    with opened(database) as engine:
        id = _find(engine, player)
        with in_turn(engine) as db:
            url = f"{_site(db, public_url)}join#{make_link(db, id, None)}"
            change_player(db, id, invited=True)  # or a closed server would still refuse them
    if sys.stdout.isatty():
        segno.make_qr(url).terminal(compact=True)
    print(url)


@app.command()
def delete(player: Player, yes: Yes = False, database: Database = None) -> None:
    """Delete a player, as if they had deleted themselves."""
    from bricabrac.server.players.leaving import delete_player
    from bricabrac.server.storage.database import in_turn

    with opened(database) as engine:
        id = _find(engine, player)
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
