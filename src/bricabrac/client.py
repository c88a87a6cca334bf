"""A bot at a live table, over HTTP."""

import json
import re
import secrets
import time
from http.client import HTTPException
from typing import Any, cast
from urllib.error import HTTPError
from urllib.parse import parse_qs
from urllib.request import Request, urlopen

from bricabrac.api import Bot, View
from bricabrac.bots import players
from bricabrac.engine.retracing import view_from
from bricabrac.engine.view import sight_of
from bricabrac.errors import BricabracError, quote
from bricabrac.games.registry import find_game

_LINK = re.compile(r"(?P<site>https?://[^#?\s]+)/t/(?P<table>\w+)/?(\?[^#]*)?(#(?P<marks>.*))?")
SHORTEST_PAUSE, LONGEST_PAUSE = 0.02, 1.0
OUTAGE_SECONDS = 300  # how long a seated bot waits for a server that does not answer


class _Stale(BricabracError):
    """The turn was over before the bot's moves arrived, as when the clock has moved for it."""


def visit(link: str, bot: Bot | str, name: str = "Visitor") -> View:
    """Let a bot play one seat at a table on a server, until the game ends.

    The bot gets the same kind of `View` as in a local game. If the server stops answering during
    the visit, the bot waits up to five minutes for it to come back.

    Args:
        link: The table's link, to take a free seat. Or a seat's private link, to play that seat. A
            club's table and a closed server admit the bot only by a private link.
        bot: A `Bot`, or a spec that `make_bot` takes, such as "hard" or "mine.py:Mine".
        name: The name that the bot gets if it takes a free seat.

    Returns:
        The seat's view of the finished game.

    Raises:
        BricabracError: If the link is not a table's, the server cannot be reached or refuses a
            seat, or the bot cannot be made or does not play this game. Also if the bot raises an
            error or plays an illegal move. The message then has a link to go on in its seat.

    Example:
        >>> import bricabrac
        >>> link = "http://host:8000/t/..."  # paste your table's link here
        >>> view = bricabrac.visit(link, "normal", name="Robin")
        >>> view.phase
        'over'
    """
    if not (found := _LINK.fullmatch(link.strip())):
        shown = quote(link.partition("#")[0])
        raise BricabracError(f"{shown} is not a table's link, such as http://host:8000/t/...")
    table = f"{found['site']}/api/tables/{found['table']}"
    token = parse_qs(found["marks"] or "").get("seat", [""])[0].partition(",")[0]
    book = find_game(_call(table, token, patience=0)["game"])
    given = players.make_bot_for(book, bot) if isinstance(bot, str) else bot
    player = players.check_object(given, book)
    joining = {"name": name, "key": secrets.token_hex(16)}  # so that asking twice takes one seat
    token, pause = token or _call(f"{table}/join", "", joining)["token"], SHORTEST_PAUSE
    while (state := _call(table, token))["status"] != "over":
        if not state["legal_moves"]:
            time.sleep(pause := min(LONGEST_PAUSE, 1.3 * pause))
            continue
        try:
            sight, pause = sight_of(view_from(book, state["view"])), SHORTEST_PAUSE
            moves = players.whole_turn(sight, player)
            _call(f"{table}/moves", token, {"turn": state["turn"], "moves": moves})
        except _Stale:
            continue
        except players.BotFailure as failure:
            again = f"{found['site']}/t/{found['table']}#seat={token}"
            raise BricabracError(
                f"the bot {name} {failure}\nTo go on in its seat, use the link {again}"
            ) from failure.__cause__
    return cast(View, view_from(book, state["view"]))


def _call(url: str, token: str, body: object = None, patience: float = OUTAGE_SECONDS) -> Any:
    """Send a request, and repeat it for `patience` seconds while the server fails or is busy.

    So every request that is sent this way must be safe to repeat.
    """
    headers = {"Content-Type": "application/json"}
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    request = Request(url, None if body is None else json.dumps(body).encode(), headers)
    last = time.monotonic() + patience
    while True:
        try:
            with urlopen(request, timeout=120) as answer:
                return json.load(answer)
        except HTTPError as error:
            if error.code < 500 and error.code != 429:
                raise _refusal(error) from None
            cause: Exception = error
        except (OSError, HTTPException) as error:
            cause = getattr(error, "reason", error)
        except ValueError:
            raise BricabracError(f"no Bricabrac server answers at {request.host}") from None
        if time.monotonic() >= last:
            raise BricabracError(f"cannot reach the server at {request.host}: {cause}")
        time.sleep(LONGEST_PAUSE)


def _refusal(error: HTTPError) -> BricabracError:
    try:
        body = json.load(error)
        is_stale = body.get("phrase", {}).get("say") in ("error.stale", "refuse.over")
        return (_Stale if is_stale else BricabracError)(body["detail"])
    except (ValueError, KeyError, AttributeError):
        return BricabracError(f"the server answers {error.code} {error.reason}")
