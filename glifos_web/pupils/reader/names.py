"""One pupil's name: taken out of a cell, split into its parts and capitalized."""

import re
import unicodedata
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from glifos_web.pupils.reader.faults import MAX_NAME_LENGTH
from glifos_web.pupils.reader.vocabulary import PARTICLES, SUFFIXES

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
_NUMBERED_NAMESAKE = re.compile(r"[^\W\d_a-z][^\W\d_]+\d,?")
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
    # Teachers number their namesakes: "Ana2 Ruiz" or "Ana 2".
    first = 1 if words and _NUMBERED_NAMESAKE.fullmatch(words[0]) else 0
    kept = words[:first] + list(takewhile(lambda word: not _NO_NAME.search(word), words[first:]))
    if kept and len(words) == len(kept) + 1 and re.fullmatch(r"\d{1,3}", words[-1]):
        kept = words
    name = re.sub("[’\u2018\xb4`]", "'", " ".join(kept)).strip(" ,;|*")
    name = re.sub(" ?, ?", ", ", name)
    is_name = any(map(str.isalpha, name)) and ":" not in name and len(name) <= MAX_NAME_LENGTH
    return name if is_name else ""


def looks_like_name(cell: str) -> bool:
    """Stricter than `name_in`, for finding the column: no date, code or single letter passes."""
    name = name_in(cell)
    is_code = re.search(r"\d{4}|\d[/.:-]\d|[^\W\d]\d", cell) and len(name.split()) < 2
    return (len(name) > 1 or not name.isascii()) and not is_code and "_" not in name


def beside(name: Name, cell: str) -> list[str]:
    """The cell's other phrases, without dates, numbers and addresses."""
    own = {word.casefold() for word in re.findall(r"\w+", str(name))}
    cell = re.sub(rf"(?i)\S*(?:@|://)\S*|\b(?:{_BORN})\b|\b{_MONTH}|\b\d[\w/.-]*", ",", cell)
    cell = re.sub(r"\w+", lambda word: "," if word[0].casefold() in own else word[0], cell)
    return re.findall(r"[^\W\d_]\w+(?:[ '’/-]\w+)*", cell)


def is_whole(name: str) -> bool:
    """More than a given or family name such as `van der Berg`."""
    return sum(word.lower() not in PARTICLES and not is_suffix(word) for word in name.split()) > 1


def is_suffix(part: str) -> bool:
    return part.lower().strip(". ") in SUFFIXES


def parts_of(name: str) -> list[str]:
    """The parts between its commas, without one such as `Jr.`."""
    first, *others = [part.strip() for part in name.split(",") if part.strip()]
    return [first, *(part for part in others if not is_suffix(part))]


def split_at_capitals(whole: str) -> Name | None:
    """`DUPONT Marie`, as French and other registers write it."""
    words = whole.split()
    family = list(takewhile(lambda word: word.isupper() or word in PARTICLES, words))
    given = words[len(family) :]
    if "," in whole or not given or not any(word.isupper() for word in family):
        return None
    return Name(" ".join(given), " ".join(family))


def in_usual_case(name: Name, family_in_capitals: bool) -> Name:
    """Recase a name that is all in one case, or a family name in capitals if the list has those."""
    whole, given = str(name), name.given.split()
    words = given + name.family.split()
    is_one_case = (whole.isupper() or whole.islower()) and len(whole) > 2
    for at, word in enumerate(words):
        if is_one_case or (family_in_capitals and at >= len(given) and is_in_capitals(word)):
            words[at] = _cased(word, inside=0 < at < len(words) - 1)
    return Name(" ".join(words[: len(given)]), " ".join(words[len(given) :]))


def is_in_capitals(word: str) -> bool:
    """`LI`, `McKAY` and `GROß`, but not initials such as `JB` or `A.`."""
    letters = word.removeprefix("Mc").replace("ß", "")
    is_short = re.fullmatch(r"(?!NG)[B-DF-HJ-NP-TV-XZ]{1,2}|(?:\w\.)*\w\.?", word)
    return letters.isupper() and not is_short and not is_suffix(word)


def _cased(word: str, inside: bool) -> str:
    # "Le" keeps its capital, as in French and Vietnamese names.
    if inside and word.lower() in PARTICLES - {"le"}:
        return word.lower()
    if word.lower() in ("ii", "iii", "iv"):
        return word.upper()
    if not re.fullmatch(r"[\w'’.-]+", word):
        return word
    return re.sub(r"^Mc(\w)", lambda match: "Mc" + match[1].upper(), word.title())
