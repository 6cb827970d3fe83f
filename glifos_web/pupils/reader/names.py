"""One pupil's name: out of a cell, and shortened for the wall."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from glifos_web.pupils.reader.faults import MAX_NAME_LENGTH

PARTICLES = frozenset(
    {"da", "das", "de", "del", "della", "den", "der", "di", "do", "dos", "du", "e", "la", "las"}
    | {"le", "los", "ten", "ter", "van", "von", "y", "zu"}
)
_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})
_SEXES = frozenset({"f", "m", "w", "h", "x", "female", "male", "feminino", "femenino", "masculino"})
_LIST_MARK = re.compile(
    r"(?:[-–—•·*◦▪●○☐✓'\s]|[#(]?\d{1,3}(?:[.):º°ª]+(?!\d)|(?=[\s-]))|[a-z]\)\s)+"
)
# In lower case only, since Born is a family name.
_BORN = r"born(?: on)?|DOB|dob|geb|geboren(?: am)?|née? le|nasc|nascid[ao] em|nacid[ao] el"
_ASIDE = re.compile(rf"\([^()]*\)|\[[^\[\]]*\]|\s[-–—]\s.*|\s(?:{_BORN})[.:]* ?\d.*")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.? \d\d?(?:st|nd|rd|th)?"
)
# May is a name too, so it takes a year, or two words before it, to make `May 3` a date.
_MONTH_FIRST = re.compile(rf"(?i) {_MONTH},? \d{{4}}.*|(\S \S+) {_MONTH}(?:,.*)?$")
_QUOTED_SENDER = re.compile(r"""^["“']+(.+?)["”']+ ?(?=<)""")
_NO_NAME = re.compile(r"[\d@]|://")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060"))


class Name(NamedTuple):
    given: str
    family: str = ""

    def __str__(self) -> str:
        return f"{self.given} {self.family}".strip()

    @property
    def key(self) -> str:
        """Equal for one name in another letter case or spacing."""
        return unicodedata.normalize("NFKC", str(self)).casefold()


def tidy(cell: str) -> str:
    """One line in NFC, with single spaces and no control characters."""
    if not cell.isascii():
        # UTF-8 that some program read as Windows-1252 and saved again, as in "ZoÃ«".
        with suppress(UnicodeError):
            cell = cell.encode("cp1252").decode() if re.search("[ÃÄÅá]", cell) else cell
    cell = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", cell.translate(_INVISIBLE))
    return " ".join(unicodedata.normalize("NFC", cell).split())


def name_in(cell: str) -> str:
    """The cell without a list mark before the name, or a note, address or date after it."""
    cell = _QUOTED_SENDER.sub(r"\1 ", cell)
    mark = _LIST_MARK.match(cell)
    words = _MONTH_FIRST.sub(r"\1", _ASIDE.sub(" ", cell[mark.end() if mark else 0 :])).split()
    kept = list(takewhile(lambda word: not _NO_NAME.search(word), words))
    # Teachers number their namesakes: "Ana 2".
    if kept and len(words) == len(kept) + 1 and re.fullmatch(r"\d{1,3}", words[-1]):
        kept = words
    name = re.sub("[’\u2018\xb4`]", "'", " ".join(kept)).strip(" ,;|*")
    is_name = any(map(str.isalpha, name)) and ":" not in name and len(name) <= MAX_NAME_LENGTH
    return name if is_name else ""


def looks_like_name(cell: str) -> bool:
    """Stricter than `name_in`, for finding the column: no date, code or single letter passes."""
    name = name_in(cell)
    has_date = re.search(r"\d{4}|\d[/.:-]\d", cell) and len(name.split()) < 2
    return (len(name) > 1 or not name.isascii()) and not has_date and "_" not in name


def without_remark(name: str) -> str:
    """`Ana Silva sunflower`: lower-case words after two with capitals are no part of the name."""
    words = name.split()
    remark = len(list(takewhile(str.islower, reversed(words))))
    kept = words[: len(words) - remark]
    return " ".join(kept) if sum(word[0].isupper() for word in kept) > 1 else name


def without_sex(name: str) -> str:
    """`Ana Silva F`, as a table pasted from a PDF has it. `Ana F` has an initial."""
    rest, _, last = name.rpartition(" ")
    return rest if " " in rest and last.lower() in _SEXES else name


def is_whole(name: str) -> bool:
    """More than a given or family name such as `van der Berg`."""
    return sum(word.lower() not in PARTICLES and not is_suffix(word) for word in name.split()) > 1


def is_suffix(part: str) -> bool:
    return part.lower().strip(". ") in _SUFFIXES


def split(whole: str) -> Name:
    """`Family, Given`, or else the first word as the given name."""
    parts = [part.strip() for part in whole.split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if is_suffix(part)]
    first, *others = [part for part in parts if part not in suffixes] or parts
    if others:
        return Name(" ".join(others), " ".join([first, *suffixes]))
    given, *family = first.split()
    return Name(given, " ".join(family + suffixes))


def split_at_capitals(whole: str) -> Name | None:
    """`DUPONT Marie`, as French and other registers write it."""
    words = whole.split()
    family = list(takewhile(lambda word: word.isupper() or word in PARTICLES, words))
    given = words[len(family) :]
    if "," in whole or not given or not any(word.isupper() for word in family):
        return None
    return Name(" ".join(given), " ".join(family))


def in_usual_case(name: Name) -> Name:
    """Registers hold whole names in capitals, or the family name. Other mixed case is meant."""
    whole, given = str(name), name.given.split()
    words = given + name.family.split()
    is_one_case = (whole.isupper() or whole.islower()) and len(whole) > 2
    for at, word in enumerate(words):
        if is_one_case or (at >= len(given) and _is_in_capitals(word)):
            words[at] = _cased(word, inside=0 < at < len(words) - 1)
    return Name(" ".join(words[: len(given)]), " ".join(words[len(given) :]))


def _is_in_capitals(word: str) -> bool:
    """`LI`, `McKAY` and `GROß`, but not initials such as `JB`."""
    letters = word.removeprefix("Mc").replace("ß", "")
    return letters.isupper() and not re.fullmatch(r"(?!NG)[B-DF-HJ-NP-TV-XZ]{1,2}", word)


def _cased(word: str, inside: bool) -> str:
    # The French and the Vietnamese both write "Le".
    if inside and word.lower() in PARTICLES - {"le"}:
        return word.lower()
    if word.lower() in ("ii", "iii", "iv"):
        return word.upper()
    if not re.fullmatch(r"[\w'’.-]+", word):
        return word
    return re.sub(r"^Mc(\w)", lambda match: "Mc" + match[1].upper(), word.title())


def short_names(names: Sequence[Name]) -> list[str]:
    """Given names, each with as little of the family name as tells it from the others."""
    forms = [_forms(name) for name in names]
    shared = Counter(form for own in forms for form in {form.casefold() for form in own})
    namesakes: Counter[str] = Counter()
    short = []
    for name, own in zip(names, forms, strict=True):
        form = next((form for form in own if shared[form.casefold()] == 1), None)
        if form is None and sum(other.key == name.key for other in names) > 1:
            namesakes[name.key] += 1
            form = f"{own[min(1, len(own) - 1)]} ({namesakes[name.key]})"
        short.append(form or str(name))
    return short


def _forms(name: Name) -> list[str]:
    """Ana, Ana S., Ana S. B., Ana Si., Ana Sil. and so on."""
    words = name.family.split()
    words = [word for word in words if word not in PARTICLES] or words
    if not words:
        return [name.given]
    initials = [" ".join(f"{word[0]}." for word in words[:n]) for n in range(1, len(words) + 1)]
    starts = [f"{words[0][:n]}." for n in range(2, min(len(words[0]), 4))]
    return [name.given, *(f"{name.given} {end}" for end in [*initials, *starts, name.family])]
