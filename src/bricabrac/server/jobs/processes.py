"""Both ends of a process that the server talks to through its standard streams."""

import os
import subprocess
import sys
from typing import Any, BinaryIO


def command_for(module: str) -> list[str]:
    return [sys.executable, "-P", "-m", module]


def options() -> dict[str, Any]:
    """In a process group of its own, where the server's Ctrl-C does not reach it."""
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    env.pop("BRICABRAC_DATABASE", None)
    return {
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        "env": env,
        "start_new_session": True,
        "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    }


def take_streams() -> tuple[BinaryIO, BinaryIO]:
    """For requests and answers. Other code then prints to the log, and reads nothing."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, answers
