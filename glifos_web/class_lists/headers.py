"""What headers, titles and roles mean, in English, Portuguese, Spanish, French and German."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache


class Holds(Enum):
    WHOLE = auto()
    FAMILY_FIRST = auto()
    NAME = auto()
    """A whole name, unless another column has a part: `Nom` beside `Prénom`."""
    GIVEN = auto()
    FAMILY = auto()
    SECOND_FAMILY = auto()
    ROLE = auto()
    ID = auto()
    PRIVATE = auto()
    OTHER = auto()
    UNKNOWN = auto()


NAME_KINDS = frozenset(
    {Holds.WHOLE, Holds.FAMILY_FIRST, Holds.NAME, Holds.GIVEN, Holds.FAMILY, Holds.SECOND_FAMILY}
)


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_FILLERS = _set("""
    a s e y l d n in innen as os o of the and do da dos das de del la el du des et und der
    legal official required oficial obrigatorio
""")
_PUPIL = _set("""
    student students pupil pupils learner learners child children participant participants attendee
    aluno alunos aluna alunas estudante estudantes educando discente crianca participante
    alumno alumnos alumna alumnas alumnado estudiante estudiantes participantes
    eleve eleves etudiant etudiante etudiants enfant apprenant
    schuler schulerin schulers schulerinnen schueler schuelerin kind kindes teilnehmer sus
""")
# Without spaces, fillers and the words for "pupil".
_HEADERS = {
    Holds.WHOLE: _set("""
        fullname displayname studentname pupilname firstlast firstlastname firstnamelastname
        namesurname nomecompleto nomesobrenome nomealuno nombrecompleto nombreapellido
        nombreapellidos nombresapellidos nomcomplet prenomnom vollstandigername vollername
        schulername schuelername anzeigename vornamename vornamenachname vornachname
    """),
    Holds.FAMILY_FIRST: _set("""
        lastfirst lastfirstname lastnamefirstname namelastfirst sortablename surnameforename
        surnamefirstname surnamename sobrenomenome apellidonombre apellidosnombre apellidosnombres
        nomprenom nomprenoms nomsprenoms namevorname nachnamevorname
    """),
    Holds.NAME: _set("name names nome nomes nombre nombres nom noms namen"),
    Holds.GIVEN: _set("""
        first firstname firstnames fname given givenname givennames forename forenames christianname
        primeironome nomeproprio prenome nombrepila primernombre prenom prenoms vorname vornamen
        rufname namefirst
    """),
    Holds.FAMILY: _set("""
        last lastname lname surname surnames familyname sobrenome sobrenomes ultimonome apelido
        apelidos nomefamilia apellido apellidos primerapellido apellidopaterno erapellido
        nomfamille nachname familienname zuname namelast nomusage nomnaissance
    """),
    Holds.SECOND_FAMILY: _set("segundoapellido apellidomaterno"),
    Holds.ROLE: _set("""
        role roles type usertype papel funcao perfil tipo cargo rol funcion fonction profil rolle
        funktion
    """),
    Holds.ID: _set("id sourcedid userid sisuserid matricula ra nia ine matricule"),
}
_PRIVATE = _set("""
    mail email emailaddress correo courriel password passwords passcode pass pwd pw pin senha passe
    contrasena clave mdp passwort kennwort birth birthday birthdate born dob nascimento nasc
    nacimiento naissance geburtsdatum geburtstag geboren login username usuario utilizador
    utilisateur identifiant benutzername address endereco morada direccion adresse anschrift phone
    telefone telefono telephone telefon
""")
_OTHER = _set("""
    no nr num number numero nummer id class turma clase classe klasse grade year group grupo groupe
    section curso serie gender sex sexo genero sexe geschlecht age idade edad alter date data fecha
    datum status situacao estado statut score nota note notes teacher professor professora profesor
    enseignant lehrer lehrkraft parent guardian mother father responsavel mae pai madre padre tutor
    mere pere responsable mutter vater school escola escuela ecole schule middle city cidade ciudad
    ville ort
""")
_STAFF = _set("""
    teacher teachers editingteacher instructor organizer organiser host administrator admin aide
    assistant ta staff proctor observer guardian parent relative professor professora docente
    organizador organizadora coorganizador responsavel profesor profesora maestro maestra tutor
    enseignant enseignante professeur organisateur organisatrice lehrer lehrerin lehrkraft
    organisator organisatorin
""")
_TITLE = (
    _STAFF
    | _PUPIL
    | _set("""
    class list roster register attendance school academy elementary primary grade year room group
    report export exported generated names mr mrs ms miss lista turma chamada escola colegio ano
    relacao prof listado clase curso grado grupo escuela liste classe ecole college appel mme
    klasse klassenliste namensliste schulerliste schule grundschule gymnasium frau herr
""")
)
_SUMMARY = _set("""
    date points possible total totals count average mean sum end report list page class test
    boys girls data pontos possiveis media turma teste pagina meninos meninas fecha puntos posibles
    promedio clase prueba moyenne classe possibles garcons filles datum punkte mogliche summe gesamt
    anzahl durchschnitt seite testteilnehmer jungen madchen
""")
_FOOTER = _set("""
    total printed generated exported impresso gerado emitido impreso generado imprime genere
    gedruckt erstellt
""")
_LONGEST = 120


@lru_cache(maxsize=256)
def _header_words(cell: str) -> tuple[str, ...]:
    return tuple(_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell)))


def _words(cell: str) -> list[str]:
    bare = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", cell[:_LONGEST]))
    return [word for word in re.findall(r"[^\W\d_]+", bare.casefold()) if word not in _FILLERS]


def holds(header: str) -> Holds:
    """What a column with this header holds."""
    words = _header_words(header[:_LONGEST])
    gist = "".join(word for word in words if word not in _PUPIL)
    if gist == "apellido" and "2" in header:
        return Holds.SECOND_FAMILY
    # "Pupil 7" is a pupil, and "Student #" heads numbers.
    if not gist and words and not re.search(r"[\d#°]", header):
        return Holds.NAME
    if kind := next((kind for kind, known in _HEADERS.items() if gist in known), None):
        return kind
    if gist in _PRIVATE or _PRIVATE.intersection(words):
        return Holds.PRIVATE
    return Holds.OTHER if _OTHER.intersection(words) else Holds.UNKNOWN


def is_weak(cells: Sequence[str]) -> bool:
    """Whether only a word like Child or Schüler says "header". Those are family names too."""
    known = [cell for cell in cells if holds(cell) is not Holds.UNKNOWN]
    return len(known) == 1 and _PUPIL.issuperset(_words(known[0]))


def may_be_nickname(header: str) -> bool:
    """`Apelido` is a family name in Portugal, and a nickname in Brazil."""
    return _words(header) == ["apelido"]


def is_staff(role: str) -> bool:
    words = _words(role)
    return not _STAFF.isdisjoint(words) and _PUPIL.isdisjoint(words)


def is_title(cell: str) -> bool:
    """Only for rows above the first pupil: some of these words are family names too."""
    return not _TITLE.isdisjoint(_words(cell))


def is_summary(cell: str) -> bool:
    """A gradebook's row of points or averages, its test student, or a footer."""
    words = _words(cell)
    rest = set(words) - _PUPIL
    return bool(rest) and (rest <= _SUMMARY or words[0] in _FOOTER)
