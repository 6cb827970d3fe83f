"""Rows of values in, CSV or XLSX out. Text stays text in both."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from enum import StrEnum
from itertools import chain
from typing import IO, TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from openpyxl.cell import Cell as WorkbookCell
    from openpyxl.worksheet._write_only import WriteOnlyWorksheet

Cell = str | int | Decimal | datetime | date | time | None

_CHUNK = 16 * 1024
_FORMULA_STARTS = tuple("=+-@\t\r\n\uff1d\uff0b\uff0d\uff20")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Sheet(NamedTuple):
    title: str
    headers: Sequence[str]
    rows: Iterable[Sequence[Cell]]


class Separator(StrEnum):
    """Excel expects semicolons wherever decimals are written with a comma."""

    COMMA = "comma"
    SEMICOLON = "semicolon"


def csv_chunks(sheet: Sheet, separator: Separator = Separator.COMMA) -> Iterator[bytes]:
    """UTF-8, a few kilobytes at a time."""
    delimiter, point = ",." if separator is Separator.COMMA else ";,"
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    for row in chain([sheet.headers], sheet.rows):
        writer.writerow([_csv_value(cell, point) for cell in row])
        if text.tell() > _CHUNK:
            yield text.getvalue().encode()
            text.seek(0)
            text.truncate()
    yield text.getvalue().encode()


def _csv_value(cell: Cell, point: str) -> str | int | None:
    match cell:
        case str():
            return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell
        case Decimal():
            return str(cell).replace(".", point)
        case date() | time():
            return cell.isoformat()
    return cell


def write_workbook(sheets: Iterable[Sheet], file: IO[bytes]) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    for sheet in sheets:
        page = workbook.create_sheet(sheet.title)
        page.freeze_panes = "A2"
        # A date in too narrow a column shows as ####.
        page.sheet_format.defaultColWidth = 19
        headers = [_text_cell(page, header) for header in sheet.headers]
        for header in headers:
            header.font = Font(bold=True)
        page.append(headers)
        for row in sheet.rows:
            page.append([_workbook_value(page, cell) for cell in row])
        page.auto_filter.ref = f"A:{get_column_letter(len(headers))}"
    workbook.save(file)


def _workbook_value(page: "WriteOnlyWorksheet", cell: Cell) -> "Cell | WorkbookCell":
    if isinstance(cell, datetime):
        # Excel knows no time zones, so it gets the time on the classroom's clock.
        return cell.replace(tzinfo=None)
    return _text_cell(page, cell) if isinstance(cell, str) else cell


def _text_cell(page: "WriteOnlyWorksheet", text: str) -> "WorkbookCell":
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(page, _NOT_IN_XML.sub("", text))
    cell.data_type = "s"
    if text.startswith(_FORMULA_STARTS):
        # Excel's own leading apostrophe, which keeps the cell text even after an edit.
        cell.quotePrefix = True
    return cell
