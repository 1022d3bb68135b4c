"""The command in a process of its own, forked from one that has already loaded it.

A new Python takes half a second to import the ledger, and as long again to draw its first pages.
"""

import multiprocessing
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

from napalm_ledger import cli

CAN_FORK = sys.platform == "linux"  # Windows cannot, and macOS's own libraries may crash in a fork.
STDOUT, STDERR = 1, 2


class Fork:
    """As much of `subprocess.Popen` as the tests use, with its output as text."""

    def __init__(self, arguments, *, env, cwd, stderr=None):
        fork_server = multiprocessing.get_context("forkserver")
        fork_server.set_forkserver_preload([__name__, "tests.support.preloaded"])
        writers = {}
        self.stdout, writers[STDOUT] = _text_pipe()
        self.stderr = None
        if stderr:
            self.stderr, writers[STDERR] = _text_pipe()
        self._process = fork_server.Process(target=_run, args=[arguments, env, cwd, writers])
        self._process.start()
        for writer in writers.values():
            writer.close()  # Or reading would never come to an end.

    @property
    def pid(self):
        return self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def kill(self):
        self._process.kill()

    def terminate(self):
        self._process.terminate()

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


def _text_pipe():
    """Return a file to read, and the other end as something that can be handed to a fork."""
    reader, writer = multiprocessing.Pipe(duplex=False)
    with reader:
        return os.fdopen(os.dup(reader.fileno()), encoding="utf-8"), writer


def _read_to_the_end(stream):
    if stream is None:
        return None
    with stream:
        return stream.read()


def _run(arguments, env, cwd, writers):
    for descriptor, writer in writers.items():
        os.dup2(writer.fileno(), descriptor)
    # The old ones still take themselves for the files in which pytest captures output.
    sys.stdout = os.fdopen(STDOUT, "w", closefd=False)
    sys.stderr = os.fdopen(STDERR, "w", closefd=False)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests themselves may run under `nohup`.
    sys.argv[1:] = arguments
    cli.main(with_django_commands=True)
