"""The real `glifos` command in a process of its own."""

import os
import re
import subprocess
import sys

GLIFOS = (sys.executable, "-m", "glifos_web")


def run_glifos(*args, env=None):
    return subprocess.run(
        [*GLIFOS, *map(str, args)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | (env or {}),
        timeout=120,
    )


class Server:
    def __init__(self, instance, *args, command=GLIFOS, env=None, cwd=None, stderr=None):
        self.instance = instance
        self.command = [*command, "--no-browser", *args]
        if instance:
            self.command += ["--instance", str(instance)]
        self.env = os.environ | (env or {})
        self.cwd, self.stderr = cwd, stderr
        self.port = 0

    def start(self):
        """On any free port at first, and on the same one after a kill."""
        self.process = subprocess.Popen(
            [*self.command, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            stderr=self.stderr,
            text=True,
            env=self.env,
            cwd=self.cwd,
        )
        line = self.process.stdout.readline()
        address = re.search(r"(http://127\.0\.0\.1:(\d+))/", line)
        assert address, f"The server did not start: {line!r}"
        self.url, self.port = address[1], int(address[2])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_error):
        if self.process.returncode is None:
            self.kill()
