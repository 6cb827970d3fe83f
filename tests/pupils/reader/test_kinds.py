"""Lists as schools' systems and teachers write them. Every name is invented."""

import pytest

from glifos_web.pupils.reader.faults import Fault
from tests.pupils.reader.test_reading import names, reading_of, warnings

CLASS = ["Ana Silva", "João Müller", "Zoé Lefèvre"]
PARENTS = ["Rita Costa", "Paulo Alves", "Eva Braun"]
WORDS = ["sunflower", "moonbeam", "tigerlily"]


def table(header, row="{given} {family}", footer=""):
    rows = []
    for n, (pupil, parent, word) in enumerate(zip(CLASS, PARENTS, WORDS, strict=True), start=1):
        given, family = pupil.split()
        cells = {"n": n, "given": given, "family": family, "FAMILY": family.upper()}
        cells |= {"parent": parent, "pg": parent.split()[0], "pf": parent.split()[1]}
        cells |= {"word": word, "Word": word.title(), "mail": f"p{n}@example.org"}
        rows.append(row.format(**cells))
    return "\n".join(filter(None, [header, *rows, footer]))


EXPORTS = [
    ("Last Name,Preferred First Name,Grade", "{family},{given},4"),
    ("Preferred Name,Last Name", "{given},{family}"),
    ("Legal Surname|Preferred Forename|DOB", "{family}|{given}|2017-01-0{n}"),
    ("Nom;Prénom usuel", "{family};{given}"),
    ("Family name,Other names", "{family},{given}"),
    ("Langname;Vorname", "{family};{given}"),
    ("Nome;Último sobrenome", "{given};{family}"),
    ("Student Name,Preferred Name", "{given} {family},{pg}"),
    ("Preferred First Name,First Name,Last Name", ",{given},{family}"),
    ("First Name / Nombre,Last Name / Apellido", "{given},{family}"),
    ("STUDENTLASTNAME,STUDENTFIRSTNAME", "{family},{given}"),
    ("Surname (as on passport),Given names (as on passport)", "{family},{given}"),
    ("First Name,Middle Name,Last Name", "{given},{pg},{family}"),
    ("Primer nombre;Segundo nombre;Apellidos", "{given};{pg};{family}"),
    ("Nome;Nome do meio;Sobrenome", "{given};{pg};{family}"),
    # Moodle
    ("First name,Last name,ID number,Institution,Email address", "{given},{family},{n},Oak,{mail}"),
    ("username,password,firstname,lastname,course1", "u{n},{word},{given},{family},Math"),
    ("First name / Last name,Roles,Last access to course", "{given} {family},Student,Never"),
    ("Vorname,Nachname,E-Mail-Adresse,Gruppen", "{given},{family},{mail},Rot"),
    ("Nombre,Apellido(s),Dirección de correo", "{given},{family},{mail}"),
    # Schoology and PowerSchool
    ("Unique User ID,First Name,Preferred First Name,Last Name", "{n},{given},{pg},{family}"),
    ("Student_Number\tLast_Name\tFirst_Name\tMother", "{n}\t{family}\t{given}\t{parent}"),
    ("Students.Last_Name,Students.First_Name,Home_Room", "{family},{given},Ash"),
    ("Contact First Name,Contact Last Name,Student", "{pg},{pf},{given} {family}"),
    # SIMS and Arbor
    ("Surname Forename,Reg Group,Gender", "{FAMILY} {given},4B,F"),
    ("Legal Surname,Legal Forename,Chosen Name,UPN", "{family},{given},{pg},A{n}"),
    ("Primary Guardian,Student,Reg. Form", "{parent},{given} {family},4B"),
    ("Mum's first name,Mum's surname,Child's name", "{pg},{pf},{given} {family}"),
    ("Name (parent),Name (child)", "{parent},{given} {family}"),
    # Pronote and Onde
    ("Élèves;Né(e) le;Sexe;Régime", "{FAMILY} {given};0{n}/02/2017;Féminin;Externe"),
    ("NOM;PRENOM;R1_NOM;R1_PRENOM", "{FAMILY};{given};{pf};{pg}"),
    ("Nom responsable;Prénom responsable;Nom élève;Prénom élève", "{pf};{pg};{FAMILY};{given}"),
    ("Nom de famille;Prénom 1;Prénom 2;Deuxième prénom", "{FAMILY};{given};{pg};{pg}"),
    # Untis and WebUntis
    ("name\tlongName\tforeName\tklasse.name", "{family}{given}\t{family}\t{given}\t4b"),
    ("Kurzname;Langname;Vorname;Klasse", "Sch{n};{family};{given};4b"),
    ("Name der Mutter;Name des Kindes;Vorname des Kindes", "{parent};{family};{given}"),
    ("Erziehungsberechtigte;Schüler/-in", "{parent};{family}, {given}"),
    # Séneca and Raíces
    (
        "Alumno/a,Estado Matrícula,Primer apellido Primer tutor,Nombre Primer tutor",
        '"{family}, {given}",,{pf},{pg}',
    ),
    ("Nombre del padre;Apellidos y nombre del alumno/a;Unidad", "{parent};{family}, {given};4º A"),
    # SED and diário de classe
    ("Nº de chamada;Nome do Aluno;RA;Situação do Aluno", "{n};{given} {FAMILY};10{n};Ativo"),
    ("Diário de classe\nNº;Filiação 1;Nome civil;Nome social", "{n};{parent};{given} {family};"),
    ("Encarregado de Educação;Nome completo do aluno", "{parent};{given} {family}"),
    # Google Forms and Zoom
    ("1. Last name,2. First name", "{family},{given}"),
    ("Parent,Scholar", "{parent},{given} {family}"),
    ("Timestamp,What is your name?,Favorite animal", "2026/01/0{n},{given} {family},Big {word}"),
    ("Timestamp,Your first name,Your last name", "2026/01/0{n},{given},{family}"),
    ("Carimbo de data/hora,Qual é o seu nome completo?", "0{n}/01/2026,{given} {family}"),
    ("Parent/Guardian Full Name,Student's First and Last Name", "{parent},{given} {family}"),
    ("Name (Original Name),User Email,Guest", "{given} {family},{mail},Yes"),
    (
        "Topic,Host,Minutes\nMath,Kim Ash,40\n\nName (original name),Duration",
        "{given} {family} (iPad),40",
    ),
    ("Identité de l'élève", "{given} {family}"),
    ("ID,Name", '="00{n}",="{given} {family}"'),
    # No header
    ("", "{given} {family} geb. 0{n}.03.2016"),
    ("", "{given} {family}, born 0{n}/03/2016"),
    ("", "{FAMILY} {given}"),
    ("", "{given} {FAMILY}"),
    ("", "{given} {family} {word}"),
    ("", "{given} {family},{n} de março de 2017,Yes"),
]


