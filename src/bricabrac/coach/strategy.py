"""What a game's rules of thumb did in simulations. There is one for each of its themes."""

from functools import cache
from pathlib import Path

from pydantic import BaseModel, Field

from bricabrac.engine.contract import Rulebook


class Evidence(BaseModel):
    theme: str = Field(description="The rule's text is `<game>.theme.<theme>.rule`.")
    wins: float = Field(description="The share that one of four `easy` won by keeping to it.")
    error: float = Field(description="The standard error of that.")


class Strategy(BaseModel):
    games: int = Field(description="For each rule.")
    par: float = Field(description="The share that is won without a rule.")
    rules: list[Evidence] = Field(description="The most useful first.")


def file_of(book: Rulebook) -> Path:
    return book.folder / "coach" / "strategy.json"


@cache
def strategy_of(book: Rulebook) -> Strategy:
    return Strategy.model_validate_json(file_of(book).read_bytes())
