"""Taking a class list from the browser without keeping it.

The file stays in the browser, which sends it again for each preview. So the server holds it only
in memory, during one request, and nothing but names ever comes back in a page.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from flask import request
from flask_babel import gettext

from glifos_web.db.models import SchoolClass
from glifos_web.pupils import reader, roster
from glifos_web.pupils.reader import BadList, Choice, Name, Reading
from glifos_web.pupils.reader.entries import Entry
from glifos_web.pupils.reader.faults import Fault, Reason
from glifos_web.pupils.reader.names import is_suffix, name_in, tidy
from glifos_web.pupils.reader.reading import row_numbers

_BETWEEN_PARTS = "\t"


class LeftOut(NamedTuple):
    reason: str
    entries: list[Entry]
    """Those with a name, which the teacher can tick."""
    rows: str
    """The numbers of the others."""


class Preview(NamedTuple):
    """Accounts for every entry of a reading: as new, as listed already, or as left out."""

    reading: Reading
    messages: list[str]
    new: list[Entry]
    listed: list[Name]
    left_out: list[LeftOut]


def read_sent() -> Reading:
    file = request.files.get("file")
    data = file.read() if file else request.form.get("pasted", "").encode()
    columns = tuple(request.form.getlist("column", type=int)[:3])
    return reader.read(data, Choice(request.form.get("sheet", type=int), columns))


def preview_of(reading: Reading, school_class: SchoolClass) -> Preview:
    kept = [entry for entry in reading.entries if not entry.left_out]
    are_new = roster.are_new(school_class, reading.names)
    by_reason: dict[Reason, list[Entry]] = defaultdict(list)
    for entry in reading.entries:
        if entry.left_out:
            by_reason[entry.left_out].append(entry)
    # The rows that are left out are shown themselves, and need no warning.
    messages = [warning for warning in reading.warnings if warning.fault is not Fault.LEFT_OUT]
    return Preview(
        reading,
        [translated(message) for message in ([reading.refusal] if reading.refusal else messages)],
        new=[entry for entry, is_new in zip(kept, are_new, strict=True) if is_new],
        listed=[name for name, is_new in zip(reading.names, are_new, strict=True) if not is_new],
        left_out=[
            LeftOut(
                gettext(reason.value),
                [entry for entry in entries if entry.name],
                row_numbers(entry for entry in entries if not entry.name),
            )
            for reason, entries in by_reason.items()
        ],
    )


def translated(message: BadList) -> str:
    return str(gettext(message.fault.value, **message.values))


def as_value(name: Name) -> str:
    return _BETWEEN_PARTS.join(name)


def ticked_names() -> list[Name]:
    parts = (value.partition(_BETWEEN_PARTS) for value in request.form.getlist("pupil"))
    return [Name(tidy(given), tidy(family)) for given, _tab, family in parts]


def typed_names(text: str, offered: Iterable[Name]) -> dict[int, Name]:
    """The name on each line, by its number, exactly as it is typed.

    A line that is still as the preview offered it keeps its given name of several words.
    """
    unchanged = {str(name): name for name in offered}
    lines = enumerate(map(tidy, text.splitlines()), start=1)
    return {number: unchanged.get(line) or _split(line) for number, line in lines if line}


def _split(line: str) -> Name:
    family, comma, given = line.partition(",")
    if not comma or "," in given or is_suffix(given):
        given, _space, family = line.partition(" ")
    return Name(given.strip(), family.strip())


def is_valid(name: Name) -> bool:
    whole = str(name)
    is_short = len(whole) <= reader.MAX_NAME_LENGTH
    return bool(name.given and is_short and "@" not in whole and name_in(whole))
