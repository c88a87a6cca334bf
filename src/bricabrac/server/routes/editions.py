"""Saved editions, and the editor's help with one that need not be saved."""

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
from bricabrac.server.work import Lane
from bricabrac.text.phrases import Phrase

router = APIRouter(prefix="/api/editions", tags=["Editions"])
MOST_PROBLEMS = 200


class Shelf(TypedDict):
    offered: Annotated[list[EditionFacts], Field(description="By the host, to everyone.")]
    saved: Annotated[list[SavedEdition], Field(description="The player's, and their clubs'.")]


class Checked(TypedDict):
    edition: Annotated[EditionFacts | None, Field(description="The whole, if it is sound.")]
    faults: list[Phrase]
    doubts: Annotated[list[Phrase], Field(description="What is sound, but probably not meant.")]
    far: Annotated[bool, Field(description="Whether `expert` plays as `hard` in it.")]
    base: Annotated[str | None, Field(description="The built-in edition that differs least.")]


class RuleChanges(TypedDict):
    base: Annotated[str, Field(description="The built-in edition that differs least.")]
    changes: list[Phrase]
    far: Annotated[bool, Field(description="Whether `expert` plays as `hard` in it.")]


class EditionFile(TypedDict):
    text: str


def _resolve(body: bodies.AnEdition) -> Edition:
    return find_game(body.game).edition.resolve(body.edition)


@router.get("")
async def shelf(caller: Admitted, store: TheStore, extras: TheExtras) -> Shelf:
    """What a table may be opened with, beside the built-in editions. Send one as a mapping."""
    offered = [cast(EditionFacts, each.to_dict()) for each in extras.editions]
    return {"offered": offered, "saved": await store.ask(editions.editions_of, caller.player_id)}


@router.post("", status_code=201)
async def save(
    body: bodies.NewEdition, caller: Admitted, store: TheStore, limits: TheLimits
) -> SavedEdition:
    """For the player, or for one of their clubs."""
    limits.openings.spend(caller.address)
    return await store.do(editions.add, caller.require_player().id, body.club, _resolve(body))


@router.get("/keys/{game}")
async def keys(game: str, _caller: Admitted) -> dict[str, Any]:
    """A JSON schema of the game's editions. `x-limits` has `low` and `high`, or `names`."""
    return find_game(game).edition.model_json_schema()


@router.post("/check")
async def check(body: bodies.EditionDraft, _caller: Admitted) -> Checked:
    """Every problem of a mapping or a file."""
    book, file = find_game(body.game), body.edition_file
    try:
        edition = book.edition.resolve(body.edition if file is None else parse_toml(file))
    except EditionError as error:
        problems = problems_in(error)[:MOST_PROBLEMS]
        return Checked(edition=None, faults=problems, doubts=[], far=False, base=None)
    whole, far = cast(EditionFacts, edition.to_dict()), caveat(book, edition) is not None
    base = nearest_built_in(edition).name
    return Checked(edition=whole, faults=[], doubts=[*edition.doubts()], far=far, base=base)


@router.post("/changes")
async def changes(body: bodies.AnEdition, _caller: Anyone) -> RuleChanges:
    """How the rules differ from the built-in ones. A closed server's guests need this too."""
    base = nearest_built_in(edition := _resolve(body))
    far = caveat(find_game(body.game), edition) is not None
    return RuleChanges(base=base.name, changes=rule_changes(base, edition), far=far)


@router.post("/file")
async def as_file(
    body: bodies.AnEdition, caller: Admitted, work: TheWork, limits: TheLimits
) -> EditionFile:
    """As `bricabrac edition show` writes it."""
    job = partial(as_toml, _resolve(body))
    limits.searches.spend(caller.allowance())
    return {"text": await work.run(Lane.PYTHON, job, caller.share("file"))}


@router.post("/trial")
async def trial(
    body: bodies.EditionTrial, caller: Playing, work: TheWork, limits: TheLimits
) -> Trial:
    """What it changes against a built-in edition, from a few seconds of games between bots."""
    book, edition = find_game(body.game), _resolve(body)
    players = body.players or edition.usual_players
    name_players(book, edition, players)
    base = book.edition.built_in(body.base).to_dict()
    seated = book.edition.resolve(base | {"min_players": players, "max_players": players})
    job = partial(try_out, book, seated, edition, players)
    limits.trials.spend(caller.allowance())
    return await work.run(Lane.TRIALS, job, caller.share("trial"))


@router.get("/{edition}")
async def look(edition: Id, caller: Admitted, store: TheStore) -> SavedEdition:
    """For anyone who has its link."""
    return await store.ask(editions.find, edition, caller.player_id)


@router.put("/{edition}")
async def replace(
    edition: Id,
    body: bodies.ChangedEdition,
    caller: Admitted,
    hub: TheHub,
    extras: TheExtras,
    draws: TheDraws,
) -> SavedEdition:
    """409 if it has changed since `version`. Waiting rooms that have it get the new rules."""
    player, whole = caller.require_player().id, _resolve(body)
    saved = await hub.store.do(editions.replace, edition, player, body.version, body.club, whole)
    await bring_up_to_date(hub, extras, draws, saved=edition)
    return saved


@router.delete("/{edition}", status_code=204)
async def delete(edition: Id, caller: Admitted, store: TheStore) -> None:
    await store.do(editions.delete, edition, caller.require_player().id)
