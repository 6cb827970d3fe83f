"""The visible sheets of XLSX, ODS and XLS files.

openpyxl goes through every row up to the last one and does not tell which are hidden, and a few
bytes of ODS can stand for a million rows. So each sheet is surveyed before its values are taken.
"""

import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from glifos_web.pupils.reader import faults
from glifos_web.pupils.reader.faults import MAX_COLUMNS, BadList, Fault
from glifos_web.pupils.reader.tables import ListTable, table_of

_ODS_HIDDEN = ("collapse", "filter")
_ODS_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}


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


def read_ods(archive: ZipFile) -> Iterator[ListTable]:
    """Straight from its XML, which holds each cell's text as it is shown."""
    content, survey = fromstring(archive.read("content.xml")), _Survey()
    hiding_styles = {
        _attribute(style, "name")
        for style in content.iterfind("{*}automatic-styles/{*}style")
        if any(_attribute(properties, "display") == "false" for properties in style)
    }
    for sheet in content.iterfind(".//{*}spreadsheet/{*}table"):
        hidden = survey.start_sheet(title := _attribute(sheet, "name"))
        if _attribute(sheet, "style-name") not in hiding_styles:
            yield table_of(_ods_rows(sheet, survey, hidden), title, hidden)


def _ods_rows(sheet: Element, survey: _Survey, hidden: set[int]) -> Iterator[tuple[int, list[str]]]:
    for row, numbers in _repeated(sheet.iterfind(".//{*}table-row"), "number-rows-repeated"):
        values: list[str] = []
        for cell, columns in _repeated(row, "number-columns-repeated"):
            shown = "\n".join(map(_ods_text, cell.iterfind("{*}p")))
            if text := shown or _attribute(cell, "string-value") or _attribute(cell, "value"):
                spaces = sum(int(_attribute(s, "c") or 0) for s in cell.iterfind("{*}p//{*}s"))
                size = (len(text) + spaces) * len(numbers) * len(columns)
                survey.add_value(numbers[-1], columns[-1], size)
                values += [""] * (columns[0] - 1 - len(values)) + [text] * len(columns)
        if values:
            hidden.update(numbers if _attribute(row, "visibility") in _ODS_HIDDEN else [])
            yield from ((number, values) for number in numbers)


def _ods_text(element: Element) -> str:
    own = _ODS_SPACES.get(element.tag.rpartition("}")[2], element.text or "")
    return own + "".join(_ods_text(child) + (child.tail or "") for child in element)


def _repeated(elements: Iterable[Element], count: str) -> Iterator[tuple[Element, range]]:
    """Each row or cell of an ODS sheet, with the row or column numbers that it stands for."""
    numbers = range(1, 1)
    for element in elements:
        numbers = range(numbers.stop, numbers.stop + max(1, int(_attribute(element, count) or 1)))
        yield element, numbers


def _attribute(element: Element, name: str) -> str:
    """In any namespace."""
    return next((value for key, value in element.items() if key.endswith("}" + name)), "")


def read_xls(data: bytes) -> Iterator[ListTable]:
    """With xlrd, which loads one sheet at a time and pads no row."""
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
