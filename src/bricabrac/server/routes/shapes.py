"""Shapes that no route names, for the OpenAPI description and so for the page's types."""

from collections.abc import Iterator
from typing import get_type_hints

from pydantic import TypeAdapter, create_model

from bricabrac.engine.contract import Rulebook
from bricabrac.engine.view import ViewFacts
from bricabrac.games.registry import GAMES
from bricabrac.server.routes.state import LiveState


def more_shapes() -> dict[str, object]:
    shapes = [LiveState, *(shape for book in GAMES.values() for shape in _shapes_of(book))]
    _, schema = TypeAdapter.json_schemas(
        [(shape, "serialization", TypeAdapter(shape)) for shape in shapes],
        ref_template="#/components/schemas/{model}",
    )
    return dict(schema["$defs"])


def _shapes_of(book: Rulebook) -> Iterator[type]:
    """A game's shapes: its view, with the types of the view's properties, and its stakes."""
    own = [key for key in book.view._KEYS if key not in ViewFacts.__annotations__]
    keys = get_type_hints(ViewFacts)
    keys["edition"] = book.edition
    keys |= {key: get_type_hints(getattr(book.view, key).fget).get("return", object) for key in own}
    yield create_model(book.view.__name__, **keys)
    if book.previews and (stakes := get_type_hints(book.previews.advise).get("return")):
        yield stakes