@pytest.mark.parametrize(("header", "row"), EXPORTS)
def test_an_export_gives_whole_names_without_a_warning(header, row):
    assert names(table(header, row)) == CLASS
    assert warnings(table(header, row)) == []


@pytest.mark.parametrize(
    "header",
    [
        "1er Apellido;2º Apellido;Nombre",
        "1er Apellido;2do Apellido;Nombre",
        "APELLIDO1;APELLIDO2;NOMBRE",
        "Apellido paterno;Apellido materno;Nombre(s)",
        "Primer apellido del alumno;Segundo apellido del alumno;Nombre del alumno",
        "First surname;Second surname;Given name",
        "Sobrenome 1;Sobrenome 2;Primeiro nome",
    ],
)
def test_two_family_names(header):
    assert names(table(header, "{family};Gil;{given}")) == [f"{name} Gil" for name in CLASS]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Nom;Nom d'usage;Prénom\nRUIZ;;Ana\nVIDAL;PAZ;Léo", ["Ana Ruiz", "Léo Vidal"]),
        ("Nombre\nGIL/PAZ*ANA SOFIA\nCRUZ/*JUAN", ["Ana Sofia Gil Paz", "Juan Cruz"]),
        ("Anna Born 01.03.2016\nLeo Ash 02.03.2016", ["Anna Born", "Leo Ash"]),
        ("First name,Last initial\nAna,S\nLeo,V", ["Ana S", "Leo V"]),
        ("Last,First\nNG,Bo\nMcKAY,Leo\nGROß,Jo", ["Bo Ng", "Leo McKay", "Jo Groß"]),
        ("Ana JB\nLeo King III\nZoë DeWitt", ["Ana JB", "Leo King III", "Zoë DeWitt"]),
        ("Name,Role\nAna,Attendee\nLeo,Presenter\nZoë,Attendee", ["Ana", "Leo", "Zoë"]),
        ("Name,Mark\nAna Ruiz,9\nLeo Vidal,8\nZoë Ash,", ["Ana Ruiz", "Leo Vidal", "Zoë Ash"]),
    ],
)
def test_names_keep_what_belongs_to_them(text, found):
    assert names(text) == found


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Surname,Called in lessons", "{family},{given}"),
        ("Name,Other names", "{family},{given}"),
        ("Cognome;Nome", "{family};{given}"),
        ("Vorname;Achternaam", "{given};{family}"),
        ("First name,Last name,First name,Last name", "{pg},{pf},{given},{family}"),
    ],
)
def test_half_a_name_beside_other_names_is_asked_about(header, row):
    assert reading_of(table(header, row)).refusal.fault is Fault.WHICH_COLUMN


