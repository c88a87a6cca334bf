"""The OpenAPI description as a plain page. The usual viewers load scripts from other hosts."""

import json
import re
from collections.abc import Iterator
from html import escape
from typing import Any

_HEAD = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Bricabrac API</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="web/styles/base.css"><link rel="icon" href="web/icon.svg">
<main class="prose"><h1>Bricabrac API</h1>"""

Schema = dict[str, Any]  # a part of the OpenAPI description


def render_reference(spec: Schema) -> str:
    parts = [_HEAD, _description(spec["info"]), *_contents(spec)]
    for tag in spec["tags"]:
        parts += [f'<h2 id="{_anchor(tag["name"])}">{escape(tag["name"])}</h2>', _description(tag)]
        for path, methods in spec["paths"].items():
            for method, route in methods.items():
                if tag["name"] in route.get("tags", ()):
                    parts += _route(method, path, route)
    parts.append('<h2 id="shapes">Shapes</h2>')
    for name, schema in sorted(spec["components"]["schemas"].items()):
        if "ValidationError" not in name:
            parts += _shape(name, schema)
    return "\n".join([*parts, "</main></html>"])


def _anchor(title: str) -> str:
    return title.lower().replace(" ", "-")


def _contents(spec: Schema) -> Iterator[str]:
    yield "<h2>Contents</h2><nav><ul>"
    for title in [*(tag["name"] for tag in spec["tags"]), "Shapes"]:
        yield f'<li><a href="#{_anchor(title)}">{escape(title)}</a></li>'
    yield "</ul></nav>"
    yield '<p>Programs can read all of this as <a href="openapi.json">openapi.json</a>.</p>'


def _route(method: str, path: str, route: Schema) -> Iterator[str]:
    yield f"<h3>{escape(route['summary'])}</h3>"
    yield f"<p><b>{_code(f'{method.upper()} {path}')}</b></p>"
    yield _description(route)
    if query := [each for each in route.get("parameters", ()) if each["in"] == "query"]:
        fields = (_field(f"?{each['name']}", each["schema"], each["required"]) for each in query)
        yield f"<dl>{''.join(fields)}</dl>"
    lines = []
    if body := route.get("requestBody"):
        lines.append(f"{'Body' if body.get('required') else 'Optional body'}{_carried(body)}")
    for status, answer in route["responses"].items():
        if status != "422":
            lines.append(f"Answer {status}{_carried(answer)}")
    yield f"<p>{'<br>'.join(lines)}</p>"


def _carried(message: Schema) -> str:
    schema = message.get("content", {}).get("application/json", {}).get("schema")
    return f": {_type(schema)}" if schema else ""


def _shape(name: str, schema: Schema) -> Iterator[str]:
    yield f'<h3 id="{name}">{name}</h3>{_description(schema)}<dl>'
    for key, field in schema.get("properties", {}).items():
        yield _field(key, field, key in schema.get("required", ()))
    yield "</dl>"


def _field(name: str, schema: Schema, is_required: bool) -> str:
    optional = "" if is_required else ", optional"
    return f"<dt>{_code(name)}: {_type(schema)}{optional}</dt><dd>{_description(schema)}</dd>"


def _type(schema: Schema) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f'<a href="#{name}">{name}</a>'
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if "enum" in schema:
        return " or ".join(_code(json.dumps(value)) for value in schema["enum"])
    for container, key in (("list", "items"), ("object", "additionalProperties")):
        if isinstance(inner := schema.get(key), dict):
            is_choice = "anyOf" in inner or "enum" in inner
            return f"{container} of {f'({_type(inner)})' if is_choice else _type(inner)}"
    return str(schema.get("type", "any"))


def _description(item: Schema) -> str:
    """A little of Markdown: paragraphs, `##` headings, `-` lists, code, and links in the page."""
    html = []
    for block in item.get("description", "").split("\n\n"):
        text, *points = re.split(r"^- ", block, flags=re.MULTILINE)
        if text.startswith("## "):
            html.append(f"<h2>{_inline(text[3:])}</h2>")
        elif text:
            html.append(f"<p>{_inline(text)}</p>")
        if points:
            html.append(f"<ul>{''.join(f'<li>{_inline(point)}</li>' for point in points)}</ul>")
    return "".join(html)


def _inline(text: str) -> str:
    pieces = " ".join(text.split()).split("`")  # every second piece is code
    html = "".join(_code(piece) if i % 2 else escape(piece) for i, piece in enumerate(pieces))
    return re.sub(r"\[([\w ]+)\]\((#[\w-]+)\)", r'<a href="\2">\1</a>', html)


def _code(text: str) -> str:
    """A long path may break before a slash, so that it fits a phone."""
    return f"<code>{escape(text).replace('/', '<wbr>/')}</code>"
