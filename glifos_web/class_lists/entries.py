"""Which rows under the header are pupils, and what each one is called."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from glifos_web.class_lists import names
from glifos_web.class_lists.headers import Holds, holds, is_staff, is_summary, is_title
from glifos_web.class_lists.layout import Layout, header_score
from glifos_web.class_lists.names import Name
from glifos_web.class_lists.sheets import Row
from glifos_web.class_lists.speller import Speller


class Verdict(Enum):
    PUPIL = auto()
    NO_PUPIL = auto()
    """The file says so: a teacher, a test student, a row of points."""
    DOUBTFUL = auto()
    """Left out on a guess, so the teacher is told."""


class Entry(NamedTuple):
    row: int
    name: Name | None
    verdict: Verdict


def entries_of(layout: Layout, columns: Sequence[int], as_written: bool) -> list[Entry]:
    """`as_written` takes a name whose order is unclear as it stands, instead of asking."""
    table, later = _sections(layout, columns)
    speller = Speller(layout, columns, table, as_written)
    entries = [*_above_header(layout, speller), *_in_table(layout, table, speller)]
    known = {entry.name.key for entry in entries if entry.name}
    # Listed without their names: under another header, this column could hold anything.
    strangers = [row for row in later if (name := speller.name(row)) and name.key not in known]
    return entries + [Entry(row.number, None, Verdict.DOUBTFUL) for row in strangers]


def _above_header(layout: Layout, speller: Speller) -> Iterator[Entry]:
    """Sorting a sheet can move its header down among the pupils."""
    for row in layout.above:
        is_like_body = layout.header and row.filled == layout.header.filled
        if is_like_body and (name := speller.name(row)) and not is_title(str(name)):
            yield Entry(row.number, name, Verdict.DOUBTFUL)


def _in_table(layout: Layout, table: Sequence[Row], speller: Speller) -> Iterator[Entry]:
    seen: set[tuple[str, tuple[str, ...]]] = set()
    titles = 0 if layout.header else _count_titles(table, speller.columns[0])
    for at, row in enumerate(table):
        verdict = Verdict.DOUBTFUL if at < titles else _verdict(layout, row, speller.columns)
        name = speller.name(row, must_be_sure=verdict is Verdict.PUPIL)
        if name is None:
            verdict = Verdict.DOUBTFUL if verdict is Verdict.PUPIL else verdict
        elif identity := _identity(layout, row):
            if (name.key, identity) in seen:
                continue
            seen.add((name.key, identity))
        yield Entry(row.number, name, verdict)


def _sections(layout: Layout, columns: Sequence[int]) -> tuple[list[Row], list[Row]]:
    """The rows of this table, over any page breaks, and those under a different header."""
    table: list[Row] = []
    rows = (row for row in layout.body if any(row.cell(column) for column in columns))
    for row in rows:
        if not _is_header(layout, row, columns):
            table.append(row)
            continue
        _drop_headings(table)
        if layout.header and _folded(row) != _folded(layout.header):
            return table, list(rows)
    return table, []


def _is_header(layout: Layout, row: Row, columns: Sequence[int]) -> bool:
    if layout.header and _folded(row) == _folded(layout.header):
        return True
    # The cheap test first: a wide sheet has too many cells to look up every one.
    return all(holds(row.cell(at)) is not Holds.UNKNOWN for at in columns) and header_score(row) > 1


def _drop_headings(table: list[Row]) -> None:
    """Lone cells between a wide table and the next header belong to that header."""
    lone = len(list(_lone_rows_at_end(table)))
    if 0 < lone < len(table):
        del table[-lone:]


def _lone_rows_at_end(table: list[Row]) -> Iterator[Row]:
    for row in reversed(table):
        cell = "".join(row.cells)
        if row.filled > 1 or not (is_title(cell) or any(map(str.isdigit, cell))):
            return
        yield row


def _folded(row: Row) -> list[str]:
    return [cell.casefold() for cell in row.cells if cell]


def _count_titles(table: Sequence[Row], column: int) -> int:
    """With no header to mark the start, titles show by their words, digits or lack of cells."""
    first_words = Counter(row.cell(column).partition(" ")[0] for row in table)

    def signs(row: Row) -> set[str]:
        cell = row.cell(column)
        name = names.name_in(cell)
        is_numbered_namesake = name[-1:].isdigit() and first_words[cell.partition(" ")[0]] > 1
        found = {
            "words": is_title(cell) or not name or cell.startswith("#"),
            "digits": bool(re.search(r"[^\W\d].*\d", cell)) and not is_numbered_namesake,
            "lone": row.filled == 1,
            "unnumbered": not cell[:1].isdigit(),
        }
        return {sign for sign, is_there in found.items() if is_there}

    rows = [signs(row) for row in table]
    # What the later rows have too is the way of this list, and no sign of a title.
    later = rows[len(rows) // 2 :]
    counts = Counter(sign for row in later for sign in row)
    usual = {sign for sign, count in counts.items() if 2 * count > len(later)}
    return next((at for at, row in enumerate(rows) if row <= usual), 0)


def _verdict(layout: Layout, row: Row, columns: Sequence[int]) -> Verdict:
    roles = [row.cell(at) for at, kind in enumerate(layout.kinds) if kind is Holds.ROLE]
    if any(map(is_staff, roles)) or "tobedeleted" in _folded(row):
        return Verdict.NO_PUPIL
    if is_summary(" ".join(row.cell(column) for column in columns)):
        # Without a header, "Page" may as well be a pupil.
        return Verdict.NO_PUPIL if layout.header else Verdict.DOUBTFUL
    cell = row.cell(columns[0])
    # Where everybody has a role, a lone cell is a heading.
    is_remark = (cell.startswith("#") and not cell[1:2].isdigit()) or (
        row.filled == 1 and bool(layout.having(Holds.ROLE))
    )
    return Verdict.DOUBTFUL if is_remark or is_staff(cell.partition("(")[2]) else Verdict.PUPIL


def _identity(layout: Layout, row: Row) -> tuple[str, ...]:
    """What shows that two rows with one name are one pupil. Without it, they are namesakes."""
    cells = enumerate(row.cells)
    return tuple(c.casefold() for at, c in cells if "@" in c or (c and layout.kind(at) is Holds.ID))
