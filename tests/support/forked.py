"""Runs the `glifos` command in a fork of a process that has already imported it.

A new interpreter spends over a second on imports, and a fork a few milliseconds. It is still a
process of its own, with its own output and exit status, and a test can kill it.
"""

import gc
import multiprocessing
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from pathlib import Path
from random import SystemRandom
from subprocess import TimeoutExpired

from glifos_web.cli import main
from tests.support import luck


class ForkedGlifos:
    """The parts of `subprocess.Popen` that tests use. Standard output is always a pipe."""

    def __init__(self, args, env, pipe_stderr=False):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.support.preload"])
        pipes = [context.Pipe(duplex=False) for _stream in range(1 + pipe_stderr)]
        writers = [writer for _reader, writer in pipes]
        if not pipe_stderr:
            # The fork server's own is that of an earlier test, where `capfd` would not look.
            writers.append(Connection(os.dup(2)))
        self.args, self.returncode = args, None
        # Drawn from the test's own seed.
        seed = SystemRandom().random()
        self._process = context.Process(
            target=_run, args=(args, env, Path.cwd(), writers, seed), daemon=True
        )
        self._process.start()
        self.pid = self._process.pid
        for writer in writers:
            writer.close()
        self._streams = []
        for reader, _writer in pipes:
            with reader:
                self._streams.append(os.fdopen(os.dup(reader.fileno()), encoding="utf-8"))
        self.stdout = self._streams[0]

    def kill(self):
        self._process.kill()

    def terminate(self):
        self._process.terminate()

    def send_signal(self, signal):
        os.kill(self.pid, signal)

    def communicate(self, timeout=None):
        with ThreadPoolExecutor() as threads:
            texts = threads.map(_read_and_close, self._streams)
            self._process.join(timeout)
            if self._process.exitcode is None:
                self.kill()
                raise TimeoutExpired(self.args, timeout)
        self.returncode = self._process.exitcode
        return (*texts, None)[:2]


def _read_and_close(stream):
    with stream:
        return stream.read()


def _run(args, env, cwd, writers, seed):
    for number, writer in enumerate(writers, start=1):
        with writer:
            os.dup2(writer.fileno(), number)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    time.tzset()
    luck.seed(seed)
    # A school's server starts workers, which a daemon may not.
    multiprocessing.current_process().daemon = False
    sys.argv = ["glifos", *args]
    try:
        main()
    finally:
        # A fork ends without the interpreter's clean-up, which is what closes the database.
        gc.collect()
