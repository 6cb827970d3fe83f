"""Where a sheet keeps its names: the header, if it has one, and the columns."""

from collections.abc import Sequence
from typing import NamedTuple

from glifos_web.class_lists.faults import BadList, Fault
from glifos_web.class_lists.headers import (
    NAME_KINDS,
    Holds,
    holds,
    is_summary,
    is_weak,
    may_be_nickname,
)
from glifos_web.class_lists.names import looks_like_name, name_in
from glifos_web.class_lists.sheets import HEADER_WITHIN, Row

_SAMPLE = 60


class Column(NamedTuple):
    """One that the teacher may choose: never one of addresses, dates or passwords."""

    number: int
    header: str
    example: str


class Layout:
    def __init__(self, rows: Sequence[Row]) -> None:
        at = _header_at(rows)
        self.header = None if at is None else rows[at]
        self.above = [] if at is None else rows[:at]
        self.body = rows if at is None else rows[at + 1 :]
        self.kinds = [holds(cell) for cell in self.header.cells] if self.header else []

    @property
    def has_name_header(self) -> bool:
        return not NAME_KINDS.isdisjoint(self.kinds)

    def kind(self, column: int) -> Holds:
        return self.kinds[column] if column < len(self.kinds) else Holds.UNKNOWN

    def having(self, *kinds: Holds) -> list[int]:
        return [at for at, kind in enumerate(self.kinds) if kind in kinds and self._values(at)]

    def offered(self) -> list[Column]:
        width = max((len(row.cells) for row in self.body[:_SAMPLE]), default=0)
        return [self._column(at) for at in range(width) if self._may_hold_names(at)]

    def name_columns(self) -> list[int]:
        """One column of whole names, or the given names and then the family names."""
        given, family = self.having(Holds.GIVEN)[:1], self.having(Holds.FAMILY)[:1]
        family += self.having(Holds.SECOND_FAMILY)[:1] if family else []
        if given and family:
            return given + family
        if whole := self.having(Holds.WHOLE) or self.having(Holds.FAMILY_FIRST):
            return whole[:1]
        if named := self.having(Holds.NAME):
            return self._around(self._only_one(named), given, family)
        if self.has_name_header and not (given or family):
            raise BadList(Fault.NO_NAMES)
        return given or family or [self._only_one(self._likely())]

    def is_sure_of(self, columns: list[int]) -> bool:
        """Not when the header calls the one column something else, or it may be half a name."""
        if not self.header or len(columns) > 1:
            return True
        if self.kind(columns[0]) not in NAME_KINDS - {Holds.FAMILY}:
            return False
        return _most([" " in value for value in self._values(columns[0])]) or not self._likely()

    def _around(self, named: int, given: list[int], family: list[int]) -> list[int]:
        """`Name` is whichever part the other column lacks, unless it already includes that."""
        if not (part := given or family):
            return [named]
        pairs = [(row.cell(part[0]), row.cell(named)) for row in self.body[:_SAMPLE]]
        if _most([piece.casefold() in whole.casefold() for piece, whole in pairs if piece]):
            return [named]
        nickname = self.header and may_be_nickname(self.header.cell(part[0]))
        if nickname and _most([" " in value for value in self._values(named)]):
            raise _which([named, part[0]])
        return [*given, named] if given else [named, *family]

    def _only_one(self, columns: list[int]) -> int:
        columns = [at for at in columns if self._looks_like_names(at)] or columns
        if not columns:
            raise BadList(Fault.NO_NAMES)
        if len(columns) > 1:
            raise _which(columns)
        return columns[0]

    def _likely(self) -> list[int]:
        """Without a header to go by: not a column like `present`, which repeats a few words."""
        columns = [column.number - 1 for column in self.offered()]
        columns = [at for at in columns if self.kind(at) is Holds.UNKNOWN]
        return [at for at in columns if not _repeats(self._values(at))] or columns

    def _may_hold_names(self, column: int) -> bool:
        if self.kind(column) in NAME_KINDS:
            return bool(self._values(column))
        return self.kind(column) in (Holds.UNKNOWN, Holds.OTHER) and self._looks_like_names(column)

    def _looks_like_names(self, column: int) -> bool:
        values = [value for value in self._values(column) if not is_summary(value)]
        return 2 * sum(map(looks_like_name, values)) >= len(values) > 0

    def _values(self, column: int) -> list[str]:
        rows = self.body[:_SAMPLE]
        # A title in the first column says nothing about what the table has below it.
        table = [row for row in rows if row.filled > 1]
        rows = table if 2 * len(table) > len(rows) else rows
        return [row.cell(column) for row in rows if row.cell(column)]

    def _column(self, column: int) -> Column:
        if self.header and (header := self.header.cell(column)):
            return Column(column + 1, header, "")
        example = name_in(self._values(column)[0])
        return Column(column + 1, "", example if example.istitle() else "")


def header_score(row: Row) -> int:
    """How many cells are known headers; 0 for a row that is no header of names."""
    if any("@" in cell for cell in row.cells):
        return 0
    kinds = [holds(cell) for cell in row.cells if cell]
    known = sum(kind is not Holds.UNKNOWN for kind in kinds)
    # "Students, 28" and "Name:, Kim Ash" are labels with their values.
    has_value = any(cell[:1].isdigit() or cell.endswith(":") for cell in row.cells)
    is_label = has_value and known == 1 and len(kinds) == 2
    return 0 if NAME_KINDS.isdisjoint(kinds) or is_label else known


def _header_at(rows: Sequence[Row]) -> int | None:
    scores = [
        0
        if at and is_weak(row.cells) and rows[at - 1].filled == row.filled > 1
        else header_score(row)
        for at, row in enumerate(rows[:HEADER_WITHIN])
    ]
    if not any(scores):
        return _foreign_header_at(rows[:_SAMPLE])
    # The first one, unless it is a title such as "Students" just above a fuller header.
    first = next(at for at, score in enumerate(scores) if score)
    return max(range(first, min(first + 4, len(scores))), key=scores.__getitem__)


def _foreign_header_at(rows: Sequence[Row]) -> int | None:
    """A header in other words shows by having only words, above numbers, dates or addresses."""
    widest = max((row.filled for row in rows), default=0)
    at = next((at for at, row in enumerate(rows) if row.filled > max(1, widest - 2)), None)
    if at is None:
        return None
    kinds = [holds(cell) for cell in rows[at].cells if not _is_data(cell)]
    if any(map(_is_data, rows[at].cells)):
        return at if len(kinds) - kinds.count(Holds.UNKNOWN) > 2 else None
    below = rows[at + 1 :]
    above_data = any(
        cell and _most([_is_data(row.cell(column)) for row in below])
        for column, cell in enumerate(rows[at].cells)
    )
    return at if above_data or Holds.PRIVATE in kinds else None


def _is_data(cell: str) -> bool:
    return "@" in cell or any(map(str.isdigit, cell))


def _repeats(values: list[str]) -> bool:
    return len(values) >= 4 and len(set(values)) <= min(4, len(values) / 2)


def _most(truths: list[bool]) -> bool:
    return 2 * sum(truths) > len(truths)


def _which(columns: list[int]) -> BadList:
    return BadList(Fault.WHICH_COLUMN, columns=", ".join(str(at + 1) for at in sorted(columns)))
