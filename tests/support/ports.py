"""Ports for servers that cannot be started on port 0."""

import secrets
import socket
from contextlib import suppress

# Below those that systems hand out, where another test's server or client could take it meanwhile.
PORTS = range(20_000, 32_768)


def free_port():
    while True:
        # From bytes, which no test seeds.
        port = PORTS[int.from_bytes(secrets.token_bytes(2)) % len(PORTS)]
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
