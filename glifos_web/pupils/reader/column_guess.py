"""What a column's values look like, for when no header says what they are."""

import re
from collections.abc import Iterable, Sequence

from glifos_web.pupils.reader.names import looks_like_name, name_in
from glifos_web.pupils.reader.stop_words import is_role_or_status, is_summary
from glifos_web.pupils.reader.vocabulary import ANSWERS, words_of

_DATE_WORD = re.compile(
    r"(?:jan|ene|fe[bv]|mar|a[bpv]r|ma[iy]|ju[nl]|jui|a[ou][gu]|ago|se[pt]|o[ckt]t|out|nov|d[ei][cz])"
    r"|\w+day$|(?:st|nd|rd|th|er|[ap]m)$"
)
_NOT_IN_A_NAME = re.compile(r"\w[!#$%&*+=^~]|[!#$%&+=^~]\w")


def most(truths: Iterable[object]) -> bool:
    counted = [bool(truth) for truth in truths]
    return 2 * sum(counted) > len(counted)


def like_names(values: Sequence[str]) -> bool:
    values = [value for value in values if not is_summary(value)]
    if most(map(_is_date, values)) or most(_NOT_IN_A_NAME.search(name_in(v)) for v in values):
        return False
    is_answer = most(map(_is_answer, values))
    return 2 * sum(map(looks_like_name, values)) >= len(values) > 0 and not is_answer


def like_whole_names(values: Sequence[str]) -> bool:
    return most(" " in name_in(value) for value in values)


def capitalized(values: Sequence[str]) -> bool:
    """Unlike user names and passwords: `asilva`, `sunflower`, `BlueTiger`."""
    return not most(
        name.islower() or re.fullmatch(r"\w*[a-z]{3}[A-Z]\w+", name)
        for name in map(name_in, values)
    )


def repeats(values: Sequence[str]) -> bool:
    return len(values) >= 4 and len(set(values)) <= min(4, len(values) / 2)


def _is_answer(value: str) -> bool:
    return is_role_or_status(value) or " ".join(words_of(value)) in ANSWERS


def _is_date(value: str) -> bool:
    """`3 de março de 2017`, but not `Maria Marques 03/03/2017`."""
    words = words_of(value)
    months = [word for word in words if len(word) > 2 and not word.endswith("day")]
    has_number = re.search(r"\d{4}|\w \d|\d\.? (?:de |of )", value)
    return bool(has_number) and len(months) == 1 and all(map(_DATE_WORD.match, words))
