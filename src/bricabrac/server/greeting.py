"""What a server tells its host as it starts."""

import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator

import sqlalchemy as sa

from bricabrac.server import network
from bricabrac.server.config import default_database
from bricabrac.server.parts import Parts
from bricabrac.server.players import links
from bricabrac.server.storage import database
from bricabrac.server.storage.address import last_address, note_address
from bricabrac.server.storage.schema import players

FIRST_PEOPLE, FIRST_DAYS = 10, 7


def prepare(parts: Parts, url: str) -> str | None:
    """Store the server's address, and return an invitation link if nobody could get in without one.

    Nobody can get into a closed server until someone is invited. The same is true at a new address,
    because nobody has a cookie for that address.
    """
    site = parts.shared_url or url
    with database.in_turn(parts.store.engine) as db:
        has_moved = last_address(db) not in (None, site)
        note_address(db, site)
        has_invited = db.scalar(sa.select(sa.exists().where(players.c.invited)))
        if not parts.config.closed or (has_invited and not has_moved):
            return None
        return f"{site}join#{links.invite(db, FIRST_PEOPLE, FIRST_DAYS)}"


def greeting(parts: Parts, urls: network.Urls, invitation: str | None) -> Iterator[str]:
    yield f"Bricabrac is at {urls.own}"
    if parts.shared_url:
        yield f"Other devices can reach it at {parts.shared_url}"
    else:
        yield "Only this computer can reach it. For friends and phones, add --host 0.0.0.0"
    if urls.named and parts.shared_url == urls.named:
        yield f"If a device cannot find that name, restart with --public-url {urls.shared}"
    if invitation:
        yield f"This link admits up to {FIRST_PEOPLE} people, you included, for {FIRST_DAYS} days:"
        yield f"  {invitation}"
    if parts.config.closed:
        yield "Only invited people can use this server. To invite more, run:"
        yield f"  {_invite_command(parts.store.engine.url)}"
    for bot in parts.extras.bots:
        yield f"The bot {bot.name} ({bot.file}) is offered in {' and '.join(bot.games)}"
    for edition in parts.extras.editions:
        yield f"The edition '{edition.name}' of {edition.game} is offered"
    yield f"Tables are kept in {database.describe(parts.store.engine.url)}. Press Ctrl-C to stop."


def _invite_command(url: sa.URL) -> str:
    """The command that invites people, for any folder. Only a database's password is left out."""
    words = ["bricabrac"] if shutil.which("bricabrac") else [sys.executable, "-m", "bricabrac"]
    words += ["players", "invite"]
    file = database.file_of(url)
    named = f"sqlite:///{file.absolute()}" if file else database.describe(url)
    if named != default_database():
        words += ["--database", named]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
