"""The OpenAPI description as a plain page. The usual viewers load scripts from other hosts."""

import re
from html import escape
from typing import Any

_HEAD = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Bricabrac API</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="web/styles/base.css"><link rel="icon" href="web/icon.svg">
<main class="prose"><h1>Bricabrac API</h1>"""


Schema = dict[str, Any]  # a part of the description


def render_reference(spec: Schema) -> str:
    parts = [
        _HEAD,
        _text(spec["info"]),
        '<p><a href="openapi.json">openapi.json</a></p><h2>Routes</h2>',
    ]
    for path, methods in spec["paths"].items():
        for method, route in methods.items():
            parts += [f"<h3><code>{method.upper()} {escape(path)}</code></h3>", _text(route)]
            carried = {"Body": route.get("requestBody", {})} | route["responses"]
            for label, message in carried.items():
                schema = message.get("content", {}).get("application/json", {}).get("schema", {})
                if "$ref" in schema and label != "422":
                    parts.append(f"<p>{label}: {_type(schema)}</p>")
    parts.append("<h2>Shapes</h2>")
    for name, schema in spec["components"]["schemas"].items():
        if "ValidationError" not in name:
            parts.append(f'<h3 id="{name}">{name}</h3><dl>')
            for key, field in schema.get("properties", {}).items():
                optional = "" if key in schema.get("required", ()) else ", optional"
                parts.append(
                    f"<dt><code>{key}</code>: {_type(field)}{optional}</dt><dd>{_text(field)}</dd>"
                )
            parts.append("</dl>")
    return "\n".join([*parts, "</main></html>"])


def _text(item: Schema) -> str:
    text = re.sub("`(.+?)`", r"<code>\1</code>", escape(item.get("description", "")))
    return f"<p>{text}</p>" if text else ""


def _type(schema: Schema) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f'<a href="#{name}">{name}</a>'
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    return (
        f"list of {_type(schema['items'])}" if "items" in schema else str(schema.get("type", "any"))
    )
