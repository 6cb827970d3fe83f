"""Error pages that say what happened and how to go on."""

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, SecurityError


def init_app(app: Flask) -> None:
    app.register_error_handler(HTTPException, _error_page)
    app.register_error_handler(SecurityError, _foreign_host)


def _error_page(error: HTTPException) -> ResponseReturnValue:
    title, advice = _explain(error)
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    template = "_error.html" if "HX-Request" in request.headers else "error.html"
    return render_template(template, title=title, advice=advice), error.code or 500, headers


def _foreign_host(error: SecurityError) -> ResponseReturnValue:
    # Plain text, because no link can be built for a host that is refused.
    message = _("Glifos does not answer at this address. Use the one that it printed at start.")
    return message, 400, {"Content-Type": "text/plain; charset=utf-8"}


def _explain(error: HTTPException) -> tuple[str, str]:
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
            return _("That was too much to send"), _(
                "Nothing was changed. Glifos takes at most %(size)d kB here.",
                size=(request.max_content_length or 0) // 1024,
            )
        case 500:
            return _("Something went wrong in Glifos"), _(
                "Every answer that was shown as taken is saved. Please try again."
            )
    return _("Glifos could not use that request"), _(
        "Nothing was changed. Go back, reload the page and try again."
    )
