"""Forks processes from a parent that has loaded everything. That saves seconds at each start."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from bricabrac import cli

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.support.preloaded"])


def main(arguments):
    sys.argv[1:] = arguments
    cli.main()


def _run(job, streams, env, folder):
    for number, file in enumerate(streams):
        os.dup2(os.open(file, os.O_RDWR | os.O_APPEND), number)
    sys.stdin = os.fdopen(0)
    multiprocessing.current_process().daemon = False  # or it could not start workers
    os.chdir(folder)
    os.environ.update(env)
    job()


class Forked:
    """As much of a `Popen` as the tests use. `streams` are files for stdin, stdout and stderr."""

    def __init__(self, job, streams, env, folder):
        process = _CONTEXT.Process(target=_run, args=(job, streams, env, folder), daemon=True)
        process.start()
        self._process, self.pid = process, process.pid
        self.kill, self.terminate = process.kill, process.terminate

    def send_signal(self, number):
        os.kill(self.pid, number)

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert self.poll() is not None, "it did not end"
        return self.poll()


def run_forked(arguments, cwd=None, input=""):
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("in", "out", "err")]
        for file, text in zip(streams, (input, "", ""), strict=True):
            file.write_text(text, "utf-8")
        status = Forked(
            partial(main, arguments), streams, dict(os.environ), cwd or Path.cwd()
        ).wait(300)
        printed = (file.read_text("utf-8") for file in streams[1:])
        return subprocess.CompletedProcess(arguments, status, *printed)
