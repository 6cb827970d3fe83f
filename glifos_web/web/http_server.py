"""waitress in a thread that can be stopped, for the teacher's pages and for the devices'."""

import logging
import socket
from threading import Event, Thread
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import WSGITask

from glifos_web.web.open_files import allow_many_connections

# On Windows, select() takes at most 512 sockets.
MAX_CONNECTIONS = 450
# Left for the database, the templates and the other server when open files are scarce.
_RESERVED_FILES = 96
_SECONDS_TO_FINISH = 3


class _Task(WSGITask):
    def set_close_on_finish(self) -> None:
        """Keep the connection after a 204, which is how nearly every poll is answered.

        waitress closes it after any response without a Content-Length, which a 204 may not have.
        """
        request: Any = self.request
        is_asked = "close" in request.headers.get("CONNECTION", "").lower()
        if self.has_body or is_asked or self.version != "1.1":
            super().set_close_on_finish()


class _Channel(HTTPChannel):
    task_class = _Task


class HttpServer:
    """Serves `app` on a bound socket until `stop()`. `options` are waitress's own."""

    def __init__(self, app: WSGIApplication, bound: socket.socket, **options: Any) -> None:
        # Requests that briefly wait for a thread are normal.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self.host, self.port = bound.getsockname()[:2]
        self._sockets: dict[int, Any] = {}
        server = create_server(
            app,
            self._sockets,
            sockets=[bound],
            ident="Glifos",
            connection_limit=min(MAX_CONNECTIONS, allow_many_connections() - _RESERVED_FILES),
            # Glifos trusts no proxy headers here, but must see them to refuse a proxied request.
            clear_untrusted_proxy_headers=False,
            **options,
        )
        assert isinstance(server, BaseWSGIServer)
        server.channel_class = _Channel
        self._server = server
        self._stopping = Event()
        self._thread = Thread(target=self._run, name=f"http-{self.port}", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Let the running requests finish, then close the socket and every connection."""
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        # waitress's own run() ends only on an exception in its thread.
        while not self._stopping.is_set():
            wasyncore.loop(timeout=0.25, use_poll=True, map=self._sockets, count=1)
        self._server.task_dispatcher.shutdown(timeout=_SECONDS_TO_FINISH)
        wasyncore.close_all(self._sockets)
