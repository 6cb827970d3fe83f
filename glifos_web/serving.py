"""The web server."""

import errno
import logging
import os
import socket
from collections.abc import Callable

from flask import Flask
from waitress.server import create_server

from glifos_web.app import CannotStart

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8642


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotStart(
                f"Port {port} is in use. If Glifos is already running, open "
                f"http://{host}:{port}/; otherwise choose another port with --port."
            ) from error
        reason = os.strerror(error.errno) if error.errno else error
        raise CannotStart(f"Cannot listen on {host}:{port} ({reason}).") from error


def serve(app: Flask, listener: socket.socket, on_ready: Callable[[str], None]) -> None:
    """Serve until interrupted. `on_ready` gets the address once a browser can connect."""
    # Requests that briefly wait for a thread are normal, and no news for a teacher.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(app, sockets=[listener], threads=4, connection_limit=450, ident="Glifos")
    host, port = listener.getsockname()
    on_ready(f"http://{host}:{port}/")
    server.run()
