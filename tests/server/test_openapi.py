"""The API's reference at /docs, which is all that an HTTP user sees of the server."""

import re
from html import escape

import pytest
from fastapi.routing import APIRoute

from bricabrac.server.app import Api
from bricabrac.server.routes.reference import render_reference


@pytest.fixture(scope="module")
def spec():
    return Api().openapi()


def routes_in(spec):
    return {
        f"{method.upper()} {path}": route
        for path, methods in spec["paths"].items()
        for method, route in methods.items()
    }


def lacks_summary(name, route):
    """FastAPI fills a missing summary with the function's name, as in "Open Table"."""
    path = re.sub(r"\W", "_", name.split()[1])
    function = route["operationId"].rpartition(path)[0]
    return route["summary"] == function.replace("_", " ").title()


def test_every_route_has_a_summary_of_its_own(spec):
    assert [name for name, route in routes_in(spec).items() if lacks_summary(name, route)] == []


def test_a_summary_that_fastapi_makes_up_does_not_count():
    api = Api()
    api.routes.append(APIRoute("/api/new/{game}", lambda game: None, name="new_route"))
    name = "GET /api/new/{game}"
    assert lacks_summary(name, routes_in(api.openapi())[name])


def test_every_route_has_a_description(spec):
    assert [name for name, route in routes_in(spec).items() if not route.get("description")] == []


def test_every_route_is_in_one_of_the_described_groups(spec):
    groups = [[tag["name"]] for tag in spec["tags"] if tag["description"]]
    tags = {name: route.get("tags") for name, route in routes_in(spec).items()}
    assert [name for name in tags if tags[name] not in groups] == []
    assert [group for group in groups if group not in tags.values()] == []


def test_every_query_parameter_has_a_description(spec):
    assert not [
        (name, each["name"])
        for name, route in routes_in(spec).items()
        for each in route.get("parameters", ())
        if each["in"] == "query" and not each.get("description")
    ]


def test_the_routes_that_the_texts_name_exist(spec):
    named = set(re.findall(r"`((?:GET|POST|PUT|PATCH|DELETE) /[^`?]*)", str(spec)))
    assert named
    assert named - routes_in(spec).keys() == set()


def test_the_page_shows_every_route_and_begins_with_a_game(spec):
    page = render_reference(spec).replace("<wbr>", "")
    shown = re.findall(r"<h3>(.*)</h3>\n<p><b><code>(.*)</code>", page)
    assert sorted(shown) == sorted(
        (escape(route["summary"]), name) for name, route in routes_in(spec).items()
    )
    assert [name for _, name in shown[:4]] == [
        "POST /api/tables",
        "POST /api/tables/{table}/join",
        "GET /api/tables/{table}",
        "POST /api/tables/{table}/moves",
    ]


def test_the_pages_links_lead_somewhere(spec):
    page = render_reference(spec)
    assert set(re.findall('href="#(.+?)"', page)) - set(re.findall('id="(.+?)"', page)) == set()


def test_the_first_request_of_the_introduction_opens_a_table(spec, server):
    body = re.search(r'`(\{"game".*?\})`', spec["info"]["description"])[1]
    answer = server.http.post(
        "/api/tables", content=body, headers={"content-type": "application/json"}
    )
    assert (answer.status_code, {*answer.json()}) == (201, {"table", "seat", "token"})
