import json
import re
from collections import Counter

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


# Their counts are constants, limits, or at least two where they are used.
NEVER_ONE = {
    *("days", "history.trend", "me.backups", "strategy.lead", "strategy.method", "rival.times"),
    *(
        "refuse.players",
        "editor.trial.method",
        "editor.trial.stretched",
        "review.lesson.mistake",
        "review.lesson.slip",
    ),
    *(f"error.too_many_{what}" for what in ("people", "clubs", "members", "editions")),
    *(f"error.{why}" for why in ("short_key", "too_much_talk", "long_name", "long_text")),
    *("file.length", "file.name", "file.too_deep", "klunker.doubt.no_set"),
    *("klunker.conflict.few_cards", "fundstuecke.remark.goes_out", "fundstuecke.enough_many"),
    "fundstuecke.effect.too_small.always",
}
NOUNS = "cards|goods|orders|points|games|players|tables|seconds|days|rules|times|moves|windows"


def test_a_count_that_can_be_one_has_a_singular():
    def lacks_one(text):
        singular = text["one"] if isinstance(text, dict) else text
        return re.search(rf"\{{(?!seat|other|name)\w+\}} ({NOUNS})\b", singular)

    assert {key for key, text in catalogue("en").items() if lacks_one(text)} <= NEVER_ONE


def test_no_key_has_two_texts():
    """JSON would keep the later text, and say nothing."""
    files = list(WEB.parent.rglob("locales/*.json"))
    assert files
    for file in files:
        pairs = json.loads(file.read_text("utf-8"), object_pairs_hook=list)
        assert not [key for key, n in Counter(key for key, _ in pairs).items() if n > 1], file
