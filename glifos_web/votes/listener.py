"""The second listener, which devices reach. Its socket is all of a room that a process holds."""

import socket
from collections.abc import Callable
from functools import cached_property
from threading import Event, RLock, Thread
from typing import Any

from flask import Flask

from glifos_web.votes import network

DEFAULT_PORT = 8643
EVERY_ADDRESS = "0.0.0.0"

_LIMITS: dict[str, Any] = {
    # Votes take turns at the records anyway. More threads would only crowd out the teacher's move.
    "threads": 1,
    "connection_limit": 450,
    # Browsers open several connections for a page, and then poll on one.
    "channel_timeout": 15,
    "cleanup_interval": 5,
    "max_request_body_size": 64 * 1024,
    "max_request_header_size": 32 * 1024,
}


class Listener:
    def __init__(self, create_app: Callable[[], Flask]) -> None:
        self._create_app = create_app
        self._changing = RLock()
        self._running: _Server | None = None
        self.host = ""
        """The address that devices are told."""

    @cached_property
    def app(self) -> Flask:
        return self._create_app()

    @property
    def address(self) -> str | None:
        """`host:port`, or None while closed."""
        running = self._running
        return f"{self.host}:{running.port}" if running else None

    def open(self, bound: socket.socket) -> None:
        """Serve on this socket, in place of any other."""
        with self._changing:
            self.close()
            host = bound.getsockname()[0]
            self.host = network.addresses()[0].host if host == EVERY_ADDRESS else host
            self._running = _Server(self.app, bound)

    def open_at(self, host: str) -> None:
        """Keep the port if possible, since a firewall may have been told of it."""
        with self._changing:
            running = self._running
            if running and running.host in (host, EVERY_ADDRESS):
                self.host = host
                return
            try:
                bound = socket.create_server((host, running.port if running else DEFAULT_PORT))
            except OSError:
                bound = socket.create_server((host, 0))
            self.open(bound)

    def close(self) -> None:
        with self._changing:
            running, self._running = self._running, None
            if running:
                running.stop()


class _Server:
    """waitress in a thread. Its own `run` cannot be stopped, so this one turns its loop."""

    def __init__(self, app: Flask, bound: socket.socket) -> None:
        from waitress.server import create_server

        self.host, self.port = bound.getsockname()
        self._sockets: dict[int, Any] = {}
        self._server = create_server(app, self._sockets, sockets=[bound], ident="Glifos", **_LIMITS)
        self._stopping = Event()
        self._thread = Thread(target=self._run, name="devices", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        from waitress import wasyncore

        while not self._stopping.is_set():
            wasyncore.loop(timeout=0.25, map=self._sockets, count=1)
        self._server.task_dispatcher.shutdown()
        # Connections that are kept alive go too, or their phones would still be served.
        wasyncore.close_all(self._sockets)
