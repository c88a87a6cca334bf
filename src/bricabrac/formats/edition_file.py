"""An edition as a file with comments."""

import tomlkit

from bricabrac.formats.edition import Edition


def as_toml(edition: Edition) -> str:
    file = tomlkit.document()
    file.add(tomlkit.comment('With base = "standard" after the game, give only what differs.'))
    for key, value in edition.to_dict().items():
        about = (type(edition).model_fields[key].description or "").splitlines()
        if isinstance(value, dict):
            file.add(key, tomlkit.item(value).comment(" ".join(about)))
            continue
        for line in [tomlkit.nl(), *map(tomlkit.comment, about)] if about else ():
            file.add(line)
        if isinstance(value, list) and value and isinstance(value[0], dict):
            rows = tomlkit.array().multiline(True)  # one to a line, and not a table for each
            for row in value:
                (inline := tomlkit.inline_table()).update(row)
                rows.append(inline)
            value = rows
        file.add(key, value)
    return tomlkit.dumps(file)
