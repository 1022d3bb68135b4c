"""The command in a process of its own, forked from one that has already loaded it.

A new Python takes half a second to import the ledger, and as long again to draw its first pages.
"""

import multiprocessing
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

from napalm_ledger import cli

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()


class Fork:
    """As much of `subprocess.Popen` as the tests use, with its output as text."""

    def __init__(self, arguments, *, env, cwd, stderr):
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload([__name__, "tests.support.preloaded"])
        pipes = {number: forks.Pipe(duplex=False) for number in ((1, 2) if stderr else (1,))}
        writers = {number: writer for number, (_, writer) in pipes.items()}
        self._process = forks.Process(target=_run, args=[arguments, env, cwd, writers])
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill
        self.terminate = self._process.terminate
        self.stdout, self.stderr = _as_text(pipes[1][0]), stderr and _as_text(pipes[2][0])

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self.returncode

    def communicate(self):
        with ThreadPoolExecutor() as pool:  # Both at once, or one could fill while we wait.
            printed = tuple(pool.map(_read_to_the_end, [self.stdout, self.stderr]))
        self.wait()
        return printed


def _as_text(pipe):
    return os.fdopen(os.dup(pipe.fileno()), encoding="utf-8")


def _read_to_the_end(stream):
    if stream is None:
        return None
    with stream:
        return stream.read()


def _run(arguments, env, cwd, writers):
    for number, writer in writers.items():
        os.dup2(writer.fileno(), number)
    sys.stdout, sys.stderr = (os.fdopen(number, "w", closefd=False) for number in (1, 2))
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests themselves may run under `nohup`.
    sys.argv[1:] = arguments
    cli.main(with_django_commands=True)
