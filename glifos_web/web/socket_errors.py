"""Why a socket could not be opened, in a few words."""

import errno
import socket


def cause_of(error: OSError) -> str:
    """Not os.strerror(), which on Windows calls every socket error unknown."""
    if isinstance(error, socket.gaierror) or not error.errno or error.errno < 0:
        return "no such address"
    if error.errno == errno.EADDRINUSE:
        return "Address already in use"
    # create_server() appends the address to the system's message.
    return str(error.strerror).partition(" (while attempting")[0]
