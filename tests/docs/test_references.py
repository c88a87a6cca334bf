"""Whatever the manual links to or names exists."""

import json
import re

import pytest

import bricabrac
from bricabrac.games import BUILT_IN
from bricabrac.games.registry import GAMES
from bricabrac.paths import WEB
from bricabrac.server.app import Api
from bricabrac.server.config import Config
from tests.support.games import ROOT
from tests.support.manual import PAGES, prose_of, read

PACKAGE = WEB.parent


def links_in(page):
    return [a or b for a, b in re.findall(r'\]\((.*?)\)|src="(.*?)"', prose_of(page))]


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def code_in(text):
    return re.findall(r"`([^`]+)`", text)


def rows_under(page, heading):
    """The cells of the tables in one section, without the tables' headings."""
    section = re.split(r"^#+ ", read(page).partition(f"# {heading}\n")[2], flags=re.M)[0]
    rows = re.findall(r"^\|(?! ---)(.*)\|$(?!\n\| ---)", section, re.M)
    return [[cell.strip() for cell in row.split("|")] for row in rows]


@pytest.mark.parametrize("page", [*PAGES, "CHANGELOG.md"])
def test_every_link_leads_somewhere(page):
    for link in links_in(page):
        path, _, anchor = link.partition("#")
        target = ((ROOT / page).parent / path).resolve() if path else ROOT / page
        assert target.exists(), link
        assert not anchor or anchor in anchors_in(target), link


def test_the_readme_leads_to_every_page():
    assert set(PAGES) - set(links_in("README.md")) == {"README.md"}


def test_the_manual_stays_short():
    assert sum(len(read(page).split()) for page in PAGES if page.startswith("docs/")) < 20_000


def test_every_source_file_that_is_named_exists():
    folders = [ROOT, PACKAGE, PACKAGE / "games" / "klunker"]
    named = {
        name
        for page in PAGES
        if not page.startswith(("docs/players", "docs/hosts", "docs/makers"))
        for name in code_in(prose_of(page))
        if re.fullmatch(r"[\w.]+(/[\w.]+)+", name)
    }
    assert len(named) > 40
    assert not [name for name in named if not any((each / name).exists() for each in folders)]


def test_every_page_that_the_code_cites_exists():
    sources = (path.read_text("utf-8") for path in PACKAGE.rglob("*.py"))
    cited = {page for text in sources for page in re.findall(r"docs/[\w/-]+\.md", text)}
    assert cited
    assert cited <= set(PAGES)


def test_the_picture_shows_every_package():
    shown = " ".join(re.findall(r'class="name".*?>(.*?)<', read("docs/pictures/architecture.svg")))
    packages = {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    assert packages <= set(re.findall(r"\w+", shown))


def test_every_button_that_players_are_told_of_is_in_the_page():
    files = [PACKAGE / "text" / "locales" / "en.json", *PACKAGE.glob("games/*/locales/en.json")]
    texts = [text for file in files for text in json.loads(file.read_text("utf-8")).values()]
    labels = [text for text in texts if isinstance(text, str)]
    pages = [page for page in PAGES if re.search("players/|hosts/|editions|own-bots", page)]
    bold = {" ".join(b.split()) for p in pages for b in re.findall(r"\*\*([^*]+)\*\*", prose_of(p))}
    buttons = {name for name in bold if not name.endswith((".", ":", ","))}
    assert len(buttons) > 40
    assert not [name for name in buttons if not any(label.startswith(name) for label in labels)]


def test_the_settings_are_listed_with_their_defaults():
    page = "docs/hosts/settings.md"
    rows = [*rows_under(page, "Settings and limits"), *rows_under(page, "Limits")]
    listed = {name.strip("`").lower(): default for name, default, _ in rows}
    options = {"host", "port", "database", "public_url", "closed"}
    assert listed.keys() - {"cache"} == Config.model_fields.keys() - options
    for name, default in listed.items():
        if default[:1].isdigit():
            assert float(default.replace(",", "")) == Config.model_fields[name].default, name


def test_every_key_of_an_edition_is_listed():
    rows = rows_under("docs/makers/editions.md", "Keys")
    listed = {key.strip("[]") for row in rows for key in code_in(row[1])}
    keys = {key for name in BUILT_IN for key in GAMES[name].edition.model_fields}
    assert listed == keys - {"game", "name"}


def test_every_attribute_of_a_view_is_listed(game):
    listed = {
        title: code_in(names) for title, names in rows_under("docs/makers/python.md", "Views")
    }
    view = bricabrac.new_game(game, 3).view(0)
    assert {*listed["Both"], *listed[GAMES[game].title]} == view.to_dict().keys()


def test_every_public_name_is_listed():
    assert set(bricabrac.__all__) <= set(re.findall(r"`(\w+)", read("docs/makers/python.md")))


def test_every_route_that_is_named_exists():
    paths = Api().openapi()["paths"]
    named = [
        route for page in PAGES for route in re.findall(r"`([A-Z]+) (/api/\S+)`", prose_of(page))
    ]
    assert len(named) > 5
    assert not [path for method, path in named if method.lower() not in paths.get(path, ())]
