import pytest
from hypothesis import given
from hypothesis import strategies as st

from glifos_web.decks import lines

PAIRS = {
    "river": ("river", "river"),
    "👩‍🚀": ("👩‍🚀", "👩‍🚀"),
    "7×8 = 56": ("7×8", "56"),
    "pa\u0303o=bread": ("pão", "bread"),
    "\ufeff pão\xa0=\xa0bread ": ("pão", "bread"),
    "3+?=10 = 7": ("3+?=10", "7"),
    "x + 2 = 5 = 3": ("x + 2 = 5", "3"),
    "=1+1 = <b>": ("=1+1", "<b>"),
    "pão\tbread\t\t": ("pão", "bread"),
    '"pão"\t"bread"': ("pão", "bread"),
    "2x = 6\tx = 3": ("2x = 6", "x = 3"),
    "river\t": ("river", "river"),
    "\triver": ("river", "river"),
    "نهر = 河": ("نهر", "河"),
}


@pytest.mark.parametrize("line", PAIRS)
def test_a_line_gives_a_card_and_its_answer(line):
    [found] = lines.parse(line)
    assert (found.item[:2], found.fault) == (PAIRS[line], None)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("= 56", "on the left, is empty"),
        ("\u200b = 56", "on the left, is empty"),
        ("7×8 =", "on the right, is empty"),
        ("leite\t", "on the right, is empty"),
        ("a\tb\tc", "more than two columns"),
        ("a" * 41, "41 characters"),
        ("a = " + "b" * 41, "41 characters"),
        ("pão = loaf", "on line 1"),
    ],
)
def test_a_fault_is_named_at_its_line(line, cause):
    first, bad = lines.parse(f"pão\tbread\r\n\r\n{line}")
    assert (first.fault, bad.number) == (None, 3)
    assert cause in bad.fault


def test_a_hundred_cards_of_forty_characters_are_the_most():
    found = lines.parse("\n".join(f"{number:040}" for number in range(5000)))
    assert [line.number for line in found if line.fault] == [101]


def test_answers_that_differ_only_in_case_count_once():
    assert "This one has 5" in lines.shortage(lines.parse("a\nb\nc\nd\ne\nf = A"))
    assert lines.shortage(lines.parse("a\nb\nc\nd\ne\nf")) is None


def test_pairs_with_another_separator_are_pointed_out():
    typed = ["pão;bread\novo, egg", "1,5\n2,5", "Lima, Peru\nriver"]
    assert [lines.may_be_pairs(lines.parse(text)) for text in typed] == [True, False, False]


@given(st.text("ab= \t\n", max_size=30))
def test_a_saved_deck_reads_back_the_same_in_the_editor(typed):
    items = [line.item for line in lines.parse(typed) if not line.fault]
    assert [line.item for line in lines.parse(lines.as_text(items))] == items
