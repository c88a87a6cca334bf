"""How much each rule of thumb helps a beginner, in simulations. Each theme has one rule."""

from functools import cache
from pathlib import Path

from pydantic import BaseModel, Field

from bricabrac.engine.contract import Rulebook


class Evidence(BaseModel):
    theme: str = Field(description="The rule's text has the key `<game>.theme.<theme>.rule`.")
    wins: float = Field(
        description="The share of games that an `easy` bot won by keeping to the rule, "
        "against three that did not."
    )
    error: float = Field(description="The standard error of `wins`.")


class Strategy(BaseModel):
    games: int = Field(description="How many games each rule was measured in.")
    par: float = Field(description="The share of games that a seat wins without any rule.")
    rules: list[Evidence] = Field(description="The rules of thumb, the most useful first.")


def file_of(book: Rulebook) -> Path:
    return book.folder / "coach" / "strategy.json"


@cache
def strategy_of(book: Rulebook) -> Strategy:
    return Strategy.model_validate_json(file_of(book).read_bytes())
