"""Tells whether a polling page is up to date, without a replay.

A page polls with the version of what it shows, in the parameter `stamp`. A timed phase ends without
a move, so the page also sends the server's deadline, in `until`.
"""

from flask import request
from werkzeug import Request

from glifos_web.game.settings import MEMORIZE_SECONDS
from glifos_web.web import clock


def version(*counters: int) -> str:
    return ".".join(map(str, counters))


def deadline(moment: float) -> float:
    """The value for `until`. From now on, a jump of the clock does not move it."""
    clock.stopwatch(moment)
    return moment


def is_on_screen(*counters: int) -> bool:
    return shows(request, *counters)


def shows(poll: Request, *counters: int) -> bool:
    """Whether the polling page has this version, and its time is not up."""
    until = poll.args.get("until", type=float)
    # No look is so long, so a later deadline dates from before the clock was set back.
    in_time = until is None or 0 < -clock.stopwatch(until).elapsed <= MEMORIZE_SECONDS.stop
    return in_time and poll.args.get("stamp") == version(*counters)
