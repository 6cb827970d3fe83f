"""From a file to rows of cells: delimited text, or the sheets of a workbook."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import NamedTuple
from zipfile import ZipFile

from glifos_web.pupils.reader import faults
from glifos_web.pupils.reader.faults import BadList, Fault
from glifos_web.pupils.reader.headers import NAME_KINDS, Holds, holds, is_weak
from glifos_web.pupils.reader.names import is_suffix, is_whole, looks_like_name, name_in, tidy

HEADER_WITHIN = 40

_SEPARATORS = "\t;|,"
_LONGEST_CELL = 300
_GAP = re.compile(r"(?<=[^\s,]) {2,}(?=[^\s,])")
# Some systems write `="Maya Okafor"`, so that a spreadsheet converts nothing.
_KEPT_AS_TEXT = re.compile(r'^="(.*)"$')
# Mexican registers write `GARCIA/LOPEZ*MARIA JOSE`.
_STARRED = re.compile(r"([^/*\d]+)/([^/*\d]*)\*([^/*\d]+)")
_AND = re.compile(r"(?i)(.*) (and|&|et|und|e|y) (.+)")


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


class Sheet(NamedTuple):
    title: str
    rows: list[Row]
    """Empty rows are left out."""


def _rows(records: Iterable[tuple[int, Sequence[object]]]) -> list[Row]:
    cut = ((number, values[: faults.MAX_COLUMNS]) for number, values in records if any(values))
    filled = list(islice(cut, faults.MAX_ROWS + 1))
    if len(filled) > faults.MAX_ROWS:
        raise BadList(Fault.TOO_MANY_NAMES, max=faults.MAX_NAMES)
    rows = (Row(number, tuple(map(_text_of, values))) for number, values in filled)
    return [row for row in rows if row.filled]


def _text_of(value: object) -> str:
    cell = _KEPT_AS_TEXT.sub(r"\1", tidy(str(value)[:_LONGEST_CELL])) if value else ""
    if cell.isupper() and (starred := _STARRED.fullmatch(cell)):
        paternal, maternal, given = starred.groups()
        family = tidy(f"{paternal} {maternal}")
        return f"{family}, {given}"
    return cell


def of_workbook(data: bytes) -> list[Sheet]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            _check_size(archive)
        with warnings.catch_warnings(action="ignore"):
            return list(_worksheets(data))
    except BadList:
        raise
    except Exception as error:
        # openpyxl has no error of its own for a damaged file: almost any can come out of it.
        raise BadList(Fault.BROKEN_WORKBOOK) from error


def _check_size(archive: ZipFile) -> None:
    # zipfile gives no more than an entry declares, so these sizes can be trusted.
    if sum(entry.file_size for entry in archive.infolist()) > faults.MAX_UNPACKED_BYTES:
        raise BadList(Fault.UNPACKS_TOO_LARGE, max=faults.MAX_UNPACKED_BYTES // faults.MEGABYTE)
    tags = 0
    for entry in archive.infolist():
        with archive.open(entry) as part:
            tags += part.read(entry.file_size).count(b"<")
    if tags > faults.MAX_TAGS:
        raise BadList(Fault.TOO_MANY_CELLS, max=faults.MAX_NAMES)


def _worksheets(data: bytes) -> Iterator[Sheet]:
    from openpyxl import load_workbook

    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as workbook:
        if len(workbook.worksheets) > faults.MAX_SHEETS:
            raise BadList(Fault.TOO_MANY_SHEETS, max=faults.MAX_SHEETS)
        for sheet in workbook.worksheets:
            if sheet.sheet_state == "visible":
                # Stated bounds, because exporters often declare a wrong size for the sheet.
                cells = sheet.iter_rows(1, 2**20, 1, faults.MAX_COLUMNS, values_only=True)
                yield Sheet(tidy(sheet.title), _rows(enumerate(cells, start=1)))


def of_text(text: str) -> Sheet:
    text = re.sub(r"\r\n?|[\v\f\x85\u2028\u2029]", "\n", text)
    # Excel's hint at the separator is no row, and the separator shows without it.
    text = re.sub(r'(?i)\A"?sep=."?[,;\t]*$', "", text, flags=re.MULTILINE)
    lines = list(islice(filter(re.compile(r"\w").search, text.split("\n")), 2 * HEADER_WITHIN))
    if not lines:
        return Sheet("", [])
    if len(lines) == 1 and (names := _names_in_line(lines[0])):
        return Sheet("", _rows((1, [name]) for name in names))
    separator = _separator(lines)
    if separator is None:
        return Sheet("", _rows(_unsplit(text, lines)))
    return Sheet("", _rows(_mended(_records(text, separator))))


def _names_in_line(line: str) -> list[str]:
    """`Maya, Liam, Zoë`. A single comma is that of `Family, Given`, unless both look whole."""
    # After an e-mail address, a comma is never that of `Family, Given`.
    line = line.replace(">,", ">;")
    for separator in ";,":
        cells = [cell for cell in line.split(separator) if cell.strip()][: faults.MAX_NAMES + 1]
        if separator == "," or len(cells) > 1:
            cells[-1:] = _around_and(cells[-1])
        has_comma = separator == "," and "," in line
        is_one_name = has_comma and any(len(cell.split()) != 2 for cell in cells)
        is_list = len(cells) > (2 if is_one_name else 1) and _header_width(cells) == 0
        if is_list and _are_all_names(cells):
            if len(cells) > faults.MAX_NAMES:
                raise BadList(Fault.TOO_MANY_NAMES, max=faults.MAX_NAMES)
            return cells
    return []


def _are_all_names(cells: list[str]) -> bool:
    """Not `Maya Okafor, peanut allergy`."""
    has_notes = not cells[0].islower() and all(map(str.islower, cells[1:]))
    return not has_notes and all(looks_like_name(tidy(cell[:_LONGEST_CELL])) for cell in cells)


def _around_and(cell: str) -> list[str]:
    """`Ben and Ava` or `Caio e Davi`, but not `Rui Costa e Silva`."""
    if not (match := _AND.fullmatch(cell[:_LONGEST_CELL])):
        return [cell]
    before, word, after = map(str.strip, match.groups())
    if not before:
        return [after]
    is_one_name = word.lower() in ("e", "y") and is_whole(before) != is_whole(after)
    return [cell] if is_one_name else [before, after]


def _separator(lines: list[str]) -> str | None:
    """The one that gives a header; failing that, the one that most rows have."""
    tables = {mark: [_cells(line, mark) for line in lines] for mark in _SEPARATORS}
    widths = {mark: _widest_header(rows) for mark, rows in tables.items()}
    best = max(_SEPARATORS, key=widths.__getitem__)
    if widths[best] > 1:
        return best
    if any(_header_width(re.split(r'[\t;,"]', line)) > 2 for line in lines if "\t" in line):
        raise BadList(Fault.MIXED_SEPARATORS)
    for mark, rows in tables.items():
        divided = [cells for cells in rows if len(cells) > 1]
        is_in_names = mark == "," and (_are_names(divided) or _is_aligned(lines))
        if 2 * len(divided) >= len(rows) > 0 and not is_in_names:
            return mark
    return None


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator))


def _widest_header(rows: list[list[str]]) -> int:
    sure = [cells for cells in rows if len(cells) > 2 or not is_weak(cells)]
    return max(map(_header_width, sure), default=0)


def _header_width(cells: list[str]) -> int:
    kinds = [holds(cell) for cell in cells[: faults.MAX_COLUMNS] if cell.strip()]
    is_header = any(kind in NAME_KINDS or kind is Holds.PRIVATE for kind in kinds)
    # A tab left inside a cell shows that the line was split at the wrong mark.
    is_data = any("@" in cell or "\t" in cell.strip() for cell in cells)
    return len(kinds) if is_header and not is_data else 0


def _are_names(rows: list[list[str]]) -> bool:
    """Whether the commas are those of `Okafor, Maya`, and not of `Maya Okafor, present`."""
    bare = ([cell for cell in cells if not is_suffix(cell)] for cells in rows)
    pairs = [cells for cells in bare if len(cells) == 2 and cells[1].startswith(" ")]
    given = [cells[1] for cells in pairs if all(looks_like_name(tidy(cell)) for cell in cells)]
    return 2 * len(given) > len(rows) and (len(given) < 4 or 2 * len(set(given)) > len(given))


def _is_aligned(lines: list[str]) -> bool:
    """Columns lined up with spaces show by a header, or by gaps that end at one place."""
    if any(_header_width(re.split(" {2,}", line)) > 1 for line in lines):
        return True
    # Padding after a comma is that of a CSV file.
    gaps = [gap for line in lines for gap in _GAP.finditer(line[:_LONGEST_CELL])]
    ends = Counter(gap.end() for gap in gaps)
    return any(len(gap[0]) > 2 and ends[gap.end()] > max(1, len(lines) / 2) for gap in gaps)


def _unsplit(text: str, start: list[str]) -> Iterator[tuple[int, list[str]]]:
    """One cell a line, unless the columns are lined up with spaces."""
    aligned = _is_aligned(start)
    for number, line in enumerate(map(str.strip, io.StringIO(text)), start=1):
        if line:
            yield number, re.split(" {2,}", line) if aligned else [_only_cell(line)]


def _only_cell(line: str) -> str:
    if line.startswith('"') and line.endswith('"'):
        return line[1:-1].replace('""', '"')
    first = line.partition("\t")[0]
    return first if name_in(first[:_LONGEST_CELL]) else line


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # A last line of its own, which only an open quotation mark can swallow.
    end = "\x00"
    spaced = re.sub(f'(?<={re.escape(separator)}) +"', '"', text)
    reader = csv.reader(io.StringIO(f"{spaced}\n{end}"), delimiter=separator)
    number = 1
    try:
        for cells in reader:
            if cells == [end]:
                return
            yield number, cells
            if cells and cells[-1].endswith(end):
                break
            number = reader.line_num + 1
    except csv.Error as error:
        raise BadList(Fault.NOT_A_LIST) from error
    raise BadList(Fault.OPEN_QUOTE, row=number)


def _mended(records: Iterator[tuple[int, list[str]]]) -> Iterator[tuple[int, list[str]]]:
    """Join `Family, Given` again where it was written without quotes and split at its comma."""
    width = column = 0
    for number, cells in records:
        if not width and number <= HEADER_WITHIN and _header_width(cells) > 1:
            named = [at for at, cell in enumerate(cells) if holds(cell) in NAME_KINDS]
            width, column = (len(cells), named[0]) if len(named) == 1 else (-1, 0)
        elif len(cells) == width + 1 > 1 and re.match(r" [^\W\d]", cells[column + 1]):
            cells[column : column + 2] = [",".join(cells[column : column + 2])]
        yield number, cells
