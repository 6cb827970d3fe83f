"""The order in which a person would list names."""

import re
import unicodedata

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})  # noqa: RUF001
_NUMBERS_AND_WORDS = re.compile(r"(\d+)|([^\W\d_]+)")

SortKey = tuple[list[tuple[int, int, str]], str]


def sort_key(name: str) -> SortKey:
    """Águias before Zebras, and Turma 2 before Turma 10. Case and accents only break ties.

    Names are sorted here and not in SQL, where SQLite and PostgreSQL would each differ.
    """
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS)
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    parts = [
        (0, int(number), "") if number else (1, 0, word)
        for number, word in _NUMBERS_AND_WORDS.findall(plain)
    ]
    return parts, name
