"""The words that the reader knows, in English, Portuguese, Spanish, French and German.

They are written as `words_of` gives them. The words of headers are in `headers`.
"""

import re
import unicodedata

LONGEST = 120


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def words_of(cell: str) -> list[str]:
    """In lower case, without accents, digits or words like "of"."""
    bare = without_accents(cell[:LONGEST])
    return [word for word in re.findall(r"[^\W\d_]+", bare.casefold()) if word not in _FILLERS]


def without_accents(text: str) -> str:
    return re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))


_FILLERS = word_set("""
    a s e y l d n in innen as os o of the and do da dos das de del la el du des et und der legal
    official required oficial obrigatorio em on
""")
PUPILS = word_set("""
    students pupils learners children participants attendees alunos alunas estudantes alumnos
    alumnas alumnado estudiantes participantes eleves etudiants enfants schulerinnen
""")
PUPIL = PUPILS | word_set("""
    student pupil learner scholar child participant attendee aluno aluna estudante educando discente
    crianca participante alumno alumna estudiante eleve etudiant etudiante enfant apprenant schuler
    schulerin schulers schueler schuelerin kind kindes teilnehmer sus
""")

# Roles and statuses
STAFF = word_set("""
    teacher teachers editingteacher instructor organizer organiser host administrator admin aide
    assistant ta staff proctor observer guardian parent relative principal headteacher manager
    coordinator counselor professor professora docente organizador organizadora coorganizador
    responsavel diretor diretora coordenador coordenadora auxiliar estagiario estagiaria profesor
    profesora maestro maestra tutor tutora director directora coordinador coordinadora enseignant
    enseignante professeur organisateur organisatrice directeur directrice aesh atsem lehrer
    lehrerin lehrkraft klassenlehrer klassenlehrerin schulleiter schulleiterin schulleitung
    organisator organisatorin assistants aides helpers adults volunteers instructors parents
    guardians tas professores professoras docentes auxiliares funcionarios estagiarios responsaveis
    profesores profesoras profesorado maestros maestras tutores personal enseignants professeurs
    adultes personnel lehrkrafte lehrerinnen eltern
""")
STAFF_QUALIFIERS = word_set("teaching support class classroom student co other apoio apoyo")
ENROLLED = PUPIL | word_set("""
    presenter guest member apresentador convidado membro representante moderador presentador
    invitado delegado delegada presentateur invite delegue deleguee referent gast klassensprecher
    klassensprecherin active enrolled current new ativo ativa matriculado matriculada cursando
    frequente novo nova activo activa inscrito inscrita actif inscrit inscrite aktiv
""")
GONE = word_set("""
    tobedeleted inactive withdrawn transferred dropped transferido transferida transferencia
    remanejado remanejada remanejamento inativo inativa desistente cancelado cancelada bxtr rema
    tran baja trasladado trasladada anulada retirado retirada radie radiee sorti sortie abgemeldet
    ausgetreten left leaver exited unenrolled evadido evadida abandono inactivo
    inactiva inactif inaktiv
""")

# Titles, headings and footers
NEVER_NAMES = PUPILS | word_set("""
    roster attendance school academy elementary primary names signature average highest lowest
    maximum minimum median group team escola colegio chamada relacao turma secretaria assinatura
    diretoria coordenacao frequencia presenca emef emei emeb escuela instituto listado asistencia
    promedio ceip ceipso grupo equipo ecole lycee moyenne effectif groupe equipe gymnasium
    unterschrift anwesenheit gruppe summary
""")
HONORIFICS = word_set("mr mrs ms mx prof profa professor professora profesor profesora sra mme")
# Some are names too, so they mark a title only above the first pupil.
TITLE = word_set("""
    class list register grade year room report export exported generated lista ano clase curso grado
    liste classe college klasse schule
""")
# Many are names too, so they mark a title only as its first word.
TITLE_START = (
    (STAFF - {"ta"})
    | PUPIL
    | word_set("""
    roll miss frau herr madame monsieur appel ies name nome nombre nom
""")
)
SUMMARY = word_set("""
    date points possible total totals count average mean sum end report list class test absent boys
    girls data pontos possiveis media turma teste pagina meninos meninas fecha puntos posibles
    promedio clase prueba ninos ninas moyenne classe possibles garcons filles datum punkte mogliche
    summe gesamt anzahl durchschnitt mittelwert seite testteilnehmer jungen madchen
""")
# `Maior nota` is a summary, but Nota and Beste alone are given names.
SUMMARY_PHRASE = SUMMARY | word_set("""
    score best top overall maior menor nota geral final general maxima minima note meilleure plus
    haute basse beste schlechteste
""")
FOOTER_START = word_set("""
    total printed generated exported impresso gerado emitido impreso generado imprime genere
    gedruckt erstellt
""")

# In and beside names
PARTICLES = word_set("""
    da das de del della den der di do dos du e la las le los ten ter van von y zu
""")
SUFFIXES = word_set("jr sr ii iii iv")
SEXES = word_set("f m w h x female male feminino femenino masculino")
ANSWERS = word_set("""
    yes no true false present absent late male female sim nao presente ausente masculino feminino si
    femenino oui non masculin feminin ja nein anwesend mannlich weiblich
""")
# Marks of special needs, which must not reach the projector as part of a name.
SUPPORT_CODES = word_set("IEP EAL ESL EHCP SEND ADHD AEE TDAH NEAE ULIS PCD")
# Such marks that are also names, or a namesake's number.
UNCLEAR_CODES = word_set("SEN TEA ELL NEE PEI 504")
