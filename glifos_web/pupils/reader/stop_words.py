"""Words that show a row to be no pupil: titles, headings, footers, roles and statuses."""

import re

from glifos_web.pupils.reader.normalize import PUPIL, PUPILS, word_set, words_of

_STAFF = word_set("""
    teacher teachers editingteacher instructor organizer organiser host administrator admin aide
    assistant ta staff proctor observer guardian parent relative principal headteacher manager
    coordinator counselor professor professora docente organizador organizadora coorganizador
    responsavel diretor diretora coordenador coordenadora auxiliar estagiario estagiaria profesor
    profesora maestro maestra tutor tutora director directora coordinador coordinadora enseignant
    enseignante professeur organisateur organisatrice directeur directrice aesh atsem lehrer
    lehrerin lehrkraft klassenlehrer klassenlehrerin schulleiter schulleiterin schulleitung
    organisator organisatorin
""")
# Ta is a name, and the others head a list of adults without being anybody's role.
_STAFF_HEADING = (_STAFF - {"ta"}) | word_set("""
    assistants aides helpers adults volunteers instructors parents guardians tas professores
    professoras docentes auxiliares funcionarios estagiarios responsaveis profesores profesoras
    profesorado maestros maestras tutores personal enseignants professeurs adultes personnel
    lehrkrafte lehrerinnen eltern
""")
_STAFF_QUALIFIERS = word_set("teaching support class classroom student co other apoio apoyo")
_PUPIL_ROLES = PUPIL | word_set("""
    presenter guest member apresentador convidado membro representante moderador presentador
    invitado delegado delegada presentateur invite delegue deleguee referent gast klassensprecher
    klassensprecherin
""")
_LEFT = word_set("""
    tobedeleted inactive withdrawn transferred dropped transferido transferida transferencia
    remanejado remanejada remanejamento inativo inativa desistente cancelado cancelada bxtr rema
    tran baja trasladado trasladada anulada retirado retirada radie radiee sorti sortie abgemeldet
    ausgetreten left leaver exited unenrolled evadido evadida abandono
""")

# Nobody is called these, so they count in any row.
_NO_NAME = PUPILS | word_set("""
    roster attendance school academy elementary primary names signature average highest lowest
    maximum minimum median group team escola colegio chamada relacao turma secretaria
    assinatura diretoria coordenacao frequencia presenca emef emei emeb escuela instituto listado
    asistencia promedio ceip ceipso grupo equipo ecole lycee moyenne effectif groupe equipe
    gymnasium unterschrift anwesenheit gruppe
""")
_COMPOUND = re.compile(r".{4}(?:liste|schule|gruppe|ubersicht|schnitt)$|durchschnitt")
_HONORIFICS = word_set("mr mrs ms mx prof profa professor professora profesor profesora sra mme")
# A few people are called these, so they count only above the first pupil.
_TITLE = word_set("""
    class list register grade year room report export exported generated lista ano clase curso
    grado liste classe college klasse schule
""")
# Many are called these, so there they count only as a line's first word.
_TITLE_START = (_STAFF - {"ta"}) | PUPIL
_TITLE_START |= word_set("roll miss frau herr madame monsieur appel ies name nome nombre nom")
_HEADING = re.compile(
    r"(?i)(?:class|table|period|year|grade|section|row|room|set|mesa|fila|clase|classe|klasse|tisch)"
    r" (?:\d\w{0,2}|[a-z]|[ivx]+)"
)

_SUMMARY = word_set("""
    date points possible total totals count average mean sum end report list page class test absent
    boys girls data pontos possiveis media turma teste pagina meninos meninas fecha puntos posibles
    promedio clase prueba ninos ninas moyenne classe possibles garcons filles datum punkte mogliche
    summe gesamt anzahl durchschnitt mittelwert seite testteilnehmer jungen madchen
""")
# `Maior nota` is a summary, but Nota and Beste alone are given names.
_SUMMARY_PHRASE = _SUMMARY | word_set("""
    score best top overall maior menor nota geral final general maxima minima note meilleure
    plus haute basse beste schlechteste
""")
_FOOTER = word_set("""
    total printed generated exported impresso gerado emitido impreso generado imprime genere
    gedruckt erstellt
""")


def is_staff(role: str) -> bool:
    words = words_of(role)
    return not _STAFF.isdisjoint(words) and PUPIL.isdisjoint(words)


def is_pupil_role(role: str) -> bool:
    return not _PUPIL_ROLES.isdisjoint(words_of(role))


def has_left(status: str) -> bool:
    return not _LEFT.isdisjoint(words_of(status))


def is_label(text: str) -> bool:
    """A title, a footer or a teacher: no pupil, wherever it stands."""
    has_word = any(word in _NO_NAME or _COMPOUND.search(word) for word in words_of(text))
    return has_word or _starts_with(_HONORIFICS, text)


def is_heading(cell: str) -> bool:
    """`Table 2` or `Klasse 4b`."""
    return bool(_HEADING.fullmatch(cell))


def heads_staff(cell: str) -> bool:
    """`Teachers` or `Teaching assistants`, with no name beside it."""
    words = set(words_of(cell)) - _STAFF_QUALIFIERS
    return bool(words) and words <= _STAFF_HEADING


def heads_pupils(cell: str) -> bool:
    """`Students`, `Red Team` or `Table 2`, but not `Mrs Ash`."""
    return is_heading(cell) or (is_label(cell) and not _starts_with(_HONORIFICS, cell))


def is_title(text: str) -> bool:
    """Only for rows above the first pupil: some of these words are family names too."""
    if is_label(text) or _starts_with(_TITLE_START, text):
        return True
    words = words_of(text)
    return not _TITLE.isdisjoint(words[1:]) or _starts_with(_TITLE, text)


def _starts_with(known: frozenset[str], text: str) -> bool:
    """`Herr Braun` is a teacher, but `Herr, Anna` is a pupil."""
    words = words_of(text)
    return bool(words) and words[0] in known and not re.match(r"[^\W\d]+, [^\W\d]+$", text)


def is_summary(cell: str) -> bool:
    """A gradebook's row of points or averages, its test student, or a footer."""
    words = words_of(cell)
    rest = set(words) - PUPIL
    known = _SUMMARY_PHRASE if len(rest) > 1 else _SUMMARY
    return bool(rest) and (rest <= known or words[0] in _FOOTER)
