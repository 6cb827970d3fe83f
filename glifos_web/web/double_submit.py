"""Answers a form that is sent twice with the first answer, so that it acts once.

A form is a repeat if the same browser has just sent the same fields and has loaded no page since.
`static/js/web/forms.js` keeps most repeats from being sent. This covers the rest, within one
process. Moves and votes need neither, since each names the screen that it was made on.
"""

import hashlib
from dataclasses import dataclass, field
from threading import Event, Lock
from time import monotonic

from flask import Flask, Response, current_app, g, request, request_finished, session

from glifos_web.web.htmx import is_swap

REPEAT_SECONDS = 2
MAX_WAIT_SECONDS = 60


@dataclass
class _Submission:
    digest: bytes
    finished: Event = field(default_factory=Event)
    expires_at: float = float("inf")
    redirect_headers: list[tuple[str, str]] | None = None
    """With its cookies, because a browser drops the answer to the first of two submissions."""


_lock = Lock()


def init_app(app: Flask) -> None:
    """Call it before any hook that could refuse a form because of what the first one did."""
    app.extensions["submissions"] = {}
    app.before_request(_answer_repeat)
    # A signal, because the session's cookie is set after the last `after_request` hook.
    request_finished.connect(_keep_redirect, app)
    app.teardown_request(_finish)


def _answer_repeat() -> Response | None:
    is_poll = is_swap() and request.method == "GET"
    if is_poll or request.endpoint in (None, "static") or "csrf_token" not in session:
        return None
    browser = session["csrf_token"]
    latest: dict[str, _Submission] = current_app.extensions["submissions"]
    if request.method != "POST" or is_swap():
        with _lock:
            latest.pop(browser, None)
        return None
    sent = _Submission(_digest())
    with _lock:
        for expired in [key for key, each in latest.items() if each.expires_at < monotonic()]:
            del latest[expired]
        first = latest.get(browser)
        if first is None or first.digest != sent.digest:
            latest[browser] = g.submission = sent
            return None
    first.finished.wait(MAX_WAIT_SECONDS)
    # A form that was refused has changed nothing, and may be tried again.
    return Response(status=303, headers=first.redirect_headers) if first.redirect_headers else None


def _digest() -> bytes:
    digest = hashlib.sha256(ascii((request.full_path, [*request.form.lists()])).encode())
    for _name, file in request.files.items(multi=True):
        while chunk := file.read(1024 * 1024):
            digest.update(chunk)
        file.seek(0)
    return digest.digest()


def _keep_redirect(_app: Flask, response: Response) -> None:
    if "submission" in g and response.status_code == 303:
        kept = ("Location", "Set-Cookie")
        g.submission.redirect_headers = [header for header in response.headers if header[0] in kept]


def _finish(_error: BaseException | None) -> None:
    if sent := g.pop("submission", None):
        sent.expires_at = monotonic() + (REPEAT_SECONDS if sent.redirect_headers else 0)
        sent.finished.set()
