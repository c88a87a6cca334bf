"""Saved editions, and the routes that help the editor with an unsaved one."""

from functools import partial
from typing import Annotated, Any, cast

from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.bots.expert.files import caveat
from bricabrac.engine.match import name_players
from bricabrac.errors import EditionError
from bricabrac.formats.edition import Edition, EditionFacts, parse_toml
from bricabrac.formats.edition_file import as_toml
from bricabrac.formats.problems import problems_in
from bricabrac.formats.rule_changes import nearest_built_in, rule_changes
from bricabrac.games.registry import find_game
from bricabrac.lab.trial import Trial, try_out
from bricabrac.server.jobs.waiting_rooms import bring_up_to_date
from bricabrac.server.players import editions
from bricabrac.server.players.editions import SavedEdition
from bricabrac.server.routes import bodies
from bricabrac.server.routes.callers import Admitted, Anyone, Id, Playing
from bricabrac.server.routes.given import (
    TheDraws,
    TheExtras,
    TheHub,
    TheLimits,
    TheStore,
    TheWork,
)
from bricabrac.server.routes.guide import Tag
from bricabrac.server.work import Lane
from bricabrac.text.phrases import Phrase

router = APIRouter(prefix="/api/editions", tags=[Tag.EDITIONS])
MOST_PROBLEMS = 200


class Shelf(TypedDict):
    offered: Annotated[
        list[EditionFacts],
        Field(description="The editions that the server's host offers to everyone."),
    ]
    saved: Annotated[
        list[SavedEdition], Field(description="Your saved editions, and those of your clubs.")
    ]


class Checked(TypedDict):
    edition: Annotated[
        EditionFacts | None,
        Field(description="The edition with every key filled in. Null if it has problems."),
    ]
    faults: Annotated[
        list[Phrase], Field(description="The problems that make the edition invalid.")
    ]
    doubts: Annotated[
        list[Phrase], Field(description="Warnings about what is valid, but probably not meant.")
    ]
    far: Annotated[
        bool,
        Field(
            description="True if the `expert` bot has not learned this edition. `expert` then "
            "plays as `hard`."
        ),
    ]
    base: Annotated[
        str | None, Field(description="The built-in edition that differs least from this edition.")
    ]


class RuleChanges(TypedDict):
    base: Annotated[
        str, Field(description="The built-in edition that differs least from this edition.")
    ]
    changes: Annotated[
        list[Phrase], Field(description="Each way in which the rules differ from `base`.")
    ]
    far: Annotated[
        bool,
        Field(
            description="True if the `expert` bot has not learned this edition. `expert` then "
            "plays as `hard`."
        ),
    ]


class EditionFile(TypedDict):
    text: Annotated[str, Field(description="The file's content, in TOML.")]


def _resolve(body: bodies.AnEdition) -> Edition:
    return find_game(body.game).edition.resolve(body.edition)


@router.get("", summary="List the editions on offer")
async def shelf(caller: Admitted, store: TheStore, extras: TheExtras) -> Shelf:
    """Lists the editions that you can open a table with, beside the built-in editions.

    Anyone may call this. Without a player's cookie, `saved` is empty.
    """
    offered = [cast(EditionFacts, each.to_dict()) for each in extras.editions]
    return {"offered": offered, "saved": await store.ask(editions.editions_of, caller.player_id)}


@router.post("", status_code=201, summary="Save an edition")
async def save(
    body: bodies.NewEdition, caller: Admitted, store: TheStore, limits: TheLimits
) -> SavedEdition:
    """Saves an edition for you, or for one of your clubs.

    Needs a player's cookie.

    - 404 if you are not in the `club`.
    - 409 if 50 editions are saved for you or for that club already.
    - 422 if the edition is not valid.
    """
    limits.openings.spend(caller.address)
    return await store.do(editions.add, caller.require_player().id, body.club, _resolve(body))


@router.get("/keys/{game}", summary="Get the keys of a game's editions")
async def keys(game: str, _caller: Admitted) -> dict[str, Any]:
    """Gives a JSON Schema of the game's editions.

    A key's `x-limits` has its range as `low` and `high`, or its allowed `names`.

    Anyone may call this.

    - 422 for an unknown game.
    """
    return find_game(game).edition.model_json_schema()


