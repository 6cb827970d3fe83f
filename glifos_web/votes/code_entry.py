"""What joining and pairing share: a typed code, its rate limit, and a device's cookie."""

from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from flask import current_app, redirect, request, session
from flask_babel import gettext as _
from flask_babel import ngettext
from werkzeug import Response

from glifos_web.db import tokens
from glifos_web.db.models import SCHOOL_DAY
from glifos_web.web import clock, rate_limit, security
from glifos_web.web.htmx import is_swap

MINUTE = timedelta(minutes=1)
WRONG_CODES_PER_BROWSER = 5
# A class can share one address. This is more than 40 browsers can use up between them.
WRONG_CODES_PER_ADDRESS = 250

Found = TypeVar("Found")


class Refused(Exception):
    def __init__(self, notice: str, status: int, wait: int = 0) -> None:
        super().__init__(notice)
        self.notice, self.status = notice, status
        self.headers = {"Retry-After": str(wait)} if wait else {}


def try_code(look_up: Callable[[int], Found | None], wrong: str) -> Found:
    """What the posted code opens. Otherwise raise Refused, with `wrong` if it opens nothing."""
    guesser, now = _guesser(), clock.now()
    if wait := rate_limit.seconds_to_wait(guesser, now):
        notice = ngettext(
            "That was a lot of tries. Try again in %(num)d second.",
            "That was a lot of tries. Try again in %(num)d seconds.",
            wait,
        )
        raise Refused(notice, 429, wait)
    code = request.form.get("code", 0, type=int)
    found = look_up(code) if code in tokens.CODES else None
    if found is None:
        rate_limit.note_failure(guesser, now)
        raise Refused(wrong, 422)
    return found


def has_many_rooms() -> bool:
    """On a school's server a device may be shared, so the keypad stays open to one in a room."""
    return bool(current_app.config["SCHOOL"])


def expired() -> Refused:
    return Refused(_("This page had expired. Please try again. Glifos needs cookies."), 400)


def redirect_with_token(url: str, cookie: str, token: str) -> Response:
    response = redirect(url, 303)
    security.set_cookie(response, cookie, token, SCHOOL_DAY)
    return response


def send_to(url: str) -> Response:
    """Leave the page, also from a poll or a press."""
    return Response(headers={"HX-Redirect": url}) if is_swap() else redirect(url, 303)


def _guesser() -> rate_limit.Guesser:
    # The form's token has been checked, so the session has the secret that it was made from.
    browser, address = session.get("csrf_token", ""), request.remote_addr or ""
    return {
        rate_limit.Limit(f"{request.blueprint} browser", WRONG_CODES_PER_BROWSER, MINUTE): browser,
        rate_limit.Limit(f"{request.blueprint} address", WRONG_CODES_PER_ADDRESS, MINUTE): address,
    }
