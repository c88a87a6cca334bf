"""The games. `registry` loads them. Their names are known before that, so `--help` is instant."""

from importlib.metadata import entry_points

BUILT_IN = ("klunker", "fundstuecke")


def installed() -> dict[str, str]:
    """Each game's package, by the game's name. Other projects add theirs as entry points."""
    others = {entry.name: entry.module for entry in entry_points(group=__name__)}
    built_in = {name: f"{__name__}.{name}" for name in BUILT_IN}
    return built_in | {name: others[name] for name in sorted(others) if name not in built_in}
