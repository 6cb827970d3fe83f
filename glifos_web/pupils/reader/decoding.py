"""From bytes to text, when nothing says what the encoding is."""

import codecs
import re
import unicodedata
from contextlib import suppress

from glifos_web.pupils.reader.faults import BadList, Fault

# UTF-32 first: its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WESTERN_LETTERS = "áàâãäåæçéèêëíìîïñóòôõöøœúùûüÿß"
# Excel's plain, Macintosh and MS-DOS CSV. The earlier wins a tie.
_WESTERN = ("cp1252", "mac_roman", "cp850", "iso8859_15")
# Central Europe, Turkey and the Baltic, with the alphabets that each was made for.
_EASTERN = {
    "cp1250": ("áäčďéěíĺľňóôŕřšťúůýž", "ąćęłńóśźż", "áéíóöőúüű", "čćđšž", "ăâîşţ"),
    "cp1254": ("âçğıîöşûü",),
    "cp1257": ("ąčęėįšųūž", "āčēģīķļņšūž"),
}
_ALPHABETS = dict.fromkeys(_WESTERN, (_WESTERN_LETTERS, "áæðéíóöúýþ")) | _EASTERN
# Western letters where Western names don't have them: Czech `Ondřej` misread is `Ondøej`.
_MISPLACED = re.compile(
    r"(?i)[aeiou]ø|ø[áí]|è[aeiou]|ç[lnrs]|æ\b|ì\w|õ[^e\W]|ã[^aeinosz\W]|\bª\w|[tn]ë\b"
)
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5"]
_USUAL_SIGNS = "ºª°–—’\u2018“”•\xb4«»€\xa0"
_MISREAD = 4
_SAMPLE = 20_000
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]|\A\s*(%PDF|\{\\rtf|[\[{]\s*[\"{])")


def decode(data: bytes) -> tuple[str, BadList | None]:
    """The text, and a warning if its encoding is a guess."""
    try:
        text, guess = _decode(data)
    except UnicodeDecodeError as error:
        raise BadList(Fault.UNKNOWN_ENCODING) from error
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    if _NOT_TEXT.search(text):
        raise BadList(Fault.NOT_A_LIST)
    return text, BadList(Fault.GUESSED_ENCODING, encoding=guess) if guess else None


def _decode(data: bytes) -> tuple[str, str | None]:
    if encoding := _wide_encoding(data):
        return data.decode(encoding), None
    data = data.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError):
        return data.decode(), None
    if _NOT_TEXT.search(data[:_SAMPLE].decode("latin-1")):
        raise BadList(Fault.NOT_A_LIST)
    # Line by line, because a list that was put together from two files can mix encodings.
    lines = data.splitlines(keepends=True)
    legacy = b"".join(line for line in lines if not _is_utf8(line))[:_SAMPLE]
    if encoding := _latin_encoding(legacy):
        text = "".join(line.decode("utf-8" if _is_utf8(line) else encoding) for line in lines)
        is_plain = encoding == _WESTERN[0] and _is_western(legacy.decode(encoding))
        return text, None if is_plain else encoding
    encoding = _other_encoding(data)
    return data.decode(encoding), encoding


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero that goes with each Latin letter.
    start = data[:200]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 and min(even, odd) < len(start) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _is_utf8(line: bytes) -> bool:
    return line.decode(errors="ignore").encode() == line


def _latin_encoding(data: bytes) -> str | None:
    """The code page that gives the fewest odd letters. Libraries expect prose, not a few names."""
    oddness = {encoding: _oddness(data, encoding) for encoding in _ALPHABETS}
    best = min(oddness, key=oddness.__getitem__)
    return best if oddness[best] <= 2 * sum(byte > 127 for byte in data) else None


def _is_western(text: str) -> bool:
    return not _foreign_letters(text, _WESTERN_LETTERS) and not _MISPLACED.search(text)


def _oddness(data: bytes, encoding: str) -> int:
    text = data.decode(encoding, "replace")
    trios = zip(" " + text, text, text[1:] + " ", strict=False)
    misread = sum(_oddness_between(*trio) for trio in trios if not trio[1].isascii())
    foreign = min(_foreign_letters(text, alphabet) for alphabet in _ALPHABETS[encoding])
    # Eastern code pages start with a penalty of one, so that one odd letter keeps Windows-1252.
    return misread + foreign + (1 if encoding in _EASTERN else len(_MISPLACED.findall(text)))


def _foreign_letters(text: str, alphabet: str) -> int:
    letters = (sign for sign in text.lower() if sign.isalpha() and not sign.isascii())
    return sum(letter not in alphabet + _USUAL_SIGNS for letter in letters)


def _oddness_between(before: str, letter: str, after: str) -> int:
    if letter in _USUAL_SIGNS:
        inside_word = before.isalpha() and after.isalpha() and letter not in "’\xb4\xa0"
        ends_word = before.islower() and letter in "\u2018“•«–—"
        return _MISREAD if inside_word or ends_word else 0
    if not unicodedata.name(letter, "").startswith("LATIN"):
        return _MISREAD
    odd_case = before.islower() if letter.isupper() else after.isupper() and letter != "ß"
    if odd_case or not (before.isascii() or after.isascii()):
        return _MISREAD
    return letter.islower() and not before.isalpha()


def _other_encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    if match := from_bytes(data, cp_isolation=_OTHER_SCRIPTS).best():
        return match.encoding
    raise BadList(Fault.UNKNOWN_ENCODING)
