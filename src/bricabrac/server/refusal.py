"""Saying no: a status, the cause in English, and the cause as a phrase for other languages."""

from collections.abc import Mapping

from pydantic_core import ErrorDetails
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


def refusal_of_field(error: ErrorDetails) -> Refusal:
    """The refusal of a request with a bad field.

    Its `detail` names the field, for programs. Its phrase is for someone who filled in a form.
    Neither repeats the input, which may be a secret.
    """
    field = "body" if error["type"] == "json_invalid" else error["loc"][:2][-1]
    kind = "name" if field == "name" else "text"
    if error["type"] == "string_too_short":
        refusal = Refusal(422, f"empty_{kind}")
    elif error["type"] == "string_too_long":
        refusal = Refusal(422, f"long_{kind}", n=error["ctx"]["max_length"])
    else:
        refusal = Refusal(422, "unusable", field=field)
    refusal.body["detail"] = f"{field}: {error['msg'].removeprefix('Value error, ')}"
    return refusal
