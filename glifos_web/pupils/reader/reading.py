"""A whole list: its names, what was left out, and what else the teacher could choose."""

from dataclasses import dataclass, field
from typing import NamedTuple

from glifos_web.pupils.reader import sheets
from glifos_web.pupils.reader.decoding import decode
from glifos_web.pupils.reader.entries import Entry, Verdict, entries_of, may_have_title
from glifos_web.pupils.reader.faults import MAX_BYTES, MAX_NAMES, MEGABYTE, BadList, Fault
from glifos_web.pupils.reader.layout import Column, Layout
from glifos_web.pupils.reader.names import Name
from glifos_web.pupils.reader.sheets import Sheet

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ROWS_NAMED = 12


class Choice(NamedTuple):
    """Counted from 1. What is left out is worked out from the file."""

    sheet: int | None = None
    columns: tuple[int, ...] = ()
    """One of whole names, or the given names and then the family names."""


@dataclass
class Reading:
    """With a `refusal` there are no names, but there may be sheets or columns to choose from."""

    entries: list[Entry] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    chosen: Choice = field(default_factory=Choice)
    warnings: list[BadList] = field(default_factory=list)
    refusal: BadList | None = None

    @property
    def names(self) -> list[Name]:
        return [e.name for e in self.entries if e.name and e.verdict is Verdict.PUPIL]

    @property
    def left_out(self) -> list[Name]:
        return [e.name for e in self.entries if e.name and e.verdict is not Verdict.PUPIL]


def read(data: bytes, choice: Choice | None = None) -> Reading:
    reading, choice = Reading(), choice or Choice()
    try:
        layout = _choose_sheet(reading, _sheets(reading, data), choice.sheet)
        columns = _choose_columns(reading, layout, choice.columns)
        reading.entries = entries_of(layout, columns, as_written=bool(choice.columns))
        if not choice.columns and _is_guess(layout, columns, reading.entries):
            reading.warnings.append(BadList(Fault.GUESSED_COLUMN, number=columns[0] + 1))
        _check(reading)
    except BadList as refusal:
        reading.entries, reading.warnings, reading.refusal = [], [], refusal
    return reading


def _sheets(reading: Reading, data: bytes) -> list[Sheet]:
    if len(data) > MAX_BYTES:
        raise BadList(Fault.TOO_LARGE, max=MAX_BYTES // MEGABYTE)
    if data.startswith(_OLD_OFFICE):
        raise BadList(Fault.OLD_WORKBOOK)
    if data.startswith(_ZIP):
        return sheets.of_workbook(data)
    text, warning = decode(data)
    reading.warnings += [warning] if warning else []
    return [sheets.of_text(text)]


def _choose_sheet(reading: Reading, found: list[Sheet], number: int | None) -> Layout:
    if not any(sheet.rows for sheet in found):
        raise BadList(Fault.EMPTY)
    reading.sheets = [sheet.title for sheet in found]
    layouts = {at: Layout(sheet.rows) for at, sheet in enumerate(found, start=1)}
    if number is None:
        likely = [at for at, layout in layouts.items() if layout.offered()]
        likely = [at for at in likely if layouts[at].has_name_header] or likely or [1]
        if len(likely) > 1:
            titles = ", ".join(f"{at}: {found[at - 1].title}" for at in likely)
            raise BadList(Fault.WHICH_SHEET, sheets=titles)
        number = likely[0]
    if number not in layouts:
        raise BadList(Fault.NO_SUCH_SHEET, number=number)
    reading.chosen = Choice(number)
    return layouts[number]


def _choose_columns(reading: Reading, layout: Layout, numbers: tuple[int, ...]) -> list[int]:
    reading.columns = layout.offered()
    for number in numbers:
        if all(column.number != number for column in reading.columns):
            raise BadList(Fault.NO_SUCH_COLUMN, number=number)
    columns = [number - 1 for number in dict.fromkeys(numbers)] or layout.name_columns()
    reading.chosen = reading.chosen._replace(columns=tuple(at + 1 for at in columns))
    return columns


def _is_guess(layout: Layout, columns: list[int], entries: list[Entry]) -> bool:
    return not layout.is_sure_of(columns) or (not layout.header and may_have_title(entries))


def _check(reading: Reading) -> None:
    names = reading.names
    if not names:
        raise BadList(Fault.NO_NAMES)
    if len(names) > MAX_NAMES:
        raise BadList(Fault.TOO_MANY_NAMES, max=MAX_NAMES)
    if any(lost in str(name) for name in names for lost in "?\ufffd"):
        reading.warnings.append(BadList(Fault.LOST_LETTERS))
    for fault in (Fault.LEFT_OUT, Fault.AFTER_COMMA, Fault.UNCLEAR_COMMA):
        if rows := [str(entry.row) for entry in reading.entries if entry.warning is fault]:
            named = rows if len(rows) <= _ROWS_NAMED else [*rows[:_ROWS_NAMED], "…"]
            reading.warnings.append(BadList(fault, rows=", ".join(named)))
