"""Which rows under the header are pupils, and what each one is called."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from glifos_web.pupils.reader import names, stop_words
from glifos_web.pupils.reader.column_guess import most
from glifos_web.pupils.reader.commas import Commas
from glifos_web.pupils.reader.faults import Fault
from glifos_web.pupils.reader.headers import Holds, holds
from glifos_web.pupils.reader.layout import Layout, header_score
from glifos_web.pupils.reader.name_builder import Speller
from glifos_web.pupils.reader.names import Name
from glifos_web.pupils.reader.sheets import Row
from glifos_web.pupils.reader.stop_words import is_staff, is_summary, is_title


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
    doubt: Fault | None = None
    """About how the name was read."""

    @property
    def warning(self) -> Fault | None:
        return {Verdict.PUPIL: self.doubt, Verdict.DOUBTFUL: Fault.LEFT_OUT}.get(self.verdict)


def entries_of(layout: Layout, columns: Sequence[int], as_written: bool) -> list[Entry]:
    """`as_written` takes a name whose order is unclear as it stands, instead of asking."""
    table, later = _sections(layout, columns)
    doubts: dict[Row, Fault | None] = {}
    if len(columns) == 1:
        commas = Commas(table, columns[0], layout.kind(columns[0]) is Holds.FAMILY_FIRST)
        doubts = {commas.without_note(row): commas.doubt(row) for row in table}
        table, later = (list(map(commas.without_note, rows)) for rows in (table, later))
    speller = Speller(layout, columns, table, as_written)
    entries = [*_above_header(layout, speller), *_in_table(layout, table, speller, doubts)]
    known = {entry.name.key for entry in entries if entry.name}
    # Listed without their names: under another header, this column could hold anything.
    strangers = [row for row in later if (name := speller.name(row)) and name.key not in known]
    if not layout.header:
        # Typed without its number, a name lands in the wrong column.
        strangers += [row for row in layout.body if not any(map(row.cell, columns))]
    return entries + [Entry(row.number, None, Verdict.DOUBTFUL) for row in strangers]


def may_have_title(entries: Sequence[Entry]) -> bool:
    """Whether the first or last name stands out: by an empty line, or as the only lone word.

    It may as well be a pupil, so it is kept.
    """
    kept = [at for at, entry in enumerate(entries) if entry.verdict is Verdict.PUPIL]
    if len(kept) < 4:
        return False
    gaps = {at for at in kept[:-1] if entries[at + 1].row - entries[at].row > 1}
    lone = [at for at in kept if (name := entries[at].name) and not name.family]
    return (bool(gaps) and gaps <= {kept[0], kept[-2]}) or lone == kept[:1]


def _above_header(layout: Layout, speller: Speller) -> Iterator[Entry]:
    """Sorting a sheet can move its header down among the pupils."""
    for row in layout.above:
        is_like_body = layout.header and row.filled == layout.header.filled
        if is_like_body and (name := speller.name(row)) and not is_title(str(name)):
            yield Entry(row.number, name, Verdict.DOUBTFUL)


def _in_table(
    layout: Layout, table: Sequence[Row], speller: Speller, doubts: Mapping[Row, Fault | None]
) -> Iterator[Entry]:
    seen: set[tuple[str, tuple[str, ...]]] = set()
    titles = 0 if layout.header else _count_titles(table, speller.columns[0])
    odd = {*table[:titles], *_below_numbers(table), *_in_other_roles(layout, table)}
    staff = _under_staff_headings(layout.body)
    odd |= {row for row in table if row.number in staff}
    for row in table:
        verdict = _verdict(layout, row, speller.columns)
        verdict = Verdict.DOUBTFUL if verdict is Verdict.PUPIL and row in odd else verdict
        name = speller.name(row, must_be_sure=verdict is Verdict.PUPIL)
        if name is None:
            verdict = Verdict.DOUBTFUL if verdict is Verdict.PUPIL else verdict
        elif identity := _identity(layout, row):
            if (name.key, identity) in seen:
                continue
            seen.add((name.key, identity))
        yield Entry(row.number, name, verdict, doubts.get(row))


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
            "words": not name or is_title(name) or cell.startswith("#"),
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


def _below_numbers(table: Sequence[Row]) -> Sequence[Row]:
    """Where a column counts the pupils, lone cells after the last number are the footer."""
    end = max((at + 1 for at, row in enumerate(table) if row.filled > 1), default=0)
    numbers = [row.cell(0).lstrip("0").rstrip(".") for row in table[:end] if row.filled > 1]
    is_counted = end > 1 and most(str(at) in numbers[at - 1 : at + 1] for at in range(1, end + 1))
    return table[end:] if is_counted else []


def _in_other_roles(layout: Layout, table: Sequence[Row]) -> Iterator[Row]:
    """Where most are called pupils, somebody who is called anything else may be staff."""
    for column in layout.having(Holds.ROLE):
        rows = [row for row in table if row.cell(column) and not is_staff(row.cell(column))]
        others = [row for row in rows if not stop_words.is_pupil_role(row.cell(column))]
        if 2 * len(others) < len(rows):
            yield from others
        # Where the others have a role, a lone cell is a heading.
        if rows and 2 * len(rows) >= len(table):
            yield from (row for row in table if row.filled == 1)


def _under_staff_headings(body: Sequence[Row]) -> set[int]:
    """The rows from `Teachers` to the next heading, or to a wider gap than follows `Teachers`."""
    sections: list[list[int]] = []
    staff: list[int] = []
    for row in body:
        heading = "".join(row.cells) if row.filled == 1 else ""
        is_apart = len(staff) > 1 and row.number - staff[-1] > staff[1] - staff[0]
        if stop_words.heads_staff(heading):
            sections.append(staff := [row.number])
        elif is_apart or stop_words.heads_pupils(heading):
            staff = []
        elif staff:
            staff.append(row.number)
    # A heading at the top, with no end in sight, is only that of the name below it.
    tops = {row.number for row in body[: len(body) // 3]}
    ends = [2 if rows[0] in tops and rows[-1] == body[-1].number else None for rows in sections]
    return {number for rows, end in zip(sections, ends, strict=True) for number in rows[:end]}


def _verdict(layout: Layout, row: Row, columns: Sequence[int]) -> Verdict:
    if any(map(is_staff, _cells(layout, row, Holds.ROLE))) or "tobedeleted" in _folded(row):
        return Verdict.NO_PUPIL
    # Blackboard's test student.
    if any("_previewuser" in row.cell(column).casefold() for column in columns):
        return Verdict.NO_PUPIL
    if is_summary(" ".join(row.cell(column) for column in columns)):
        # Without a header, "Page" may as well be a pupil.
        return Verdict.NO_PUPIL if layout.header else Verdict.DOUBTFUL
    cell = row.cell(columns[0])
    is_doubtful = (
        (cell.startswith("#") and not cell[1:2].isdigit())
        or is_staff("".join(re.split(r"\(|\s[-–—]\s", cell, maxsplit=1)[1:]))
        or stop_words.is_label(
            " ".join(filter(None, (names.name_in(row.cell(at)) for at in columns)))
        )
        or stop_words.is_heading(cell)
        or any(map(stop_words.has_left, _cells(layout, row, Holds.STATUS)))
    )
    return Verdict.DOUBTFUL if is_doubtful else Verdict.PUPIL


def _cells(layout: Layout, row: Row, kind: Holds) -> list[str]:
    return [row.cell(at) for at, held in enumerate(layout.kinds) if held is kind]


def _identity(layout: Layout, row: Row) -> tuple[str, ...]:
    """What shows that two rows with one name are one pupil. Without it, they are namesakes."""
    cells = enumerate(row.cells)
    return tuple(c.casefold() for at, c in cells if "@" in c or (c and at in layout.id_columns))
