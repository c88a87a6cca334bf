import re

from bricabrac.games import BUILT_IN
from bricabrac.games.registry import GAMES
from bricabrac.paths import WEB
from bricabrac.text.phrases import catalogue

SOURCES = [
    path
    for path in WEB.parent.rglob("*")
    if path.suffix in (".py", ".js") and "vendor" not in path.parts
]
CODE = "\n".join(path.read_text("utf-8") for path in SOURCES)


def facts(text):
    forms = text.values() if isinstance(text, dict) else [text]
    return {fact for form in forms for fact in re.findall(r"\{(\w+)\}", form)}


def test_every_text_exists_in_both_languages_with_the_same_facts():
    others = tuple(f"{name}." for name in GAMES if name not in BUILT_IN)
    english = {key: text for key, text in catalogue("en").items() if not key.startswith(others)}
    german = catalogue("de")
    assert english.keys() == german.keys()
    assert not [key for key in english if facts(english[key]) != facts(german[key])]
    plurals = [text for text in [*english.values(), *german.values()] if isinstance(text, dict)]
    assert all(text.keys() == {"one", "other"} for text in plurals)


def test_every_key_in_the_code_has_a_text():
    """Keys that are put together as the page runs log an error, which fails the browser tests."""
    direct = re.findall(r'(?:\bt\(|phrase\(\s*|say: )"([\w.-]+)"', CODE)
    dotted = re.findall(r'"((?:klunker|fundstuecke|refuse|room|seat|review)\.[\w.]+)"', CODE)
    refusals = [
        key if "." in key else f"error.{key}"
        for key in re.findall(r'Refusal\(\d+, "([\w.]+)"', CODE)
    ]
    assert len({*direct, *dotted, *refusals}) > 250
    assert not {*direct, *dotted, *refusals} - catalogue().keys()
