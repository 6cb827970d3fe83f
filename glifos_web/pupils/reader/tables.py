"""Rows of tidy cells: what every kind of file is turned into."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from glifos_web.pupils.reader.faults import MAX_COLUMNS, MAX_NAMES, MAX_ROWS, BadList, Fault
from glifos_web.pupils.reader.names import name_in, tidy

LONGEST_CELL = 300
_LONGEST_LIST = MAX_NAMES * 60

Records = Iterable[tuple[int, list[str]]]
"""Each row's number in the file, and its cells."""

# Some systems write `="Maya Okafor"`, or quote a cell twice.
_QUOTED = re.compile(r'=?"([^"]*)"')
# Mexican registers write `GARCIA/LOPEZ*MARIA JOSE`.
_STARRED = re.compile(r"([^/*\d]+)/([^/*\d]*)\*([^/*\d]+)")


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


class ListTable(NamedTuple):
    """A workbook's sheet, or all of any other file. It has no empty rows."""

    title: str
    rows: list[Row]
    hidden: list[Row]


def table_of(
    records: Iterable[tuple[int, Sequence[object]]], title: str = "", hidden: Container[int] = ()
) -> ListTable:
    cut = ((number, values[:MAX_COLUMNS]) for number, values in records if any(values))
    filled = list(islice(((n, line) for n, values in cut for line in _lines(values)), MAX_ROWS + 1))
    if len(filled) > MAX_ROWS:
        raise BadList(Fault.TOO_MANY_NAMES, max=MAX_NAMES)
    table = ListTable(tidy(title), [], [])
    for number, values in filled:
        if (row := Row(number, tuple(map(_text_of, values)))).filled:
            (table.hidden if number in hidden else table.rows).append(row)
    return table


def _lines(values: Sequence[object]) -> Iterator[Sequence[object]]:
    """The row, or a row for each line if its only cell has several."""
    first, *others = [value for value in values if value] or [""]
    for line in [first] if others else str(first)[:_LONGEST_LIST].splitlines():
        yield values if others else [value and line for value in values]


def _text_of(value: object) -> str:
    cell = str(value)[:LONGEST_CELL] if value else ""
    # What follows a name and a tab is a note, like what follows a dash.
    before, tab, after = cell.partition("\t")
    cell = tidy(f"{before} - {after}" if tab and name_in(before) else cell)
    cell = quoted[1].strip() if (quoted := _QUOTED.fullmatch(cell)) else cell
    if cell.isupper() and (starred := _STARRED.fullmatch(cell)):
        return "{} {}, {}".format(*starred.groups())
    return cell
