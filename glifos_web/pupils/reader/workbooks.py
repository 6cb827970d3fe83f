"""The visible sheets of XLSX, ODS and XLS files.

The libraries go through every row up to the last one, and calamine allocates every cell up to the
last value and ends the process if it cannot. Only xlrd tells which rows are hidden. So each sheet
is surveyed before it is read.
"""

import io
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from glifos_web.pupils.reader import faults
from glifos_web.pupils.reader.faults import MAX_COLUMNS, BadList, Fault
from glifos_web.pupils.reader.tables import ListTable, table_of


class _Survey:
    """How far each sheet reaches, and its hidden rows. Raises as soon as a limit is passed."""

    def __init__(self) -> None:
        self.hidden: dict[str, set[int]] = {}
        self.area = self.characters = self.rows = self.columns = 0

    def start_sheet(self, title: str) -> set[int]:
        if len(self.hidden) == faults.MAX_SHEETS:
            raise BadList(Fault.TOO_MANY_SHEETS, max=faults.MAX_SHEETS)
        self.area += self.rows * self.columns
        self.rows = self.columns = 0
        return self.hidden.setdefault(title, set())

    def add_value(self, row: int, column: int, characters: int = 0) -> None:
        self.rows, self.columns = max(self.rows, row), max(self.columns, column)
        self.characters += characters
        if self.area + self.rows * self.columns > faults.MAX_AREA:
            raise BadList(Fault.FAR_CELL, row=self.rows)
        if self.characters > faults.MAX_UNPACKED_BYTES:
            raise BadList(Fault.UNPACKS_TOO_LARGE, max=faults.MAX_UNPACKED_MEGABYTES)


def read_xlsx(data: bytes, archive: ZipFile) -> list[ListTable]:
    from openpyxl import load_workbook

    def elements(path: str, tag: str) -> list[Element]:
        part = archive.read(path[1:] if path.startswith("/") else f"xl/{path}")
        return list(fromstring(part).iterfind(f".//{{*}}{tag}"))

    links = elements("_rels/workbook.xml.rels", "Relationship")
    paths = {link.get("Id"): link.get("Target", "") for link in links}
    survey, last_rows = _Survey(), {}
    for sheet in elements("workbook.xml", "sheet"):
        hidden, number = survey.start_sheet(title := sheet.get("name", "")), 0
        for row in elements(paths[_attribute(sheet, "id")], "row"):
            number = int(row.get("r", number + 1))
            if any(map(len, row)):
                survey.add_value(number, 1)
                hidden.update([number] if row.get("hidden") in ("1", "true") else [])
        last_rows[title] = max(1, survey.rows)
    with (
        warnings.catch_warnings(action="ignore"),
        closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as workbook,
    ):
        return [
            table_of(enumerate(rows, start=1), own.title, survey.hidden[own.title])
            for own in workbook.worksheets
            if own.sheet_state == "visible"
            for rows in [own.iter_rows(1, last_rows[own.title], 1, MAX_COLUMNS, values_only=True)]
        ]


def read_ods(data: bytes, archive: ZipFile) -> list[ListTable]:
    survey = _Survey()
    for sheet in fromstring(archive.read("content.xml")).iterfind(".//{*}spreadsheet/{*}table"):
        hidden = survey.start_sheet(_attribute(sheet, "name"))
        for row, numbers in _repeated(sheet.iterfind(".//{*}table-row"), "number-rows-repeated"):
            for cell, columns in _repeated(row, "number-columns-repeated"):
                if len(cell) or any(re.search("value|formula", key) for key in cell.attrib):
                    spaces = sum(int(_attribute(s, "c") or 1) for s in cell.iterfind(".//{*}s"))
                    size = sum(map(len, chain(cell.itertext(), cell.attrib.values()))) + spaces
                    survey.add_value(numbers[-1], columns[-1], size * len(numbers) * len(columns))
                    is_hidden = _attribute(row, "visibility") in ("collapse", "filter")
                    hidden.update(numbers if is_hidden else [])
    return list(_ods_sheets(data, survey))


def _repeated(elements: Iterable[Element], count: str) -> Iterator[tuple[Element, range]]:
    """Each row or cell of an ODS sheet, with the row or column numbers that it stands for."""
    numbers = range(1, 1)
    for element in elements:
        numbers = range(numbers.stop, numbers.stop + max(1, int(_attribute(element, count) or 1)))
        yield element, numbers


def _attribute(element: Element, name: str) -> str:
    """In any namespace."""
    return next((value for key, value in element.items() if key.endswith("}" + name)), "")


def _ods_sheets(data: bytes, survey: _Survey) -> Iterator[ListTable]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
        for sheet in workbook.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                hidden = survey.hidden[sheet.name]
                rows = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                yield table_of(enumerate(rows, start=1), sheet.name, hidden)


def read_xls(data: bytes) -> Iterator[ListTable]:
    """With xlrd, which loads one sheet at a time and pads no row. calamine loads all at once."""
    import xlrd

    options = {"on_demand": True, "ragged_rows": True, "formatting_info": True}
    survey = _Survey()
    with xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), **options) as workbook:
        for sheet in workbook:
            hidden = survey.start_sheet(sheet.name)
            survey.add_value(sheet.nrows, 1)
            hidden.update(at + 1 for at, row in sheet.rowinfo_map.items() if row.hidden)
            if not sheet.visibility:
                rows = ((at + 1, sheet.row_values(at)) for at in range(sheet.nrows))
                yield table_of(rows, sheet.name, hidden)
            workbook.unload_sheet(sheet.name)