@router.post("/check", summary="Check an edition")
async def check(body: bodies.EditionDraft, _caller: Admitted) -> Checked:
    """Lists the problems of an edition, which you send as an object or as a file.

    An invalid edition is not refused: the answer is 200, with the problems in `faults`.

    Anyone may call this.

    - 422 for an unknown game.
    """
    book, file = find_game(body.game), body.edition_file
    try:
        edition = book.edition.resolve(body.edition if file is None else parse_toml(file))
    except EditionError as error:
        problems = problems_in(error)[:MOST_PROBLEMS]
        return Checked(edition=None, faults=problems, doubts=[], far=False, base=None)
    whole, far = cast(EditionFacts, edition.to_dict()), caveat(book, edition) is not None
    base = nearest_built_in(edition).name
    return Checked(edition=whole, faults=[], doubts=[*edition.doubts()], far=far, base=base)


@router.post("/changes", summary="Compare an edition with the built-in rules")
async def changes(body: bodies.AnEdition, _caller: Anyone) -> RuleChanges:
    """Tells how an edition's rules differ from the nearest built-in edition.

    Anyone may call this, even on a closed server, since a guest with a seat link needs it too.

    - 422 if the edition is not valid.
    """
    base = nearest_built_in(edition := _resolve(body))
    far = caveat(find_game(body.game), edition) is not None
    return RuleChanges(base=base.name, changes=rule_changes(base, edition), far=far)


@router.post("/file", summary="Write an edition as a file")
async def as_file(
    body: bodies.AnEdition, caller: Admitted, work: TheWork, limits: TheLimits
) -> EditionFile:
    """Gives the edition as a TOML file, as the command `bricabrac edition show` writes it.

    Anyone may call this.

    - 422 if the edition is not valid.
    """
    job = partial(as_toml, _resolve(body))
    limits.searches.spend(caller.allowance())
    return {"text": await work.run(Lane.PYTHON, job, caller.share("file"))}


@router.post("/trial", summary="Try an edition out with bots")
async def trial(
    body: bodies.EditionTrial, caller: Playing, work: TheWork, limits: TheLimits
) -> Trial:
    """Has bots play for a few seconds, and tells how the games differ from a built-in edition's.

    Anyone may call this.

    - 422 if the edition is not valid, or does not allow that many players.
    - 429 after too many trials in a short time.
    """
    book, edition = find_game(body.game), _resolve(body)
    players = body.players or edition.usual_players
    name_players(book, edition, players)
    base = book.edition.built_in(body.base).to_dict()
    seated = book.edition.resolve(base | {"min_players": players, "max_players": players})
    job = partial(try_out, book, seated, edition, players)
    limits.trials.spend(caller.allowance())
    return await work.run(Lane.TRIALS, job, caller.share("trial"))


@router.get("/{edition}", summary="Get a saved edition")
async def look(edition: Id, caller: Admitted, store: TheStore) -> SavedEdition:
    """Gives the saved edition whose id is `{edition}`.

    Anyone who knows the id may call this.

    - 404 if there is no such edition.
    """
    return await store.ask(editions.find, edition, caller.player_id)


@router.put("/{edition}", summary="Change a saved edition")
async def replace(
    edition: Id,
    body: bodies.ChangedEdition,
    caller: Admitted,
    hub: TheHub,
    extras: TheExtras,
    draws: TheDraws,
) -> SavedEdition:
    """Replaces a saved edition. Waiting rooms that use it get the new rules.

    Give `club` to keep the edition in its club. Only the author can move an edition out of its
    club: anyone else who tries gets a copy with a new id.

    Needs the cookie of a player for whom the edition's `can_change` is true.

    - 403 for any other player.
    - 404 if there is no such edition.
    - 409 if the edition has changed since `version`.
    - 422 if the new edition is not valid, or is for another game.
    """
    player, whole = caller.require_player().id, _resolve(body)
    saved = await hub.store.do(editions.replace, edition, player, body.version, body.club, whole)
    await bring_up_to_date(hub, extras, draws, saved=edition)
    return saved


@router.delete("/{edition}", status_code=204, summary="Delete a saved edition")
async def delete(edition: Id, caller: Admitted, store: TheStore) -> None:
    """Deletes a saved edition. Tables that were opened with it keep their rules.

    Needs the cookie of a player for whom the edition's `can_change` is true.

    - 403 for any other player.
    - 404 if there is no such edition.
    """
    await store.do(editions.delete, edition, caller.require_player().id)