@pytest.mark.parametrize(
    "header", ["Parent name", "Nome da mãe", "Guardian full name", "Guardian,Role"]
)
def test_parents_are_never_taken(header):
    row = "{parent}" + ",Carer" * header.count(",")
    assert reading_of(table(header, row)).refusal.fault is Fault.NO_NAMES
    both = table(f"Student,{header}", "{given} {family},{parent}")
    assert reading_of(both, columns=(2,)).refusal.fault is Fault.NO_SUCH_COLUMN


@pytest.mark.parametrize(
    "title",
    [
        "Anwesenheitsliste",
        "Teilnehmerliste",
        "Roll call",
        "CEIP Miguel de Cervantes\n",
        "IES Río Verde",
        "Gesamtschule Nord",
        "Frau Braun",
        "Nome de guerra",
    ],
)
def test_a_title_is_left_out_and_reported(title):
    assert (names(table(title)), warnings(table(title))) == (CLASS, [Fault.LEFT_OUT])


@pytest.mark.parametrize(
    ("header", "row", "footer"),
    [
        ("", "{given} {family}", "3 students"),
        ("", "{given} {family}", "Mrs Ash"),
        ("", "{given} {family}", "Kim Ash - teacher"),
        ("Name;Note", "{given} {family};2", "Klassendurchschnitt;2"),
        ("Nome;Nota", "{given} {family};7", "Maior nota;9\nMédia geral;7"),
        ("Name,Score", "{given} {family},7", "Highest score,9"),
        ("Nº;Nome", "{n};{given} {family}", ";Secretaria Escolar"),
        ("Nº;Nome", "{n};{given} {family}", ";Carla Dias"),
        ("Nome;Cargo", "{given} {family};", "Carla Dias;Diretora"),
        ("Nome;Cargo", "{given} {family};Aluno", "Carla Dias;Merendeira"),
        ("Nome;Situação", "{given} {family};Ativo", "Rui Paz;Transferido"),
    ],
)
def test_footers_staff_and_leavers_are_left_out(header, row, footer):
    assert names(table(header, row, footer)) == CLASS


@pytest.mark.parametrize("heading", ["Group B", "Table 2", "Red Team", "Turma B", "Klasse 4b"])
def test_a_heading_in_mid_list_is_left_out_and_reported(heading):
    text = table("", footer=f"{heading}\nRui Paz")
    assert (names(text), warnings(text)) == ([*CLASS, "Rui Paz"], [Fault.LEFT_OUT])


@pytest.mark.parametrize(
    "pupil",
    ["Minh Ta", "Ta Minh", "Anna Herr", "Julia Child", "Max Lehrer", "Luc Parent", "Eva Born"],
)
@pytest.mark.parametrize("rest", ["", ",F", " (new to the school)"])
def test_a_first_pupil_named_like_a_title_is_kept(pupil, rest):
    text = table(pupil + rest, "{given} {family}" + rest)
    assert (names(text), warnings(text)) == ([pupil, *CLASS], [])


def test_a_name_that_misses_its_column_is_reported():
    assert warnings(table("", "{n}.\t{given} {family}", "Rui Paz")) == [Fault.LEFT_OUT]


def test_a_family_name_before_a_comma_is_no_title():
    assert names(table("Herr, Anna", "{family}, {given}")) == ["Anna Herr", *CLASS]


