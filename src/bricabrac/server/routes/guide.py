"""The introduction of the API's reference, and the groups in which it lists the routes."""

from enum import StrEnum

INTRODUCTION = """\
This API plays Klunker and Fundstücke at a table, against bots or other people. Requests and
answers are JSON. You need no account.

## Where to start

- Open a table with `POST /api/tables` and the body
  `{"game": "klunker", "name": "Ada", "seats": ["human", "easy", "easy"]}`. The answer has the id
  of the `table`, and the `token` of your seat.
- From then on, send the header `Authorization: Bearer TOKEN`.
- Read the state with `GET /api/tables/{table}`. It is your turn when `legal_moves` is not empty.
- Send one of those moves to `POST /api/tables/{table}/moves`, with the state's `turn`.
- Repeat the last two steps until the `status` is `over`.

These routes are in the first group, [Playing a game](#playing-a-game). A program that only plays
needs no other group.

## Who may call

- A seat's token lets you act for that seat. A route that needs a token answers 401 without one.
  If you send no token, you are a spectator.
- A player's cookie comes from `POST /api/me`. A route that needs the cookie answers 401 without
  it. With any method but GET, also send the header `X-Bricabrac`, with any value. Otherwise the
  cookie is ignored.
- Anyone who knows a table's id may see that table, with two exceptions. A club's table answers
  404 to outsiders. And some games, such as the daily deal, give everyone the same cards. To
  avoid spoilers, their tables answer 403 until you have played that deal, or it has closed.
- A server's host can close it to all but invited people. A closed server answers 403 to everyone
  else, unless a route says otherwise.

## Rules for all routes

- Seats count from 0. A time is in seconds since 1970 (Unix time). In a path, `{game}` is a game's
  name, such as `klunker` or `fundstuecke`.
- Every refusal has a `detail` that names the cause in English. An unknown table gets 404, and bad
  input gets 422. A request that is too large gets 413, and too many requests get 429. After a 503
  you may try again.
- To repeat a request safely, give it the header `Idempotency-Key` with at least 16 random
  characters. For an hour, the same request with the same key gets the first answer again.
- To follow a table without polling, open the WebSocket `/api/tables/{table}/live`. Send
  `{"token": "TOKEN"}` as the first message, or `{"token": null}` as a spectator. The server then
  sends a [LiveState](#LiveState), and another at every change.
"""


class Tag(StrEnum):
    PLAYING = "Playing a game"
    WAITING_ROOM = "The waiting room"
    AFTER_A_GAME = "After a game"
    STUDYING = "Replays and reviews"
    PUZZLES = "Puzzles and strategy"
    EVENINGS = "Games nights"
    PLAYERS = "Players and devices"
    OWN_TABLES = "Your tables and seats"
    DEALS = "Deals and the ladder"
    CLUBS = "Clubs"
    EDITIONS = "Editions"
    SERVER = "The server"


# In the order of the reference.
GROUPS = {
    Tag.PLAYING: "Open or join a table, read its state, and make moves.",
    Tag.WAITING_ROOM: "A table is a waiting room until its game starts. Whoever opened the table "
    "is its host, and can change its seats and rules.",
    Tag.AFTER_A_GAME: "The record of a finished game, its effect on ratings, and the rematch.",
    Tag.STUDYING: "Go through a finished game, have the coach judge it, and try other moves.",
    Tag.PUZZLES: "The puzzles and rules of thumb that come with each game.",
    Tag.EVENINGS: "An evening is a table with friends, together with its rematches. Its tables "
    "share a five-letter code and a running score. A big screen can follow them.",
    Tag.PLAYERS: "A player is a person with ratings and a history. There is no password: each of "
    "the player's devices has a cookie.",
    Tag.OWN_TABLES: "List your games, and pass a seat between a player and a token that needs no "
    "cookie.",
    Tag.DEALS: "A deal gives everyone who plays it the same draws against the same bots, so that "
    "results can be compared. Each game has a daily deal, and a challenge is a deal that is made "
    "from a finished game. The ladder is a fixed series of tables against ever stronger bots.",
    Tag.CLUBS: "A club is a group of players with its own tables and standings. Its organisers "
    "manage it. Every route under `/api/clubs/{club}` answers 404 to anyone who is not a member.",
    Tag.EDITIONS: "An edition is a game's cards and rule options, as a JSON object. The built-in "
    "editions are listed in `GET /api/about`.",
    Tag.SERVER: "What this server offers, and whether it is up.",
}
