"""A table of values, and its CSV file, in which text never becomes a formula."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

Cell = str | int | Decimal | datetime | date | time | None

_CHUNK = 16 * 1024
_FORMULA_STARTS = tuple("=+-@\t\r\n\uff1d\uff0b\uff0d\uff20")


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
