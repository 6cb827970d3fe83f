"""What a comma in a column of names means: `Family, Given`, or a name and then a note."""

import re
from collections.abc import Sequence

from glifos_web.pupils.reader import column_guess, names, stop_words
from glifos_web.pupils.reader.column_guess import most
from glifos_web.pupils.reader.faults import Fault
from glifos_web.pupils.reader.sheets import Row

_OUTSIDE_BRACKETS = re.compile(r",(?![^()\[\]]*[)\]])")


class Commas:
    """Settled for the whole list: alone, `Noor Khan, Zoe Li` is like `Gil Paz, Ana Sofía`."""

    def __init__(self, table: Sequence[Row], column: int, family_first: bool) -> None:
        self.column = column
        cells = [_parts(row.cell(column)) for row in table]
        cells = [parts for parts in cells if parts and not _is_no_pupil(parts)]
        pairs = [(parts[0], parts[1]) for parts in cells if _may_be_inverted(parts)]
        bare = [parts[0] for parts in cells if len(parts) == 1]
        self.is_inverted = family_first or (2 * len(pairs) > len(cells) and not _are_notes(pairs))
        self.is_sure = family_first or not _may_be_two_names(pairs, bare)
        self.has_lone_names = most(" " not in name for name in bare)

    def without_note(self, row: Row) -> Row:
        """The note goes behind a dash, where it is no part of the name but may say "teacher"."""
        parts = _parts(row.cell(self.column))
        if (kept := self._kept(parts)) >= len(parts):
            return row
        pieces = _OUTSIDE_BRACKETS.split(row.cell(self.column))
        ends = [at for at, piece in enumerate(pieces) if not at or _is_part(piece)]
        end = ends[kept] if kept < len(ends) else 1
        cells = list(row.cells)
        cells[self.column] = f"{','.join(pieces[:end])} - {','.join(pieces[end:])}"
        return row._replace(cells=tuple(cells))

    def doubt(self, row: Row) -> Fault | None:
        parts = _parts(row.cell(self.column))
        kept = self._kept(parts)
        if kept < len(parts):
            is_plain = _is_note(" ".join(parts[:kept]), parts[kept])
            # Where given names follow the comma, this one may only lack its capital.
            return None if is_plain and (kept > 1 or not self.is_inverted) else Fault.AFTER_COMMA
        is_unclear = kept > 1 and self.is_inverted and not self.is_sure
        return Fault.UNCLEAR_COMMA if is_unclear else None

    def _kept(self, parts: list[str]) -> int:
        """How many of the parts are the name."""
        if len(parts) < 2 or _is_no_pupil(parts):
            return len(parts)
        if self.is_inverted:
            return 1 if _is_note(parts[0], parts[1]) else 2
        # One `Khan, Noor` may stand among whole names.
        is_stray = _may_be_inverted(parts) and not names.is_whole(parts[0])
        return 2 if is_stray and not self.has_lone_names else 1


def _parts(cell: str) -> list[str]:
    first, *others = names.name_in(cell).split(",")
    return [part.strip() for part in [first, *filter(_is_part, others)] if part.strip()]


def _is_part(piece: str) -> bool:
    return bool(piece.strip()) and not names.is_suffix(piece)


def _is_no_pupil(parts: list[str]) -> bool:
    """Titles and footers have no say in how the list writes its names."""
    is_title = stop_words.is_title(parts[0]) if len(parts) == 1 else stop_words.is_label(parts[0])
    return is_title or stop_words.is_summary(" ".join(parts))


def _may_be_inverted(parts: list[str]) -> bool:
    if len(parts) < 2:
        return False
    head, tail = parts[:2]
    is_numbered = names.is_whole(head) and tail[-1].isdigit()
    return not (is_numbered or _lacks_capital(head, tail) or _is_note(head, tail))


def _is_note(head: str, tail: str) -> bool:
    """`asthma` or `Grade 4`, after a whole name."""
    is_label = stop_words.is_heading(tail) or stop_words.is_title(tail)
    return names.is_whole(head) and (is_label or _lacks_capital(head, tail))


def _lacks_capital(head: str, tail: str) -> bool:
    word = tail.split()[0]
    return word.islower() and word not in names.PARTICLES and not head.islower()


def _are_notes(pairs: list[tuple[str, str]]) -> bool:
    """After whole names, a few words over and over, or the names of relatives."""
    if not most(names.is_whole(head) for head, _ in pairs):
        return False
    are_kin = most(" " in tail and head.split()[-1] == tail.split()[-1] for head, tail in pairs)
    return are_kin or column_guess.repeats([tail for _, tail in pairs])


def _may_be_two_names(pairs: list[tuple[str, str]], bare: list[str]) -> bool:
    """Nearly all are whole on both sides, or all before the comma, beside names without one."""
    doubles = sum(names.is_whole(head) and names.is_whole(tail) for head, tail in pairs)
    is_mixed = bool(bare) and all(names.is_whole(head) for head, _ in pairs)
    return is_mixed or 4 * doubles > 3 * len(pairs)
