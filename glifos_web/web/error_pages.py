"""Error pages that say what happened and how to go on."""

import os

from flask import Flask, current_app, g, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, SecurityError

from glifos_web.db import errors
from glifos_web.db.errors import Cause
from glifos_web.web.htmx import is_swap
from glifos_web.web.uploads import MEGABYTE


def init_app(app: Flask) -> None:
    app.register_error_handler(HTTPException, _error_page)
    app.register_error_handler(SecurityError, _foreign_host)
    for kind in errors.ERRORS:
        app.register_error_handler(kind, _records_unavailable)


def preload(app: Flask, folder: str) -> None:
    """A portable Glifos has its templates on the USB stick whose absence they have to explain."""
    for name in ("error.html", "_error.html"):
        app.jinja_env.get_template(f"{folder}/{name}")


def _error_page(error: HTTPException) -> ResponseReturnValue:
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    status = error.code or 500
    return _message(status, *_explain(error)), status, headers


def _records_unavailable(error: Exception) -> ResponseReturnValue:
    """The stage shows this as a notice, and sends its move again until it is saved."""
    cause = errors.cause_of(error)
    # A missing disk can show itself as any error of the file system.
    if cause in (Cause.DISK, None) and not os.path.isdir(current_app.instance_path):  # noqa: PTH112
        cause = Cause.GONE
    if cause is None:
        raise error
    current_app.logger.warning("Cannot use the records (%s).", errors.reason(error))
    return _message(503, *_explain_trouble(cause)), 503, {"Retry-After": "1"}


def _message(status: int, title: str, advice: str) -> str:
    template, folder = "_error.html" if is_swap() else "error.html", "web"
    # On a school's server, the devices' pages are part of this application.
    if request.path.startswith(("/join", "/remote")) and current_app.config["SCHOOL"]:
        folder = "votes/join"
    return render_template(f"{folder}/{template}", status=status, title=title, advice=advice)


def _foreign_host(error: SecurityError) -> ResponseReturnValue:
    # Plain text, because no link can be built for a host that is refused.
    message = _("Glifos does not answer at this address. Open Glifos again to get the right one.")
    return message, 400, {"Content-Type": "text/plain; charset=utf-8"}


def _explain(error: HTTPException) -> tuple[str, str]:
    if isinstance(error, CSRFError) and g.get("page_predates_restore"):
        return _explain_trouble(Cause.RESTORED)
    if isinstance(error, CSRFError):
        return _("This page has expired"), _(
            "Nothing was changed. Go back, reload the page and try again. Glifos needs cookies."
        )
    match error.code:
        case 404:
            return _("This page is lost in the sand"), _(
                "There is nothing at this address. It may have been deleted or mistyped."
            )
        case 413:
            return _("That was too much to send"), _size_limit(request.max_content_length or 0)
        case 500:
            return _("Something went wrong in Glifos"), _(
                "Every answer that was shown as taken is saved. Please try again."
            )
    return _("Glifos could not use that request"), _(
        "Nothing was changed. Go back, reload the page and try again."
    )


def _size_limit(size: int) -> str:
    if size < MEGABYTE:
        return str(
            _("Nothing was changed. Glifos takes at most %(size)d kB here.", size=size // 1024)
        )
    return str(
        _("Nothing was changed. Glifos takes at most %(size)d MB here.", size=size // MEGABYTE)
    )


def _explain_trouble(cause: Cause) -> tuple[str, str]:
    match cause:
        case Cause.DISK:
            return _("The disk is full or cannot be written"), _(
                "Everything before this is saved. Free some space, and we can go on."
            )
        case Cause.LOCKED:
            return _("The records are busy"), _(
                "Everything before this is saved. If another program has them open, close it."
            )
        case Cause.UNREACHABLE:
            return _("The database is not answering"), _(
                "Everything before this is saved. We can go on as soon as it is back."
            )
        case Cause.DAMAGED:
            return _("The records are damaged"), _(
                "Quit Glifos and start it again. It will tell you which backup to restore."
            )
        case Cause.GONE:
            return _("The records are no longer there"), _(
                "Nothing more can be saved. Plug their USB stick or drive back in, or put their "
                "folder back, and we can go on."
            )
        case Cause.RESTORED:
            return _("The records were restored from a backup"), _(
                "This page is from before that, so it changed nothing more. Open it again."
            )
