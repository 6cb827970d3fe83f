"""Writes an Excel workbook as a stream, a few kilobytes at a time.

openpyxl, XlsxWriter and PyExcelerate take three to eight times as long as the CSV, and send nothing
until they are done. These sheets need only text, numbers and dates under a header row.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from html import escape
from string import ascii_uppercase
from zipfile import ZIP_DEFLATED, ZipFile

from glifos_web.reports.spreadsheets import Cell, Sheet

MIMETYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PART_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"

# Places in <cellXfs> below. Formats 22, 14 and 21 are built in, and follow the reader's region.
_HEADER, _QUOTED, _DATETIME, _DATE, _TIME = range(1, 6)
_STYLES = f"""<styleSheet xmlns="{_MAIN}">
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="6">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" quotePrefix="1"/>
<xf numFmtId="22" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="14" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="21" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>"""
# The header row is frozen. A date in a narrower column would show as ####.
_SHEET_START = f"""<worksheet xmlns="{_MAIN}"><sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<sheetFormatPr defaultColWidth="19" defaultRowHeight="15"/><sheetData>"""

_COLUMNS = [first + second for first in ("", *ascii_uppercase) for second in ascii_uppercase]
_DAY_ZERO, _DAY = date(1899, 12, 30), timedelta(days=1)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Excel reads _x0041_ as the letter A, unless its first underscore is escaped in the same way.
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


class _Outbox:
    """A file that cannot seek, so that zipfile never goes back to bytes that have been sent."""

    def __init__(self) -> None:
        self.waiting = b""

    def write(self, data: bytes) -> int:
        self.waiting += data
        return len(data)

    def take(self) -> bytes:
        taken, self.waiting = self.waiting, b""
        return taken

    def flush(self) -> None: ...

    def close(self) -> None: ...


def chunks(sheets: Sequence[Sheet]) -> Iterator[bytes]:
    outbox = _Outbox()
    with ZipFile(outbox, "w", ZIP_DEFLATED) as archive:
        for path, xml in _parts(sheets):
            with archive.open(path, "w") as part:
                part.write(_PROLOG.encode())
                for piece in xml:
                    part.write(piece.encode())
                    if outbox.waiting:
                        yield outbox.take()
    yield outbox.take()


def _parts(sheets: Sequence[Sheet]) -> Iterator[tuple[str, Iterable[str]]]:
    """Each file of the archive, with its XML in pieces."""
    by_path = {f"worksheets/sheet{n}.xml": sheet for n, sheet in enumerate(sheets, 1)}
    kinds = dict.fromkeys(by_path, "worksheet") | {"styles.xml": "styles"}
    yield "[Content_Types].xml", _content_types(kinds | {"workbook.xml": "sheet.main"})
    yield "_rels/.rels", _relationships({"xl/workbook.xml": "officeDocument"})
    yield "xl/workbook.xml", _workbook(sheets)
    yield "xl/_rels/workbook.xml.rels", _relationships(kinds)
    yield "xl/styles.xml", [_STYLES]
    for path, sheet in by_path.items():
        yield f"xl/{path}", _worksheet(sheet)


def _content_types(kinds: dict[str, str]) -> Iterator[str]:
    yield f'<Types xmlns="{_PACKAGE}/content-types">'
    relationships = "application/vnd.openxmlformats-package.relationships+xml"
    yield f'<Default Extension="rels" ContentType="{relationships}"/>'
    yield '<Default Extension="xml" ContentType="application/xml"/>'
    for path, kind in kinds.items():
        yield f'<Override PartName="/xl/{path}" ContentType="{_PART_TYPE.format(kind)}"/>'
    yield "</Types>"


def _relationships(kinds: dict[str, str]) -> Iterator[str]:
    yield f'<Relationships xmlns="{_PACKAGE}/relationships">'
    for number, (path, kind) in enumerate(kinds.items(), 1):
        yield f'<Relationship Id="rId{number}" Type="{_RELATIONSHIPS}/{kind}" Target="{path}"/>'
    yield "</Relationships>"


def _workbook(sheets: Sequence[Sheet]) -> Iterator[str]:
    yield f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONSHIPS}">'
    yield "<bookViews><workbookView/></bookViews><sheets>"
    for number, sheet in enumerate(sheets, 1):
        yield f'<sheet name="{escape(sheet.title)}" sheetId="{number}" r:id="rId{number}"/>'
    yield "</sheets><definedNames>"
    # Excel expects each sheet's filter to be named here too.
    for index, sheet in enumerate(sheets):
        yield f'<definedName name="_xlnm._FilterDatabase" localSheetId="{index}" hidden="1">'
        yield f"'{escape(sheet.title)}'!$A:${_COLUMNS[len(sheet.headers) - 1]}</definedName>"
    yield "</definedNames></workbook>"


def _worksheet(sheet: Sheet) -> Iterator[str]:
    yield _SHEET_START
    yield _row(1, [_text(header, _HEADER) for header in sheet.headers])
    number = 1
    for number, row in enumerate(sheet.rows, 2):
        yield _row(number, map(_cell, row))
    last_cell = f"{_COLUMNS[len(sheet.headers) - 1]}{number}"
    yield f'</sheetData><autoFilter ref="A1:{last_cell}"/></worksheet>'


def _row(number: int, cells: Iterable[str]) -> str:
    placed = zip(_COLUMNS, cells, strict=False)
    xml = "".join([f'<c r="{column}{number}"{cell}</c>' for column, cell in placed if cell])
    return f'<row r="{number}">{xml}</row>'


def _cell(cell: Cell) -> str:
    """What follows the address in a cell's element; nothing for an empty cell."""
    match cell:
        case None:
            return ""
        case str():
            # Excel's own leading apostrophe keeps =1+1, 3/4 or 007 text even after an edit.
            return _text(cell, _QUOTED)
        case datetime():
            # Excel knows no time zones, so it gets the time on the classroom's clock.
            return f' s="{_DATETIME}"><v>{_days(cell.date()) + _part_of_day(cell.time())}</v>'
        case date():
            return f' s="{_DATE}"><v>{_days(cell)}</v>'
        case time():
            return f' s="{_TIME}"><v>{_part_of_day(cell)}</v>'
    return f"><v>{cell}</v>"


def _text(text: str, style: int) -> str:
    safe = escape(_LIKE_AN_ESCAPE.sub("_x005F_", _NOT_IN_XML.sub("", text)), quote=False)
    return f' s="{style}" t="inlineStr"><is><t xml:space="preserve">{safe}</t></is>'


def _days(day: date) -> int:
    return (day - _DAY_ZERO).days


def _part_of_day(moment: time) -> float:
    return timedelta(hours=moment.hour, minutes=moment.minute, seconds=moment.second) / _DAY
