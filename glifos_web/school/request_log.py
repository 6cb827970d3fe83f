"""One line a request. It names the route and never the address, which can hold a name or code."""

import logging
from time import perf_counter
from typing import Any

from flask import Flask, Response, g, request

_log = logging.getLogger("glifos.requests")

_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}


def init_app(app: Flask) -> None:
    _log.setLevel(logging.INFO)
    if not _log.hasHandlers():
        handler = logging.StreamHandler()
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%S%z"))
        _log.addHandler(handler)
    app.before_request(_start_clock)
    app.after_request(_write_line)
    # Flask's own would print the address.
    app.log_exception = _write_failure  # type: ignore[method-assign]


def _start_clock() -> None:
    g.request_began = perf_counter()


def _write_line(response: Response) -> Response:
    # A room asks "anything new?" more than 40 times a second, and 204 is "no".
    if response.status_code != 204:
        milliseconds = (perf_counter() - g.get("request_began", perf_counter())) * 1000
        teacher = g.get("teacher_id", "-")
        _log.info("%s %d %.0fms teacher=%s", _route(), response.status_code, milliseconds, teacher)
    return response


def _write_failure(exc_info: Any) -> None:
    _log.error("%s failed", _route(), exc_info=exc_info)


def _route() -> str:
    method = request.method if request.method in _METHODS else "-"
    return f"{method} {request.url_rule or '-'}"