@pytest.mark.parametrize("gaps", range(16))
def test_empty_lines_anywhere_lose_nobody(gaps):
    pupils = ["Prince", *CLASS, "Rui Paz"]
    lines = [name + "\n" * (gaps >> at & 1) for at, name in enumerate(pupils)]
    assert names("\n".join(lines)) == pupils


@pytest.mark.parametrize("text", [table("Busy Bees\n"), table("Otters"), table("", footer="\nA Z")])
def test_a_line_that_stands_out_is_kept_with_a_warning(text):
    assert (len(names(text)), warnings(text)) == (4, [Fault.ODD_ROW])


@pytest.mark.parametrize(
    "rest",
    [
        "{mail},{Word}",
        "{word}",
        "{word},{word}{n}",
        "Blue{Word}",
        "{Word}!",
        "{n} de março de 2017",
        "March {n}",
        "Monday {n} March 2017",
    ],
)
def test_passwords_addresses_and_dates_are_not_offered(rest):
    text = table("", "{given} {family}," + rest)
    assert reading_of(text).columns == [(1, "", "Ana Silva")]
    assert names(text) == CLASS


@pytest.mark.parametrize(
    ("row", "examples"),
    [
        ("{given} {family},{Word}", ["Ana Silva", ""]),
        ("{given},{family},{Word}", ["Ana", "Silva", ""]),
        ("{given},{mail},{Word}", ["Ana", ""]),
    ],
)
def test_a_word_that_may_be_a_password_is_not_shown(row, examples):
    assert [column.example for column in reading_of(table("", row)).columns] == examples


@pytest.mark.parametrize(
    "header",
    [
        *("Student_Number", "Student No", "Student #", "ID number", "Admission Number", "SSID"),
        *("Local ID", "Username", "Nº Matrícula", "Código do aluno", "DNI", "Schülernummer"),
        *("N° élève", "Identifiant"),
    ],
)
def test_a_row_for_each_course_gives_a_pupil_once_and_keeps_a_namesake(header):
    rows = "7;Ana Silva;Math\n7;Ana Silva;Art\n8;Ana Silva;Art\n9;Leo Ash;Art"
    assert names(f"{header};Name;Course\n{rows}") == ["Ana Silva", "Ana Silva", "Leo Ash"]


@pytest.mark.parametrize("header", ["Class ID", "Room number", "Group No", "No"])
def test_a_number_that_pupils_share_makes_no_namesakes_one(header):
    assert names(f"{header};Name\n7;Ana Silva\n7;Ana Silva") == ["Ana Silva"] * 2


@pytest.mark.parametrize("status", ["Left", "Leaver", "Unenrolled", "Evadido", "Abandono"])
def test_a_pupil_who_has_gone_is_left_out_with_a_warning(status):
    text = f"Name,Status\nAna Silva,Enrolled\nLeo Ash,{status}"
    assert (names(text), warnings(text)) == (["Ana Silva"], [Fault.LEFT_OUT])


def test_names_along_the_top_are_not_misread_in_silence():
    text = "Name,Maya Okafor,Liam Park,Zoe Berg\nQuiz 1,8,7,9\nQuiz 2,5,6,7"
    assert warnings(text) == [Fault.GUESSED_COLUMN]


@pytest.mark.parametrize("header", ["", "Name;Kind of thing", "Nome;Obs"])
@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("Student", "Teaching assistant"),
        ("Aluno", "Merendeira"),
        ("Ativo", "Reclassificado"),
        ("Active", "Not active"),
        ("", "Transferido em 03/04/2026"),
    ],
)
def test_roles_and_statuses_are_known_by_their_values(header, usual, other):
    text = table(header, "{given} {family};" + usual, f"Rui Paz;{other}")
    assert names(text) == CLASS
    assert [str(entry.name) for entry in reading_of(text).entries if entry.left_out] == ["Rui Paz"]


@pytest.mark.parametrize(
    "values", [("Parent", "Guardian", "Parent"), ("Right", "Left", "Right"), ("Tran", "Le", "Vo")]
)
def test_such_words_in_another_kind_of_column_leave_nobody_out(values):
    rows = [f"{name};{value}" for name, value in zip(CLASS, values, strict=True)]
    assert names("\n".join(["Name;Other", *rows])) == CLASS
