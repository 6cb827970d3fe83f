"""From a row's cells to a name, with the given name first."""

from collections.abc import Sequence

from glifos_web.pupils.reader import names
from glifos_web.pupils.reader.column_guess import most
from glifos_web.pupils.reader.faults import MAX_NAME_LENGTH, BadList, Fault
from glifos_web.pupils.reader.headers import Holds
from glifos_web.pupils.reader.layout import Layout
from glifos_web.pupils.reader.names import Name
from glifos_web.pupils.reader.sheets import Row


class Speller:
    """The order is settled for the whole list, never row by row."""

    def __init__(
        self, layout: Layout, columns: Sequence[int], table: Sequence[Row], as_written: bool
    ) -> None:
        self.columns, self.as_written = columns, as_written
        self.kind = layout.kind(columns[0])
        cells = [names.name_in(row.cell(columns[0])) for row in table]
        self.by_capitals = most(map(names.split_at_capitals, cells))
        self.has_sexes = most(names.without_sex(cell) != cell for cell in cells)
        self.has_remarks = most(names.without_remark(cell) != cell for cell in cells)

    def name(self, row: Row, must_be_sure: bool = False) -> Name | None:
        given, *family = (names.name_in(row.cell(column)) for column in self.columns)
        if given and (any(family) or self.kind is Holds.GIVEN):
            name = Name(given, " ".join(filter(None, family)))
        elif whole := given or " ".join(filter(None, family)):
            name = self._split(whole, row, must_be_sure)
        else:
            return None
        return names.in_usual_case(name) if len(str(name)) <= MAX_NAME_LENGTH else None

    def _split(self, whole: str, row: Row, must_be_sure: bool) -> Name:
        whole = names.without_sex(whole) if self.has_sexes else whole
        whole = names.without_remark(whole) if self.has_remarks else whole
        family_first = self.kind is Holds.FAMILY_FIRST and "," not in whole
        if (self.by_capitals or family_first) and (name := names.split_at_capitals(whole)):
            return name
        words = whole.split()
        if family_first and must_be_sure and not self.as_written and len(words) > 1:
            if len(words) > 2:
                raise BadList(Fault.WHICH_ORDER, row=row.number, number=self.columns[0] + 1)
            return Name(words[1], words[0])
        return names.split(whole)
