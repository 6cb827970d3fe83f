from hypothesis import given
from hypothesis import strategies as st

from glifos_web.game.item_choice import least_seen, sets_of_six
from glifos_web.game.items import Item


def test_of_two_items_with_one_answer_the_less_seen_plays():
    first, second = Item("2×6", "12"), Item("3×4", "12")
    items = [first, second, *(Item(word, word) for word in "ABCDE")]
    six = least_seen(items, [])
    assert (first in six, second in six) == (True, False)
    assert least_seen(items, [six])[0] == second


@given(st.lists(st.sampled_from("ABCDEFGHabc"), max_size=94))
def test_sets_of_six_hold_every_item_and_no_answer_twice(more):
    items = [Item(str(number), answer) for number, answer in enumerate([*"ABCDEF", *more])]
    sets = sets_of_six(items)
    assert {item for six in sets for item in six} == set(items)
    assert {(len(six), len({item.answer_key for item in six})) for six in sets} == {(6, 6)}
