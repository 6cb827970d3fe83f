"""Lists with more in a line than one name. Every name is invented."""

import pytest

from glifos_web.pupils.reader import Name
from glifos_web.pupils.reader.faults import Fault
from tests.pupils.reader.test_reading import names, reading_of, warnings

CLASS = ["Maya Okafor", "Liam Smith", "Noor Khan", "Zoe Li"]
SPANISH = "García López, María José\nPérez Ruiz, Juan\nde la Fuente Gil, Ana Lucía"


def lines(*tails, header=""):
    """The class, with these tails after its first names."""
    padded = [*tails, *[""] * len(CLASS)]
    return header + "\n".join(name + tail for name, tail in zip(CLASS, padded, strict=False))


@pytest.mark.parametrize("header", ["", "Name\n"])
@pytest.mark.parametrize(
    "tails",
    [
        (", peanut allergy", "", ", asthma"),
        (", peanut allergy", ", needs EpiPen", ", asthma", ", nuts, eggs"),
        (", Grade 4", ", Grade 5", ", Grade 3", ", Room 4B"),
        ("", " (new, shy), asthma"),
        ("", "", "", ", Group B"),
        (" 3 May 2015", " May 3, 2015", " Sept. 21st 2015", " 12-Mar-15"),
        (" March 1, 2015", " May 3, 2015", " June 9, 2015", " Dec 12, 2014"),
        (" F 01/02/2015 4B", " M 03/04/2015 4B", " F 05/06/2015 4B", " F 07/08/2015"),
    ],
)
def test_what_is_plainly_no_name_is_dropped(header, tails):
    text = lines(*tails, header=header)
    assert (names(text), warnings(text)) == (CLASS, [])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (lines("", "", ", Ben Hill"), "3"),
        (lines(", Asthma", "", ", Diabetes"), "1, 3"),
        (lines("", ", Bus 12"), "2"),
        (lines(", peanut allergy", "", ", asthma").upper(), "1, 3"),
        (lines(", peanut allergy", "", ", asthma").lower(), "1, 3"),
        (lines(", Ada Okafor", ", Bob Smith", ", Sara Khan", ", Wen Zhou"), "1, 2, 3, 4"),
        ("Okafor, Maya\nSmith, Liam, Asthma\nKhan, Noor\nLi, Zoe", "2"),
    ],
)
def test_an_unclear_tail_is_dropped_and_reported(text, rows):
    assert names(text) == CLASS
    found = [(warning.fault, warning.values) for warning in reading_of(text).warnings]
    assert found == [(Fault.TEXT_LEFT_OUT, {"rows": rows})]


def test_a_note_after_a_given_name_is_dropped_and_reported():
    text = "Maya, asthma\nLiam\nNoor, Diabetes\nZoe"
    assert (names(text), warnings(text)) == (["Maya", "Liam", "Noor", "Zoe"], [Fault.TEXT_LEFT_OUT])


@pytest.mark.parametrize(
    "text",
    [
        "Maya Okafor, Liam Smith\nNoor Khan, Zoe Li\nBen Hill, Ava Stone",
        lines(", Asthma", ", Diabetes", ", Epilepsy"),
    ],
)
def test_commas_that_could_be_read_both_ways_are_reported(text):
    assert warnings(text) == [Fault.UNCLEAR_COMMA]


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
@pytest.mark.parametrize("header", ["", "Alumno/a\n", "Apellidos y nombre\n"])
def test_two_family_names_before_a_comma(header, case):
    text = case(header + SPANISH)
    assert reading_of(text).names[:2] == [
        Name("María José", "García López"),
        Name("Juan", "Pérez Ruiz"),
    ]
    assert (len(names(text)), warnings(text)) == (3, [])


def test_a_header_settles_the_comma():
    text = "Apellidos y nombre\nGarcía López, María José\nPérez Ruiz, Juan Luis"
    assert (names(text)[1], warnings(text)) == ("Juan Luis Pérez Ruiz", [])


@pytest.mark.parametrize(
    "text",
    [
        "Maya Okafor\nLiam Smith\nKhan, Noor\nZoe Li",
        '"Okafor, Maya" <m@x.org>; "Smith, Liam" <l@x.org>; Noor Khan <n@x.org>; Li, Zoe <z@x.org>',
        "\"Okafor, Maya\" <m@x.org>, 'Liam Smith' <l@x.org>, Noor Khan <n@x.org>, Zoe Li <z@x.org>",
        "Maya Okafor, Liam Smith, Noor Khan and Zoe Li",
        "Maya Okafor, Liam Smith, Noor Khan, and Zoe Li",
        "Maya Okafor; Liam Smith; Noor Khan y Zoe Li",
        "Last Name,First Name\nOkafor,Maya\nWeber_PreviewUser,Ann\nSmith,Liam\nKhan,Noor\nLi,Zoe",
        "ID  Name          Grade\n11  Okafor, Maya  4\n12  Smith, Liam   4\n"
        "13  Khan, Noor    4\n14  Li, Zoe       4",
        "11  Okafor, Maya  4\n12  Smith, Liam   4\n13  Khan, Noor    4\n14  Li, Zoe       4",
    ],
)
def test_other_programs_ways(text):
    assert (names(text), warnings(text)) == (CLASS, [])


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Maya, Liam, Ben and Ava", ["Maya", "Liam", "Ben", "Ava"]),
        ("Bia, Caio e Davi", ["Bia", "Caio", "Davi"]),
        ("Maya Okafor, peanut allergy", ["Maya Okafor"]),
        ("Caio e Davi", ["Caio", "Davi"]),
        ("Ana Paz, Bia Gil, Rui Costa e Silva", ["Ana Paz", "Bia Gil", "Rui Costa e Silva"]),
        ("Anna May 3 May 2015\nEva June 01/02/2015", ["Anna May", "Eva June"]),
        ("Anna May 1\nAnna May 2", ["Anna May 1", "Anna May 2"]),
        ("Maya F\nLiam M\nNoor F", ["Maya F", "Liam M", "Noor F"]),
        (
            "Ruiz Sol, Leo\nGil Paz, Ana 2\nVidal, Eva",
            ["Leo Ruiz Sol", "Ana 2 Gil Paz", "Eva Vidal"],
        ),
    ],
)
def test_where_a_name_ends(text, found):
    assert names(text) == found


