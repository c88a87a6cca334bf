"""Writing CSV rows and records as games finish, so that a long run needs no more memory."""

import csv
import os
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from string import ascii_lowercase

from bricabrac.engine.match import Match
from bricabrac.engine.recording import format_record, to_record
from bricabrac.errors import BricabracError
from bricabrac.formats.spreadsheet import ENCODING, as_text
from bricabrac.lab.batch import Batch, Job

Place = str | os.PathLike[str] | None


class Exports:
    def __init__(self, job: Job, table: Place, folder: Place, files: ExitStack) -> None:
        self._job, self._folder = job, Path(folder) if folder else None
        self._tables = [Match(job.book, edition, len(job.entrants)) for edition in job.editions]
        self._rows = None
        if self._folder:
            self._folder.mkdir(parents=True, exist_ok=True)
            if any(self._folder.glob(f"{job.book.name}-*.json")):
                raise BricabracError(f"{folder} holds records already. Give another folder.")
        if table:
            file = files.enter_context(Path(table).open("w", encoding=ENCODING, newline=""))  # noqa: SIM115
            self._rows, seats = csv.writer(file), range(len(job.entrants))
            by_seat = [f"{fact}_{seat}" for fact in ("bot", "score", "win") for seat in seats]
            self._rows.writerow(["game", "deal", "edition", "rounds", "decisions", *by_seat])

    def write(self, batch: Batch) -> None:
        for number, game, names in self._games(batch) if batch.played else ():
            for place, (table, played) in enumerate(zip(self._tables, batch.played, strict=True)):
                if self._rows:
                    scores = played.scores[game].tolist()
                    wins = [(score == max(scores)) / scores.count(max(scores)) for score in scores]
                    head = [number + 1, number // self._job.period + 1, as_text(table.edition.name)]
                    length = [played.rounds[game], played.decisions[game]]
                    self._rows.writerow([*head, *length, *map(as_text, names), *scores, *wins])
                if self._folder:
                    log = table.book.notation.write(played.logs[game].tolist())
                    record = format_record(to_record(table) | {"players": names, "log": log})
                    edition = ascii_lowercase[place] if len(self._tables) > 1 else ""
                    file = self._folder / f"{table.book.name}-{number + 1:06}{edition}.json"
                    file.write_text(record, "utf-8")

    def _games(self, batch: Batch) -> Iterator[tuple[int, int, list[str]]]:
        """Each game's number, its place in the batch, and the bots by seat."""
        entrants = self._job.entrants
        for game in range(len(batch.seeds) * len(entrants)):
            names = [entrants[(seat - game) % len(entrants)].name for seat in range(len(entrants))]
            yield batch.seeds.start * len(entrants) + game, game, names
