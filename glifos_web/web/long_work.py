"""Limits how many slow requests run at once, so that the stage always finds a free thread."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import wraps
from threading import BoundedSemaphore
from typing import ParamSpec

from flask import Response, current_app, make_response, render_template
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from glifos_web.web.htmx import is_swap

# Of the four threads that the laptop's server, and each of a school's workers, has.
MAX_AT_ONCE = 2
RETRY_SECONDS = 5

Arguments = ParamSpec("Arguments")


def guard(view: Callable[Arguments, ResponseReturnValue]) -> Callable[Arguments, Response]:
    """Mark a view that can take seconds. One too many is refused: waiting would hold a thread.

    A streamed response counts until it has been sent or its reader has left.
    """

    @wraps(view)
    def guarded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Response:
        slots = current_app.extensions.setdefault("long_work", BoundedSemaphore(MAX_AT_ONCE))
        if not slots.acquire(blocking=False):
            return _refusal()
        with ExitStack() as slot:
            slot.callback(slots.release)
            response = make_response(view(*args, **kwargs))
            # A file from send_file() is already made, and the server sends it by itself.
            if response.is_streamed and not response.direct_passthrough:
                _hold_while_streaming(response, slot.pop_all())
            return response

    return guarded


def _hold_while_streaming(response: Response, slot: ExitStack) -> None:
    def stream(chunks: Iterable[bytes]) -> Iterator[bytes]:
        with slot:
            yield from chunks

    if close := getattr(response.response, "close", None):
        slot.callback(close)
    response.response = stream(response.iter_encoded())
    # For a stream that is never started, as with HEAD.
    response.call_on_close(slot.close)


def _refusal() -> Response:
    page = render_template(
        "web/_error.html" if is_swap() else "web/error.html",
        status=503,
        title=_("Glifos is still busy with other work"),
        advice=_("Nothing was changed. Go back, and try again in a moment."),
    )
    return make_response(page, 503, {"Retry-After": str(RETRY_SECONDS)})