@pytest.mark.parametrize(
    "text",
    [
        lines(header="Name\n") + "\n\nTeaching assistants\nAnn Weber",
        lines() + "\nProfessores:\nMrs Ash\nAnn Weber\nRui Paz",
        (lines() + "\nStaff\nAnn Weber\nRui Paz").replace("\n", "\n\n"),
        lines() + "\nAnn Weber, teacher",
        lines(header="Teachers\nAnn Weber\nRui Paz\n\n"),
        lines(header="Teachers\nAnn Weber\nRui Paz\nGroup A\n"),
        lines(header="Teacher\nAnn Weber\n"),
    ],
)
def test_staff_under_their_own_heading_are_left_out_and_reported(text):
    assert (names(text), warnings(text)) == (CLASS, [Fault.LEFT_OUT])


@pytest.mark.parametrize(
    ("text", "column", "found"),
    [
        ("No,Name,No,Name\n1,Liam Smith,3,Maya Okafor\n2,Ben Hill,4,Zoe Li", 4, "Zoe Li"),
        ("No,Name,No,Name\n1,Liam,3,Maya\n2,Ben,4,Zoe", 4, "Zoe"),
        ("Boys,Girls\nLiam Smith,Maya Okafor\nBen Hill,Zoe Li", 2, "Zoe Li"),
        ("Boys,Girls\nLiam,Maya\nBen,Zoe", 2, "Zoe"),
        ("Liam Smith   Maya Okafor\nBen Hill     Zoe Li", 2, "Zoe Li"),
    ],
)
def test_lists_side_by_side_are_taken_one_at_a_time(text, column, found):
    assert reading_of(text).refusal.fault is Fault.SIDE_BY_SIDE
    assert names(text, columns=(column,))[1:] == [found]


@pytest.mark.parametrize(
    "text",
    [
        "1) Maya Okafor, 2) Liam Smith,\n3) Noor Khan, 4) Zoe Li",
        "Class list\nMaya Okafor, Liam Smith, Noor Khan & Zoe Li.",
        "Table 1: Maya Okafor, Liam Smith, Noor Khan\nTable 2: Zoe Li",
        "1- Maya Okafor 2- Liam Smith 3- Noor Khan 4- Zoe Li",
        "• Maya Okafor • Liam Smith • Noor Khan • Zoe Li",
        "Students\nName\nMaya Okafor\nLiam Smith\nNoor Khan\nZoe Li",
        "Maya Okafor; Liam Smith;\nNoor Khan; Zoe Li",
        "Maya Okafor, Liam Smith, Noor Khan,\nZoe Li",
        "1 Maya Okafor Active\n2 Liam Smith Active\n3 Al Roy Left\n4 Noor Khan\n5 Zoe Li Active",
    ],
)
def test_running_text(text):
    assert names(text) == CLASS


@pytest.mark.parametrize("header", ["", "Name\n"])
@pytest.mark.parametrize("pupil", ["Page", "Page Turner", "Minh Anh Tran", "Ana Baja", "Ta"])
def test_a_pupil_named_like_a_footer_or_status_is_kept(header, pupil):
    assert names(lines(header=header) + f"\n{pupil}") == [*CLASS, pupil]


@pytest.mark.parametrize(
    ("line", "name", "notes", "doubt"),
    [
        ("Ben Hall IEP", "Ben Hall", ["IEP"], Fault.TEXT_LEFT_OUT),
        ("Ben Hall SEN", "Ben Hall SEN", [], Fault.ODD_WORD),
        ("BEN HALL SEN", "Ben Hall Sen", [], Fault.ODD_WORD),
        ("JOÃO SILVA TEA", "João Silva Tea", [], Fault.ODD_WORD),
        ("Ben Hall 504", "Ben Hall 504", [], Fault.ODD_WORD),
        ("RUI LIMA PCD", "Rui Lima", ["PCD"], Fault.TEXT_LEFT_OUT),
        ("Liam (Billy)", "Liam", ["Billy"], Fault.TEXT_LEFT_OUT),
        ("Ben Hall - Ava Stone", "Ben Hall", ["Ava Stone"], Fault.TEXT_LEFT_OUT),
        ("Ben Hall\tAva Stone", "Ben Hall", ["Ava Stone"], Fault.TEXT_LEFT_OUT),
        ("Ben Hall 27 Marcus Junge", "Ben Hall", ["Marcus Junge"], Fault.TEXT_LEFT_OUT),
        ("Ben Hall (May)", "Ben Hall", ["May"], Fault.TEXT_LEFT_OUT),
        ("Ben Hall Ava Stone", "Ben Hall Ava Stone", [], Fault.ODD_ROW),
        ("Ben and Ava", "Ben and Ava", [], Fault.ODD_WORD),
        ("Female", "Female", [], Fault.ODD_WORD),
    ],
)
def test_nothing_that_could_be_a_name_is_dropped_or_joined_in_silence(line, name, notes, doubt):
    reading = reading_of(f"{lines()}\n{line}")
    last = reading.entries[-1]
    assert (str(last.name), last.notes) == (name, notes)
    assert [(w.fault, w.values) for w in reading.warnings] == [(doubt, {"rows": "5"})]
