"""One player's games in a folder of records, reviewed on all cores."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from pydantic import BaseModel, model_serializer

from bricabrac.coach.decisions import decisions_of
from bricabrac.coach.review import summarise
from bricabrac.coach.search import coach_of
from bricabrac.coach.themes import losses_by_theme
from bricabrac.coach.verdicts import Verdict, judge
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.recording import read_record
from bricabrac.errors import BricabracError, quote
from bricabrac.games.registry import find_game
from bricabrac.lab.run import Progress, Run

WORST = 10
LISTED_NAMES = 20
OTHER = "other"  # the theme given to small losses, and to losses with no clear cause


class Loss(BaseModel):
    file: str
    seat: int
    phase: str
    names: Sequence[str]
    verdict: Verdict

    @model_serializer
    def _in_brief(self) -> dict[str, object]:
        facts = self.verdict.model_dump(include={"line", "round", "loss", "played", "best"})
        return {"file": self.file, "seat": self.seat, "phase": self.phase} | facts


class FolderReview(BaseModel):
    """One player's reviews, summed. Losses are in win chance, added up over all reviewed seats."""

    game: str
    games: int
    seats: int  # more than `games` if the player had several seats in one game
    skipped: int  # records without the player
    decisions: int
    accuracy: int | None
    themes: dict[str, float]
    phases: dict[str, float]
    worst: list[Loss]
    interrupted: bool


class _Place(NamedTuple):
    file: str
    seat: int


class _Reviewed(NamedTuple):
    file: str
    accuracy: int | None
    decisions: int
    themes: dict[str, float]
    phases: dict[str, float]
    worst: list[Loss]


def unknown_name(name: str, where: Path, found: Iterable[str]) -> BricabracError:
    names = [*dict.fromkeys(found)]
    more = f", and {len(names) - LISTED_NAMES} more" if names[LISTED_NAMES:] else ""
    listed = ", ".join(f'"{each}"' for each in names[:LISTED_NAMES])
    return BricabracError(
        f"there is no player {quote(name)} in {quote(str(where))}. It has {listed}{more}."
    )


def review_folder(
    folder: Path,
    player: str,
    simulations: int | None,
    seed: int,
    workers: int | None,
    progress: Progress,
) -> FolderReview:
    """Review every seat that has the player's name. The result does not depend on `workers`.

    After Ctrl-C, the result covers the seats that were finished.
    """
    run, files = Run(workers, None), _records_in(folder)
    book, places = _places_of(player, folder, files)
    done: list[_Reviewed] = []
    progress(0, len(places))
    job = partial(_review_batch, places, simulations, seed)
    with run.batches(job, len(places), is_compiled=False) as batches:
        for batch in batches:
            done += batch
            progress(len(done), len(places))
    marks = [each.accuracy for each in done if each.accuracy is not None]
    themes, phases = _summed(each.themes for each in done), _summed(each.phases for each in done)
    rest = round(sum(phases.values()) - sum(themes.values()), 4)
    return FolderReview(
        game=book.name,
        games=len({each.file for each in done}),
        seats=len(done),
        skipped=len(files) - len({place.file for place in places}),
        decisions=sum(each.decisions for each in done),
        accuracy=round(fmean(marks)) if marks else None,
        themes=themes | ({OTHER: rest} if rest > 0 else {}),
        phases=phases,
        worst=_worst_of(loss for each in done for loss in each.worst),
        interrupted=run.interrupted,
    )


def _records_in(folder: Path) -> list[Path]:
    shown = (file for file in folder.iterdir() if not file.name.startswith("."))
    if files := sorted(file for file in shown if file.suffix.lower() == ".json"):
        return files
    raise BricabracError(
        f"{folder} has no records, which are .json files. `simulate --records FOLDER` writes some."
    )


def _places_of(player: str, folder: Path, files: Sequence[Path]) -> tuple[Rulebook, list[_Place]]:
    """The game, and the player's seats. This checks every record before any is reviewed."""
    book, places = read_record(files[0], find_game).book, []
    names: list[str] = []
    for file in files:
        match = read_record(file, find_game)
        if match.book is not book:
            raise BricabracError(
                f"{files[0]} is a game of {book.title}, and {file} one of {match.book.title}. "
                "Give each game its own folder."
            )
        places += [_Place(str(file), s) for s, name in enumerate(match.names) if name == player]
        names += match.names
    coach_of(book)
    if not places:
        raise unknown_name(player, folder, names)
    return book, places


def _review_batch(
    places: Sequence[_Place], simulations: int | None, seed: int, numbers: range
) -> list[_Reviewed]:
    return [_review(*places[number], simulations, seed) for number in numbers]


def _review(file: str, seat: int, simulations: int | None, seed: int) -> _Reviewed:
    match = read_record(file, find_game)
    decisions = decisions_of(match, seat)
    verdicts = [judge(decision, simulations, seed) for decision in decisions]
    loss = partial(Loss, file=file, seat=seat, names=match.names)
    losses = [
        loss(phase=decision.before.view(seat).phase, verdict=verdict)
        for decision, verdict in zip(decisions, verdicts, strict=True)
    ]
    return _Reviewed(
        file=file,
        accuracy=summarise(match, seat, verdicts).accuracy,
        decisions=len(decisions),
        themes=losses_by_theme(verdicts),
        phases=_summed({each.phase: each.verdict.loss} for each in losses),
        worst=_worst_of(losses),
    )


def _worst_of(losses: Iterable[Loss]) -> list[Loss]:
    costly = (each for each in losses if each.verdict.loss)
    return sorted(costly, key=lambda each: -each.verdict.loss)[:WORST]


def _summed(parts: Iterable[Mapping[str, float]]) -> dict[str, float]:
    """The sum for each key, the largest first."""
    sums: Counter[str] = Counter()
    for part in parts:
        sums.update(part)
    return {key: round(total, 4) for key, total in sums.most_common()}
