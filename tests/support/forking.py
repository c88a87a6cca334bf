"""Servers forked from one process that has loaded everything, which saves seconds at each start."""

import multiprocessing
import os
import sys

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.support.preloaded"])


def _run(code, arguments, log, env, folder):
    with open(log, "w") as output:  # noqa: PTH123
        os.dup2(output.fileno(), 1), os.dup2(output.fileno(), 2)
    os.chdir(folder)
    os.environ.update(env)
    sys.argv[1:] = arguments
    exec(code, {"__name__": "__main__"})


class Forked:
    """As much of a `Popen` as the tests use."""

    def __init__(self, code, arguments, log, env, folder):
        process = _CONTEXT.Process(
            target=_run, args=(code, arguments, log, env, folder), daemon=True
        )
        process.start()
        self._process, self.pid = process, process.pid
        self.kill, self.terminate = process.kill, process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert self.poll() is not None, "it did not end"
        return self.poll()
