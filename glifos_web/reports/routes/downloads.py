"""Sessions and answers as files that open by double click."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import quote

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from flask import Blueprint, Response, render_template, request, stream_with_context
from flask.typing import ResponseReturnValue
from flask_babel import format_number, get_locale
from flask_babel import gettext as _

from glifos_web.reports import export_tables, queries, sheet_words, spreadsheets
from glifos_web.reports.spreadsheets import Separator, Sheet
from glifos_web.web.access import load_class, load_session

blueprint = Blueprint("downloads", __name__)

MAX_WORKBOOK_ANSWERS = 50_000
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Subject(NamedTuple):
    scope: queries.Scope
    label: str


@blueprint.get("/downloads/<any(sessions, answers):table>.csv")
@blueprint.get("/classes/<int:class_id>/<any(sessions, answers):table>.csv")
@blueprint.get("/sessions/<int:session_id>/<any(sessions, answers):table>.csv")
def csv(table: str, **ids: int) -> Response:
    scope, label = _subject(**ids)
    response = Response(stream_with_context(_csv_file(table, scope)), mimetype="text/csv")
    return _attached(response, f"{label} {sheet_words.heading(table)}", "csv")


@blueprint.get("/downloads/glifos.xlsx")
@blueprint.get("/classes/<int:class_id>/glifos.xlsx")
@blueprint.get("/sessions/<int:session_id>/glifos.xlsx")
def workbook(**ids: int) -> ResponseReturnValue:
    scope, label = _subject(**ids)
    if queries.count_answers(scope) > MAX_WORKBOOK_ANSWERS:
        advice = _(
            "An Excel download holds at most %(max)s answers. Download one class, or use CSV.",
            max=format_number(MAX_WORKBOOK_ANSWERS),
        )
        return render_template("web/error.html", title=_("Too many answers"), advice=advice), 422
    file = BytesIO()
    spreadsheets.write_workbook([_sheet("sessions", scope), _sheet("answers", scope)], file)
    return _attached(Response(file.getvalue(), mimetype=_XLSX), label, "xlsx")


def _subject(class_id: int | None = None, session_id: int | None = None) -> Subject:
    if session_id is not None:
        class_session = load_session(session_id)
        day = class_session.local(class_session.started_at).date()
        return Subject(
            queries.Scope(session_id=class_session.id), f"{class_session.school_class.name} {day}"
        )
    if class_id is not None:
        return Subject(queries.Scope(class_id=class_id), load_class(class_id).name)
    return Subject(queries.Scope(), _("all classes"))


def _sheet(table: str, scope: queries.Scope) -> Sheet:
    if table == "sessions":
        return sheet_words.translated(export_tables.sessions_sheet(queries.stream_sessions(scope)))
    answers = queries.stream_answers(scope)
    return sheet_words.translated(export_tables.answers_sheet(answers, keep_secrets=True))


def _csv_file(table: str, scope: queries.Scope) -> Iterator[bytes]:
    # Without a byte-order mark, Excel reads accents in the computer's old code page.
    yield BOM_UTF8
    yield from spreadsheets.csv_chunks(_sheet(table, scope), _separator())


def _separator() -> Separator:
    """What the link asks for, or else what the reader's Excel most likely expects."""
    asked = request.args.get("separator", type=Separator)
    has_decimal_comma = get_decimal_symbol(_region()) == ","
    return asked or (Separator.SEMICOLON if has_decimal_comma else Separator.COMMA)


def _region() -> Locale:
    """Excel follows the computer, whose region the browser gives even if Glifos lacks it."""
    reading: Locale = get_locale()
    try:
        browser = Locale.parse((request.accept_languages.best or "").replace("-", "_"))
    except (ValueError, TypeError, UnknownLocaleError):
        return reading
    return browser if reading.language in ("en", browser.language) else reading


def _attached(response: Response, label: str, extension: str) -> Response:
    """Only letters and digits of a class's name reach the file's name."""
    name = "-".join(["glifos", *re.findall(r"\w+", label)]) + f".{extension}"
    plain = re.sub(r"[^\w.-]", "", normalize("NFKD", name), flags=re.ASCII)
    response.headers["Content-Disposition"] = (
        f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}"
    )
    return response
