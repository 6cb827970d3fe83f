"""Which six of a deck's items play together."""

from collections import Counter
from collections.abc import Iterable, Sequence

from glifos_web.game.items import ITEMS_IN_A_ROUND, Item


def least_seen(items: Sequence[Item], earlier: Iterable[Sequence[Item]]) -> list[Item]:
    """Six with different answers, those in the fewest `earlier` rounds first, then in order.

    An item stays the same one when its picture changes.
    """
    seen = Counter((item.text, item.answer) for six in earlier for item in six)
    by_answer: dict[str, Item] = {}
    for item in sorted(items, key=lambda item: seen[item.text, item.answer]):
        by_answer.setdefault(item.answer_key, item)
    return list(by_answer.values())[:ITEMS_IN_A_ROUND]


def sets_of_six(items: Sequence[Item]) -> list[list[Item]]:
    """As many as it takes for each item to be in one."""
    sets: list[list[Item]] = []
    left = {(item.text, item.answer) for item in items}
    while left:
        sets.append(least_seen(items, sets))
        left -= {(item.text, item.answer) for item in sets[-1]}
    return sets
