"""Saying no: a status, the cause in English, and the cause as a phrase for other languages."""

from collections.abc import Mapping

from typing_extensions import TypedDict

from bricabrac.errors import BricabracError, IllegalMoveError
from bricabrac.formats.problems import as_one, problems_in
from bricabrac.text.phrases import phrase, say


class RefusalBody(TypedDict):
    detail: str
    phrase: Mapping[str, object]


class Refusal(Exception):
    def __init__(self, status: int, key: str, /, **facts: object) -> None:
        said = phrase(key if "." in key else f"error.{key}", **facts)
        self.status = status
        self.body: RefusalBody = {"detail": say(said), "phrase": said}
        super().__init__(self.body["detail"])


def refusal_of(error: BricabracError) -> Refusal:
    refusal = Refusal(422, "invalid", cause=str(error))
    if isinstance(error, IllegalMoveError) and error.phrase:
        refusal.body["phrase"] = error.phrase
    elif error.problems:
        refusal.body = {"detail": str(error), "phrase": as_one(problems_in(error))}
    return refusal
