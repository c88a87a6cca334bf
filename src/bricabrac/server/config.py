"""A server's settings and limits. Each is also read from BRICABRAC_<NAME> in the environment."""

import os
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import idna
import platformdirs
from pydantic import Field, PositiveFloat, PositiveInt, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bricabrac.errors import BricabracError

MAX_NAME = 40
MAX_CHAT = 500
MAX_BODY = 128 * 1024


def default_database() -> str:
    return f"sqlite:///{Path(platformdirs.user_data_dir('bricabrac')) / 'tables.db'}"


def as_sent(host: str) -> str:
    """A host's name as browsers send it: in lower case, and in ASCII."""
    name = host.strip().lower()
    return name if name.isascii() else idna.encode(name, uts46=True).decode()


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BRICABRAC_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    database: str = Field(default_factory=default_database, repr=False)
    public_url: str | None = None
    allowed_hosts: str = ""  # more host names, with commas between them
    push_hosts: str = ""  # more push services, with commas between them
    closed: bool = False  # admits only invited people
    push_contact: str | None = Field(None, pattern="^(mailto:|https://).")

    grace_seconds: PositiveFloat = 60
    slow_grace_seconds: PositiveFloat = 3 * 24 * 3600
    idle_seconds: PositiveFloat = 60  # after which an unused table leaves memory
    think_seconds: PositiveFloat = 3  # the time for a turn of a bot that the host has added
    thinkers: PositiveInt = max(1, (os.cpu_count() or 1) - 1)
    coach_effort: PositiveFloat = 1  # scales the coach's searches: 0.5 halves them
    bot_processes: PositiveInt = 8  # for each of the host's own bots

    requests_per_minute: PositiveInt = 20_000
    tables_per_hour: PositiveInt = 2_000
    searches_per_minute: PositiveInt = 60
    trials_per_minute: PositiveInt = 10
    messages_per_minute: PositiveInt = 60
    address_messages_per_minute: PositiveInt = 300
    wrong_codes_per_hour: PositiveInt = 20
    max_tables: PositiveInt = 1_000_000
    max_sockets: PositiveInt = 10_000
    sockets_per_address: PositiveInt = 1_000
    sockets_per_seat: PositiveInt = 10
    spectators_per_table: PositiveInt = 100

    @field_validator("public_url")
    @classmethod
    def _is_a_web_address(cls, url: str | None) -> str | None:
        if not url:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError("must look like https://games.example.org/")
        host = f"[{parts.hostname}]" if ":" in parts.hostname else as_sent(parts.hostname)
        usual_port = parts.port in (None, 443 if parts.scheme == "https" else 80)
        site = host if usual_port else f"{host}:{parts.port}"
        return f"{parts.scheme}://{site}{parts.path.rstrip('/')}/"

    @field_validator("host", "allowed_hosts", "push_hosts")
    @classmethod
    def _are_host_names(cls, names: str) -> str:
        return ",".join(map(as_sent, names.split(",")))

    @classmethod
    def gather(cls, **flags: object) -> Self:
        """Take each setting from its flag if given, else from the environment, else its default."""
        given = {name: value for name, value in flags.items() if value is not None}
        try:
            return cls(**given)  # type: ignore[arg-type]
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0])
            where = f"--{name.replace('_', '-')}" if name in given else f"BRICABRAC_{name.upper()}"
            raise BricabracError(f"{where}: {first['msg'].removeprefix('Value error, ')}") from None
