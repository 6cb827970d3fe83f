"""Pupils' names as the class sees them: as short as still tells them apart."""

from collections import Counter
from collections.abc import Sequence

from glifos_web.pupils.reader import Name
from glifos_web.pupils.reader.vocabulary import PARTICLES


def namesake_numbers(names: Sequence[Name]) -> list[int | None]:
    """1, 2 and so on for pupils whose whole name is the same, and None for the others."""
    keys = [name.key for name in names]
    counts = Counter(keys)
    return [keys[: at + 1].count(key) if counts[key] > 1 else None for at, key in enumerate(keys)]


def short_names(names: Sequence[Name]) -> list[str]:
    """Given names, each with as little of the family name as tells it from the others."""
    forms = [_forms(name) for name in names]
    shared = Counter(form for own in forms for form in {form.casefold() for form in own})
    return [
        f"{own[:2][-1]} ({number})"
        if number
        else next((form for form in own if shared[form.casefold()] == 1), str(name))
        for name, own, number in zip(names, forms, namesake_numbers(names), strict=True)
    ]


def _forms(name: Name) -> list[str]:
    """Ana, Ana S., Ana S. B., Ana Si., Ana Sil. and so on."""
    words = [word.strip('()[]"“”') for word in name.family.split()]
    words = [word for word in words if word and word not in PARTICLES] or list(filter(None, words))
    if not words:
        return [name.given]
    initials = [" ".join(f"{word[0]}." for word in words[:n]) for n in range(1, len(words) + 1)]
    starts = [f"{words[0][:n]}." for n in range(2, min(len(words[0]), 4))]
    return [name.given, *(f"{name.given} {end}" for end in [*initials, *starts, name.family])]
