"""The system's limit on open files, against which every connection counts."""

import sys
from contextlib import suppress

# macOS reports no hard limit, but may refuse more than this.
_MACOS_MAXIMUM = 10240


def allow_many_connections() -> int:
    """Raise the limit as far as the system allows, and return it.

    One room can reach macOS's default of 256, and 25 rooms reach Linux's 1,024.
    """
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return sys.maxsize
    wanted = max(soft, _MACOS_MAXIMUM) if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        return wanted
    return soft
