"""Taking a class list from the browser without keeping it.

The file stays in the browser, which sends it again for each preview. So the server holds it only
in memory, during one request, and nothing but names ever comes back in a page.
"""

from io import BytesIO
from typing import Any

from flask import request
from flask_babel import gettext
from werkzeug.formparser import FormDataParser

from glifos_web.pupils import reader
from glifos_web.pupils.reader import BadList, Choice, Name, Reading
from glifos_web.pupils.reader.names import name_in, tidy

# The form's other fields and its boundaries.
_ENVELOPE = 16 * 1024
_BETWEEN_PARTS = "\t"


class _InMemory(FormDataParser):
    """Werkzeug would write an upload of over 500 kB to a temporary file."""

    def __init__(self, **options: Any) -> None:
        options["stream_factory"] = lambda **_about: BytesIO()
        super().__init__(**options)


def make_room() -> None:
    """Call before anything reads the form, as the CSRF check does."""
    request.max_content_length = request.max_form_memory_size = reader.MAX_BYTES + _ENVELOPE
    request.form_data_parser_class = _InMemory


def read_sent() -> Reading:
    file = request.files.get("file")
    data = file.read() if file else request.form.get("pasted", "").encode()
    columns = tuple(request.form.getlist("column", type=int)[:3])
    return reader.read(data, Choice(request.form.get("sheet", type=int), columns))


def translated(message: BadList) -> str:
    return str(gettext(message.fault.value, **message.values))


def as_value(name: Name) -> str:
    return _BETWEEN_PARTS.join(name)


def confirmed_names() -> list[Name | None]:
    """The rows that were left ticked in the preview. None is one that no preview offered."""
    parts = (value.partition(_BETWEEN_PARTS) for value in request.form.getlist("pupil"))
    return [checked_name(given, family) for given, _tab, family in parts]


def checked_name(given: str, family: str) -> Name | None:
    name = Name(tidy(given), tidy(family))
    whole = str(name)
    is_name = name.given and len(whole) <= reader.MAX_NAME_LENGTH and "@" not in whole
    return name if is_name and name_in(whole) else None
