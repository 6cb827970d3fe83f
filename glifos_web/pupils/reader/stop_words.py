"""Text that shows a row to be no pupil: titles, headings, footers, roles and statuses."""

import re

from glifos_web.pupils.reader import vocabulary as known
from glifos_web.pupils.reader.faults import Reason
from glifos_web.pupils.reader.vocabulary import words_of

_COMPOUND = re.compile(r".{4}(?:liste|schule|gruppe|ubersicht|schnitt)$|durchschnitt")
HEADING = re.compile(
    r"(?i)(?:class|table|period|year|grade|section|row|room|set|mesa|fila|clase|classe|klasse|tisch)"
    r" (?:\d\w{0,2}|[a-z]|[ivx]+)|page \d.*|#\D.*|.*:"
)
_ROLE_OR_STATUS = known.STAFF | known.ENROLLED | known.GONE


def is_role_or_status(cell: str) -> bool:
    """`Active` or `Teaching assistant`, but not `Pupil 7` or a user name."""
    words = set(words_of(cell))
    is_known = words & _ROLE_OR_STATUS and words <= _ROLE_OR_STATUS | known.STAFF_QUALIFIERS
    return bool(is_known) and not re.search(r"[^\W\d](?:\d|@| \d+$)", cell)


def is_enrolled(cell: str) -> bool:
    """`Student` or `Active`, but not `Student teacher` or `Not active`."""
    words = words_of(cell)
    is_denied = re.match(r"(?i)(?:not?|n[aã]o|non|nicht|ex)\b", cell) or known.GONE & set(words)
    return not known.ENROLLED.isdisjoint(words) and not is_denied and not is_staff(cell)


def is_staff(cell: str) -> bool:
    """`Teachers` or `Teaching assistant`, with no name beside it."""
    words = set(words_of(cell)) - known.STAFF_QUALIFIERS
    return bool(words) and words <= known.STAFF


def reason_in(cell: str) -> Reason | None:
    """Why a role or status means that somebody is no pupil of the class, if it does."""
    words = set(words_of(cell))
    if not is_enrolled(cell) and words & known.STAFF:
        return Reason.STAFF
    return Reason.STATUS if words & known.GONE else None


def is_heading(cell: str) -> bool:
    """`Students`, `Red Team` or `Table 2`: no pupil, wherever it stands."""
    has_word = any(word in known.NEVER_NAMES or _COMPOUND.search(word) for word in words_of(cell))
    return has_word or bool(HEADING.fullmatch(cell))


def has_honorific(cell: str) -> bool:
    return _starts_with(known.HONORIFICS, cell)


def is_title(cell: str) -> bool:
    """Only for rows above the first pupil: some of these words are family names too."""
    starts = known.HONORIFICS | known.TITLE_START | known.TITLE
    has_word = not known.TITLE.isdisjoint(words_of(cell)[1:])
    return has_word or is_heading(cell) or _starts_with(starts, cell)


def is_summary(cell: str) -> bool:
    """A gradebook's row of points or averages, its test student, or a footer."""
    words = words_of(cell)
    rest = set(words) - known.PUPIL
    summary = known.SUMMARY_PHRASE if len(rest) > 1 else known.SUMMARY
    # `_PreviewUser` marks Blackboard's test student.
    is_marked = "previewuser" in words or not known.FOOTER_START.isdisjoint(words[:1])
    return is_marked or (bool(rest) and rest <= summary)


def is_never_pupil(cell: str) -> bool:
    return is_heading(cell) or is_summary(cell) or has_honorific(cell)


def _starts_with(starts: frozenset[str], cell: str) -> bool:
    """`Herr Braun` is a teacher, but `Herr, Anna` is a pupil."""
    is_family_first = re.match(r"[^\W\d]+, [^\W\d]+$", cell)
    return not starts.isdisjoint(words_of(cell)[:1]) and not is_family_first
